import pytest

from app.features.accounts.service import Accounts
from app.features.teams import membership
from app.features.teams.service import Teams
from app.platform.errors import NotFound, TooMany
from app.platform.identity.caller import Role
from arena.errors import Refused


@pytest.fixture
async def scene(database):
    accounts, teams = Accounts(database), Teams(database, lambda: 0)
    ann, bo = await accounts.create("Ann"), await accounts.create("Bo")
    team = await teams.create(ann, " Les  Élans ", description="", password="abc", open=True)
    return teams, team, ann, bo


async def test_a_team_always_has_a_leader_until_its_last_member_closes_it(scene):
    teams, team, ann, bo = scene
    assert (team.id, team.name) == ("les-elans", "Les Élans")
    await teams.join(team, bo, password="abc", message="")
    for rule in (membership.leave, membership.demote, membership.kick):
        with pytest.raises(Refused, match="leader"):
            await teams.change(team, ann, rule)
    await teams.change(team, bo, membership.promote)
    await teams.change(team, ann, membership.leave)
    [left], total = await teams.search("ÉLAN", 1)
    assert (left.leaders, left.size, total) == (("bo",), 1, 1)
    assert await teams.of(bo) == [left]
    await teams.change(team, bo, membership.leave)
    with pytest.raises(NotFound):
        await teams.get(team.id)
    with pytest.raises(Refused, match="taken"):
        await teams.create(bo, "les elans", description="", password="", open=True)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_guessing_a_password_is_limited_and_a_leader_can_remove_it(scene):
    teams, team, _, bo = scene
    for _ in range(10):
        with pytest.raises(Refused, match="Wrong team password"):
            await teams.join(team, bo, password="abd", message="")
    with pytest.raises(TooMany):
        await teams.join(team, bo, password="abc", message="")
    team = await teams.edit(team, description=None, password="", open=None)
    assert await teams.join(team, bo, password="", message="") is Role.MEMBER
