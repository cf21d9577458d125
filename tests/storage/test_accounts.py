import asyncio
from unittest import mock

import pytest
from sqlalchemy import select

from app.features.accounts.credentials import DAY_MS
from app.features.accounts.service import Accounts
from app.features.accounts.sessions import GUESS_WINDOW_MS, SIGN_IN_PATH
from app.platform.errors import Forbidden, NotFound, TooMany, Unauthenticated, Unavailable
from app.platform.identity.caller import Caller
from app.platform.identity.user import NewUser
from app.platform.sql.database import Database
from app.platform.sql.tables import credentials, users
from arena.errors import Refused
from tests.support.records import Time

PASSWORD = "café au lait"
SCHOOL = "the school's address"


@pytest.fixture
def time():
    return Time()


@pytest.fixture
def accounts(database, time):
    return Accounts(database, now_ms=time)


async def follow(accounts, path):
    session, _ = await accounts.sessions.redeem(path.removeprefix(SIGN_IN_PATH))
    return (await accounts.sessions.grant(session)).user


@pytest.mark.parametrize("name", ["", "a", "a" * 31, "a b", "é_é", "ab\n", "a\0", "\u212aing"])
def test_a_bad_username_is_refused(name):
    with pytest.raises(Refused, match="not a username"):
        NewUser(name)


async def test_a_name_goes_to_one_of_those_who_ask_at_once_whatever_its_case(accounts):
    asks = [accounts.create(name) for name in ("King", "KING", "king")]
    outcomes = await asyncio.gather(*asks, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes].count(Refused) == 2
    assert await accounts.find("kING") in outcomes
    assert await accounts.find_many(["\u212aing", "\0"]) == []


async def test_a_prefix_is_plain_text(accounts):
    wanted, _ = await accounts.create("A_n"), await accounts.create("Abe")
    assert await accounts.starting_with("a_", limit=5) == [wanted]
    assert await accounts.starting_with("%", limit=5) == []


async def test_no_secret_is_stored_and_none_stands_in_for_another(accounts, database):
    user = await accounts.create("Ann", password=PASSWORD)
    token, _ = await accounts.tokens.create(Caller(user))
    session = await accounts.sessions.open(user)
    link = (await accounts.sessions.link(user)).removeprefix(SIGN_IN_PATH)

    rows = str(await database.read(lambda c: c.execute(select(users.join(credentials))).all()))
    assert "$argon2id$" in rows
    assert not any(secret in rows for secret in (PASSWORD, token, session, link))
    assert await accounts.sessions.grant(token) is await accounts.tokens.grant(session) is None
    assert await accounts.sessions.grant(link) is await accounts.tokens.grant(link) is None
    with pytest.raises(Unauthenticated):
        await accounts.sessions.redeem(token)


async def test_a_link_works_once_and_links_and_sessions_expire(accounts, time):
    ann, bob = await accounts.enrol([NewUser("Ann"), NewUser("Bob")])
    tries = [follow(accounts, ann.sign_in_path) for _ in range(3)]
    assert (await asyncio.gather(*tries, return_exceptions=True)).count(ann.user) == 1
    session = await accounts.sessions.open(ann.user)

    time.ms += 30 * DAY_MS
    with pytest.raises(Unauthenticated, match="expired"):
        await follow(accounts, bob.sign_in_path)
    assert await accounts.sessions.grant(session)
    time.ms += 335 * DAY_MS
    assert await accounts.sessions.grant(session) is None
    assert await accounts.tokens.grant(ann.token)


async def test_the_first_admins_links_all_end_when_an_admin_signs_in(accounts):
    first, second = await accounts.first_admin_path(), await accounts.first_admin_path()
    await accounts.create("Admin")
    admin = await follow(accounts, second)
    assert (admin.name, admin.admin, (await accounts.get("admin")).admin) == ("admin2", True, False)
    assert await accounts.first_admin_path() is None
    with pytest.raises(Unauthenticated):
        await follow(accounts, first)


