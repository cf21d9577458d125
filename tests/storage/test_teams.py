import pytest

from app.features.accounts.passwords import hash_password
from app.features.accounts.service import Accounts
from app.features.teams import membership
from app.features.teams.service import Teams
from app.features.teams.store import update_team
from app.platform.errors import NotFound, TooMany
from app.platform.identity.caller import Caller, Role
from arena.errors import Refused


@pytest.fixture
async def scene(database):
    accounts, teams = Accounts(database), Teams(database, lambda: 0)
    ann, bo = Caller(await accounts.create("Ann")), Caller(await accounts.create("Bo"))
    team = await teams.create(ann, " Les  Élans ", description="", password="abc", open=True)
    return teams, team, ann, bo


async def test_a_team_always_has_a_leader_until_its_last_member_closes_it(scene):
    teams, team, ann, bo = scene
    assert (team.id, team.name) == ("les-elans", "Les Élans")
    await teams.join(bo, team.id, password="abc", message="")
    with pytest.raises(Refused, match="needs a leader"):
        await teams.leave(ann, team.id)
    for rule in (membership.demote, membership.kick):
        with pytest.raises(Refused, match="leader"):
            await teams.change_role(ann, team.id, "Ann", rule)
    await teams.change_role(ann, team.id, "Bo", membership.promote)
    await teams.leave(ann, team.id)
    [left], total = await teams.search("ÉLAN", 1)
    assert (left.leaders, left.size, total) == (("bo",), 1, 1)
    assert await teams.of(bo.user) == [left]
    await teams.leave(bo, team.id)
    with pytest.raises(NotFound):
        await teams.get(team.id)
    with pytest.raises(Refused, match="taken"):
        await teams.create(bo, "les elans", description="", password="", open=True)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_guessing_a_password_is_limited_and_a_leader_can_remove_it(scene):
    teams, team, ann, bo = scene
    for _ in range(10):
        with pytest.raises(Refused, match="Wrong team password"):
            await teams.join(bo, team.id, password="abd", message="")
    with pytest.raises(TooMany):
        await teams.join(bo, team.id, password="abc", message="")
    team = await teams.edit(ann, team.id, description=None, password="", open=None)
    assert await teams.join(bo, team.id, password="", message="") is Role.MEMBER


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_password_that_was_stored_with_its_spaces_still_opens_the_team(scene, database):
    teams, team, _, bo = scene
    stored = {"password_hash": await hash_password("team les-elans abc ")}
    await database.write(lambda connection: update_team(connection, team.id, stored))
    assert await teams.join(bo, team.id, password="abc ", message="") is Role.MEMBER
