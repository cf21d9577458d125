import pytest

from app.engine.cluster.time import ServerTime
from app.features.accounts.credentials import DAY_MS
from app.features.accounts.service import Accounts
from app.features.roster.importing import BadRoster, run_import
from app.features.roster.reading import read_roster
from app.features.roster.service import Roster
from app.features.roster.store import claim_fee, edit_member, make_cards, release_fee
from app.platform.errors import Unauthenticated
from arena.game.perf_type import PerfType
from arena.rating import Rating

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def accounts(database):
    return Accounts(database, now_ms=lambda: 0)


@pytest.fixture
def roster(database):
    return Roster(database, ServerTime())


@pytest.fixture
def load(database):
    async def run(*rows, link=False, new_fees=False):
        reading = read_roster("\n".join(rows).encode())
        plan = await database.write(
            lambda c: run_import(c, reading, 0, link=link, new_fees=new_fees)
        )
        return [f"{line.member.user.name} {line.change}" for line in plan.lines]

    return run


async def test_a_second_import_updates_the_same_people(load, accounts, roster):
    first = ["name,club,member,paid", "Léa Roy,1700,yes,no", "Bo Li,,no,no"]
    assert await load(*first) == ["LeaRoy created", "BoLi created"]
    assert await load(*first) == ["LeaRoy unchanged", "BoLi unchanged"]
    assert await load("name;club;paid", "ROY, Lea;1750;x") == ["LeaRoy updated"]
    bo, lea = await roster.members()
    assert (lea.rating, lea.rating_source, lea.is_member, lea.paid) == (1750, "club", True, True)
    assert (bo.rating, bo.rating_source, bo.is_member) == (None, "unrated", False)
    assert await roster.member(lea.user) == lea
    assert await accounts.rating("LeaRoy", PerfType.RAPID) == Rating(1750, 100)


@on_sqlite
async def test_one_bad_cell_imports_nobody(load, accounts):
    with pytest.raises(BadRoster, match=r"Row 3, column B \(club\): 'strong' is not a rating"):
        await load("name,club", "Léa Roy,1700", "Bo Li,strong")
    assert await accounts.find("LeaRoy") is None


@on_sqlite
async def test_a_strangers_account_is_never_taken_over_unasked(load, accounts, roster):
    stranger = await accounts.create("learoy", display_name="Léa Roy")
    assert await load("name", "Léa Roy", "Admin") == ["LeaRoy2 created", "Admin2 created"]
    with pytest.raises(BadRoster, match=r"Row 2, column B .* not on the roster"):
        await load("name,username", "Luc Roy,LEAROY")
    assert await roster.member(stranger) is None
    assert await load("name,username", "Luc Roy,LEAROY", link=True) == ["learoy linked"]


@on_sqlite
async def test_namesakes_keep_their_own_accounts_whatever_their_order(load):
    assert await load("name,club", "Jo Roy,1500") == ["JoRoy created"]
    both = await load("name,club", "Jo Roy,1900", "Jo Roy,1500")
    assert both == ["JoRoy2 created", "JoRoy unchanged"]
    both = await load("name,club", "Jo Roy,1520", "Jo Roy,1900")
    assert both == ["JoRoy updated", "JoRoy2 unchanged"]
    with pytest.raises(BadRoster, match="may be JoRoy / JoRoy2"):
        await load("name,club", "Jo Roy,1600", "Jo Roy,1800")
    both = await load("name,club,username", "Jo Roy,1600,joroy2", "Jo Roy,1800,")
    assert both == ["JoRoy2 updated", "JoRoy updated"]


@on_sqlite
async def test_member_numbers_tell_namesakes_apart(load):
    assert await load("nom,matricule", "Jo Roy,007") == ["JoRoy created"]
    assert await load("nom,matricule", "Jo Roy,8") == ["JoRoy2 created"]
    assert await load("nom,matricule,cote", "Jo Roy,7,1500") == ["JoRoy updated"]
    with pytest.raises(BadRoster, match="may be JoRoy2"):
        await load("nom,matricule", "Al Kim,8")


@on_sqlite
async def test_a_row_given_twice_is_reported(load):
    with pytest.raises(BadRoster, match=r"Row 3, column A .* repeats row 2"):
        await load("name,club", "Jo Roy,1500", "jo roy,1500")


@on_sqlite
async def test_fide_ids_tell_namesakes_apart(load):
    assert await load("name,matricule", "Jo Roy,910001") == ["JoRoy created"]
    both = await load("name,fide id,matricule", "Jo Roy,910002,1", "Jo Roy,910001,2")
    assert both == ["JoRoy2 created", "JoRoy updated"]
    both = await load("name,fide id", "Jo Roy,910001", "Jo Roy,910002")
    assert both == ["JoRoy unchanged", "JoRoy2 unchanged"]


async def test_a_tick_pays_for_one_event_until_it_is_given_back(load, database):
    async def claim(event):
        return await database.write(lambda c: claim_fee(c, ["boli", "alkim", "nobody"], event))

    await load("name,paid", "Bo Li,2", "Al Kim,0")
    assert [await claim(event) for event in ("jan", "jan", "feb")] == [{"boli"}, {"boli"}, set()]
    await database.write(lambda c: release_fee(c, ["boli"], "feb"))
    assert await claim("feb") == set()
    await database.write(lambda c: release_fee(c, ["boli"], "jan"))
    assert await claim("feb") == {"boli"}


@on_sqlite
async def test_a_used_tick_is_renewed_only_by_a_changed_cell_or_when_asked(load, database):
    async def claim(event):
        return await database.write(lambda c: claim_fee(c, ["boli"], event))

    await load("name,paid", "Bo Li,2")
    assert await claim("jan")
    assert await load("name,paid", "Bo Li,$2.00") == ["BoLi unchanged"]
    assert not await claim("feb")
    await load("name,paid", "Bo Li,2", new_fees=True)
    assert await claim("feb")
    await load("name,paid", "Bo Li,4")
    assert await claim("mar")


@on_sqlite
async def test_an_import_undoes_its_own_ticks_but_none_made_by_hand(load, database, roster):
    await load("name,paid", "Al Kim,yes", "Bo Li,yes")
    await database.write(lambda c: claim_fee(c, ["boli"], "jan"))
    await database.write(lambda c: edit_member(c, "boli", lambda m: m.ticked(True, by_hand=True)))
    for new_fees in (False, True):
        await load("name,paid", "Al Kim,no", "Bo Li,no", new_fees=new_fees)
        assert [member.has_unused_tick for member in await roster.members()] == [False, True]


async def test_a_card_works_again_and_again_until_it_is_replaced(load, accounts, database):
    await load("name", "Léa Roy", "Bo Li")
    (bo, lea), _ = await database.write(lambda c: make_cards(c, [], 0))
    sessions = accounts.sessions
    for secret in (
        (await sessions.redeem(lea.code))[0],
        (await sessions.redeem(lea.code))[0],
        (await sessions.log_in("learoy", lea.code.lower().replace("-", " "), address="a"))[1],
    ):
        assert (await sessions.grant(secret)).user.name == "LeaRoy"
    assert await accounts.tokens.grant(lea.code) is None
    assert await database.write(lambda c: make_cards(c, [], 0)) == ([], 0)
    await database.write(lambda c: make_cards(c, ["LeaRoy"], 0))
    next_year = Accounts(database, now_ms=lambda: 365 * DAY_MS).sessions
    for attempt in (
        sessions.redeem(lea.code),
        sessions.log_in("LeaRoy", bo.code, address="a"),
        next_year.redeem(bo.code),
    ):
        with pytest.raises(Unauthenticated):
            await attempt