async def test_a_revoked_token_stops_here_at_once_and_elsewhere_within_two_seconds(
    accounts, database, time
):
    elsewhere = Accounts(database, now_ms=time)
    elsewhere.access.patience_ms = 30_000
    ann, bob = await accounts.create("Ann"), await accounts.create("Bob")
    kept, _ = await accounts.tokens.create(Caller(ann))
    secret, token = await accounts.tokens.create(Caller(ann), ["bot:play"])
    with pytest.raises(NotFound):
        await accounts.tokens.revoke(Caller(bob), token.id)
    with pytest.raises(NotFound):
        await accounts.tokens.revoke(Caller(ann), "\0")
    assert token in await accounts.tokens.of(Caller(ann))
    for server in (accounts, elsewhere) * 2:
        assert (await server.tokens.grant(secret)).scopes == {"bot:play"}

    await accounts.tokens.revoke(Caller(ann), token.id)
    assert await accounts.tokens.grant(secret) is None
    time.ms += 2_000
    assert await elsewhere.tokens.grant(secret) is None
    assert await elsewhere.tokens.grant(kept)


async def test_known_tokens_and_sessions_work_while_the_database_is_away(postgres, time):
    database = Database(postgres.new_database(), timeout_s=30)
    await database.open()
    accounts = Accounts(database, now_ms=time)
    ann, bob = await accounts.enrol([NewUser("Ann"), NewUser("Bob")])
    session = await accounts.sessions.open(ann.user)
    assert await accounts.tokens.grant(ann.token) and await accounts.sessions.grant(session)

    with postgres.frozen(), mock.patch.object(database, "_timeout_s", 1):
        time.ms += DAY_MS
        assert (await accounts.tokens.grant(ann.token)).user == ann.user
        with pytest.raises(Unavailable):
            await accounts.tokens.grant(bob.token)
        time.ms += DAY_MS
        assert (await accounts.sessions.grant(session)).user == ann.user
    await database.close()


async def test_a_new_password_ends_other_sessions_and_a_reset_ends_everything(accounts):
    sessions = accounts.sessions
    ann = await accounts.create("Ann", password=PASSWORD)
    token, _ = await accounts.tokens.create(Caller(ann))
    _, here = await sessions.log_in("ann", "cafe\u0301 au lait", address=SCHOOL)
    there = await sessions.open(ann)
    assert await sessions.grant(there)
    with pytest.raises(Forbidden):
        await sessions.change_password(Caller(ann), "", "a new password", address=SCHOOL)

    await sessions.change_password(
        Caller(ann), PASSWORD, "a new password", address=SCHOOL, keep_session=here
    )
    assert await sessions.grant(here) and await accounts.tokens.grant(token)
    assert await sessions.grant(there) is None

    assert await follow(accounts, await sessions.reset(ann)) == ann
    assert await sessions.grant(here) is await accounts.tokens.grant(token) is None
    with pytest.raises(Unauthenticated):
        await sessions.log_in("Ann", "a new password", address=SCHOOL)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
class TestLimits:
    async def test_thirty_pupils_with_typos_behind_one_address_all_get_in(self, accounts):
        async def pupil(name):
            await accounts.sign_up(name, PASSWORD, address=SCHOOL)
            for typo in [(name + "x", PASSWORD), (name, "cafe au lait")]:
                with pytest.raises(Unauthenticated):
                    await accounts.sessions.log_in(*typo, address=SCHOOL)
            return (await accounts.sessions.log_in(name, PASSWORD, address=SCHOOL))[0].name

        names = [f"pupil{number}" for number in range(30)]
        assert await asyncio.gather(*map(pupil, names)) == names

    async def test_guessing_stops_one_address_at_one_account_for_a_while(self, accounts, time):
        log_in = accounts.sessions.log_in
        ann, bob = [await accounts.create(name, password=PASSWORD) for name in ("Ann", "Bob")]
        guesses = [log_in("Ann", "a guess", address=SCHOOL) for _ in range(12)]
        outcomes = await asyncio.gather(*guesses, return_exceptions=True)
        assert [type(outcome) for outcome in outcomes].count(Unauthenticated) == 10
        with pytest.raises(TooMany, match="try again in 5 min"):
            await log_in("ANN", PASSWORD, address=SCHOOL)

        assert bob in await log_in("Bob", PASSWORD, address=SCHOOL)
        assert ann in await log_in("Ann", PASSWORD, address="home")
        time.ms += GUESS_WINDOW_MS
        assert ann in await log_in("Ann", PASSWORD, address=SCHOOL)

    async def test_sign_ups_are_limited_by_address(self, database):
        accounts = Accounts(database, sign_ups_an_hour=1)
        await accounts.sign_up("Ann", PASSWORD, address=SCHOOL)
        with pytest.raises(TooMany, match="sign-ups"):
            await accounts.sign_up("Bob", PASSWORD, address=SCHOOL)
        assert await accounts.sign_up("Bob", PASSWORD, address="home")
