import asyncio
from dataclasses import replace
from functools import partial

import pytest

from app.engine.archive.archive import Archive, RatingAfter
from app.engine.archive.games import GameCount, load_progress, search_columns
from app.engine.archive.summaries import LogSummary
from app.engine.archive.totals import recount
from app.features.accounts.service import Accounts
from app.features.history import game_store
from app.features.history.fields import GameFilter
from app.platform.identity.caller import Caller
from app.platform.sql.database import Database
from arena.game.events import Status
from arena.game.perf_type import PerfType
from arena.rating import Rating
from clocks.color import BLACK, WHITE
from tests.support.records import BULLET, Time, finished

YEAR_MS = 365 * 86_400_000


@pytest.fixture
def time():
    return Time()


@pytest.fixture
async def accounts(database, time):
    accounts = Accounts(database, now_ms=time)
    await accounts.create("Ann")
    await accounts.create("Bob", rating=1800)
    return accounts


@pytest.fixture
def archive(database, accounts):
    return Archive(database)


async def test_a_batch_is_rated_in_order_and_at_its_own_speed(archive, accounts):
    stored = await archive.store_games([finished("g1"), finished("g2", "BOB", "ann", winner=None)])

    ann, bob = Rating(), Rating.imported(1800)
    ann, bob = ann.after_game(bob, 1), bob.after_game(ann, 0)
    assert stored[0].white == RatingAfter(ann.shown, True, ann.shown - 1500)
    assert stored[0].after(BLACK) == RatingAfter(bob.shown, False, bob.shown - 1800)
    assert await accounts.rating("Ann", PerfType.BLITZ) == ann.after_game(bob, 0.5)
    assert await accounts.rating("Bob", PerfType.BLITZ) == bob.after_game(ann, 0.5)
    assert await accounts.rating("Bob", PerfType.RAPID) == Rating.imported(1800)
    assert await archive.games(["g2", "none", "\0", "g1"]) == stored[::-1]
    assert (await archive.game("g1")).log == b"\0log of g1"


async def test_a_game_stored_again_is_returned_and_not_rated_again(archive, accounts):
    first, repeated = await archive.store_games([finished("g1"), finished("g1")])
    assert [first, repeated] == await archive.store_games([finished("g1")]) * 2
    assert (await accounts.perfs(["ann"]))["ann"][PerfType.BLITZ].games == 1


async def test_servers_that_store_the_same_games_rate_each_once(archive, accounts, database_url):
    other = Database(database_url, timeout_s=30)
    await other.open()
    games = [finished(f"g{number}") for number in range(12)]
    await asyncio.gather(
        *(each.store_games([game]) for game in games for each in (archive, Archive(other)))
    )
    await other.close()
    stored = await archive.games(game.created.id for game in games)
    perf = (await accounts.perfs(["ann"]))["ann"][PerfType.BLITZ]
    assert (perf.games, perf.rating.shown) == (12, 1500 + sum(game.white.diff for game in stored))


async def test_casual_and_aborted_games_change_no_rating(archive, accounts):
    games = [finished("g1", rated=False), finished("g2", winner=None, status=Status.ABORTED)]
    assert {game.black for game in await archive.store_games(games)} == {
        RatingAfter(1800, False, None)
    }
    assert await accounts.rating("Ann", PerfType.BLITZ) == Rating()
    assert await archive.count_games("Ann") == GameCount(all=1, win=1)


async def test_only_the_person_has_half_the_change_against_a_bot(archive):
    [game] = await archive.store_games([finished("g1", "Ann", "SomeBot")])
    assert game.white.diff == pytest.approx(-game.black.diff / 2, abs=1)


async def test_a_long_rest_makes_a_rating_provisional_and_quicker_to_move(archive, accounts, time):
    [fresh] = await archive.store_games([finished("g1", "Bob", "Cat", winner=BLACK)])
    time.ms += YEAR_MS
    assert (await accounts.rating("Bob", PerfType.BLITZ)).provisional
    [rested] = await archive.store_games(
        [finished("g2", "Bob", "Dan", winner=BLACK, at_ms=time.ms)]
    )
    assert rested.white.diff < 2 * fresh.white.diff < 0


async def test_a_users_games_are_paged_and_filtered(archive, accounts, database):
    await archive.store_games(
        [
            finished("a", at_ms=1),
            finished("b", "Bob", "Ann", at_ms=2, rated=False),
            finished("c", "Ann", "Cat", at_ms=2, control=BULLET),
            finished("d", "Cat", "Ann", at_ms=2, winner=None),
            finished("e", at_ms=3),
            finished("p", at_ms=4, private=True),
            finished("x", "Bob", "Cat", at_ms=5),
        ]
    )

    async def ids(caller=None, after=None, size=9, **filters):
        wanted = GameFilter.model_validate(filters)
        rows = await database.read(
            lambda c: game_store.of_user(c, caller, "ann", wanted, after, size)
        )
        return "".join(row["id"] for row in rows)

    assert await ids() == "edcba"
    assert await ids(Caller(await accounts.get("Ann")), sort="dateAsc") == "abcdep"
    assert [await ids(size=size) for size in (2, 3)] == ["ed", "edc"]
    assert await ids(after=(2, "d"), size=2) == "cb"
    assert await ids(after=(2, "b"), sort="dateAsc") == "cde"
    assert await ids(since=2, until=3) == "dcb"
    assert await ids(vs="CAT") == "dc"
    assert await ids(vs="cat", perfType=["blitz"], rated=True) == "d"
    assert await ids(rated=False) == "b"
    assert await ids(perfType=["bullet"]) == "c"
    assert await ids(perfType=["bullet", "blitz"], rated=True) == "edca"
    assert await ids(color=WHITE) == "eca"
    assert await ids(vs="\0") == ""
    assert await archive.count_games("Ann") == GameCount(all=5, rated=4, win=3, draw=1, loss=1)


async def test_counts_follow_a_correction_once_however_often_it_is_made(archive):
    game = finished("g1")
    await archive.store_games([game, finished("g2")])
    drawn = replace(game.result, status=Status.RULING, winner=None)
    for _ in range(2):
        await archive.correct_games([search_columns("arena123", game.created, drawn, private=True)])
    assert await archive.count_games("Bob") == GameCount(all=1, rated=1, loss=1)
    assert await archive.count_games("Bob", include_private=True) == GameCount(2, 2, 0, 1, 1)


async def test_progress_is_that_of_the_last_twelve_rated_games_to_end(archive, database):
    games = [finished(f"g{n}", winner=BLACK if n % 3 else WHITE, at_ms=n) for n in range(15)]
    stored = await archive.store_games(games[5:]) + await archive.store_games(games[:5])
    await archive.store_games([finished("casual", rated=False, at_ms=99)])
    gain = sum(game.white.diff for game in stored if game.id not in ("g0", "g1", "g2"))
    progress = partial(load_progress, user_ids=["ann"])
    assert await database.read(progress) == {("ann", PerfType.BLITZ): gain}
    await database.write(partial(recount, user_ids=["ann"]))
    assert await database.read(progress) == {("ann", PerfType.BLITZ): gain}


async def test_a_log_can_be_stored_again(archive):
    for log in (b"first", b"corrected"):
        await archive.store_log("t1", log, LogSummary([]))
    assert [await archive.log(id) for id in ("t1", "t9", "\0")] == [b"corrected", None, None]
