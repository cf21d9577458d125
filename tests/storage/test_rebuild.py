"""The read model can be made again from the archived logs, and is all that its pages need."""

import asyncio
import json
import zlib

import pytest
from sqlalchemy import delete, func, select, update

from app.engine.archive.archive import Archive
from app.engine.archive.rebuild import Rebuild, is_due
from app.engine.archive.summaries import LogSummary
from app.features.history.summary import summary_steps
from app.main.cli.user import with_database
from app.platform.settings import Settings
from app.platform.sql import tables
from app.transport.steps import at_once
from tests.http.test_history import Event, lines
from tests.storage.formats.answers import answer, cut_to
from tests.storage.formats.scenes import challenge
from tests.storage.formats.test_stored import FIXTURES, from_backup, from_stores
from tests.support.club import Club
from tests.support.redis_servers import RedisServer
from tests.support.servers import Server, flambeau, is_live, wait_until

FORMAT_1 = FIXTURES[0]
DERIVED = [
    *(tables.tournaments, tables.entries, tables.tournament_teams, tables.tournament_viewers),
    *(tables.game_counts, tables.rating_changes),
]


def in_database(url, work):
    return with_database(None, url, lambda database: database.write(work))


def all_rows(connection):
    return {
        table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
        for table in (
            *DERIVED,
            tables.games,
            tables.ratings,
            tables.rating_entries,
            tables.rebuilds,
        )
    }


def spoil(connection):
    """Only the logs are left, and the ratings that each game gave."""
    for table in DERIVED:
        connection.execute(delete(table))
    words = dict.fromkeys(("tournament_id", "white_id", "black_id", "speed", "status"), "?")
    numbers = dict.fromkeys(("created_ms", "ended_ms", "white_points", "black_points"), 7)
    marks = {name: ~tables.games.c[name] for name in ("private", "rated", "counted")}
    others = dict.fromkeys(("winner", "ruling", "format_fields"), "?")
    connection.execute(update(tables.games).values(words | numbers | marks | others))


def rebuilding(database, summarise=lambda host: at_once(summary_steps(host))):
    return Rebuild(database, summarise, print)


def test_a_rebuild_gives_the_archivers_rows_and_pages_need_no_redis_and_no_log(database_url):
    with Server("--database-url", database_url) as server, Club(server) as club:
        swiss, secret = Event(club, system="swiss", nbRounds=1).end(), Event(club, private=True)
        secret.end().organiser.post(
            f"{secret.path}/result", game=secret.game, result="1/2-1/2", reason="Appeal"
        )
        [friendly] = challenge(club)
        wait_until(lambda: not is_live(server, friendly[-12:-4]), "the challenge's end")
        secret.archived()
        written = in_database(database_url, all_rows)
        assert [name for name, rows in written.items() if not rows] == ["rebuilds"]
        assert len(written["tournaments"]) == 2

        in_database(database_url, spoil)
        done = flambeau("rebuild", "--database-url", database_url)
        assert "3 of 3 tournaments and challenges" in done.stdout, done.stderr
        assert in_database(database_url, all_rows) == written

        visitor, winner = club.visitor(), swiss.winner.name
        paths = [
            *("/api/tournament", "/api/trophies", friendly, f"/game/export/{swiss.game}"),
            *(f"/api/team/{swiss.team}/{list}" for list in ("tournaments", "swiss")),
            *(f"/api/user/{winner}{part}" for part in ("", "/tournament/played", "/current-game")),
            *(f"/api/games/user/{winner}", f"/api/user/{swiss.organiser.name}/tournament/created"),
        ]
        answers = [answer(visitor.http, path) for path in paths]
        assert all(answers)

    in_database(database_url, lambda c: c.execute(delete(tables.archived_logs)))
    with (
        RedisServer() as redis,
        Server("--redis-url", redis.url, "--database-url", database_url) as server,
        Club(server) as club,
        redis.frozen(),
    ):
        http = club.visitor().http
        assert [answer(http, path) for path in paths] == answers
        assert swiss.game in http.post("/api/games/export/_ids", content=swiss.game).text
        watcher = club.visitor().socket()
        watcher.send("watch", game=swiss.game)
        assert watcher.expect("game")["status"] != "started"


@pytest.fixture
def format_1(database_url, redis_url, tmp_path):
    """The URL of a database to which format 1's backup has been restored."""
    from_backup(
        FORMAT_1, Settings(data_dir=tmp_path, redis_url=redis_url, database_url=database_url)
    )
    return database_url


def require_format_1s_history(server):
    saved = [json.loads(line) for line in (FORMAT_1 / "backup.jsonl").read_text().splitlines()]
    [stored] = [
        line for line in saved if isinstance(line, dict) and line.get("table") == "tournaments"
    ]
    rows = [dict(zip(stored["columns"], row, strict=True)) for row in stored["rows"]]
    listed = {row["id"]: json.loads(row["listing"]) for row in rows if row["system"] != "challenge"}
    assert f"{len(rows)} of {len(rows)} tournaments and challenges" in server.output
    with Club(server) as club:
        visitor = club.visitor()
        finished = {line["id"]: line for line in visitor.get("/api/tournament")["finished"]}
        assert finished.keys() >= listed.keys()
        assert cut_to(finished, listed) == listed
        profile = visitor.get("/api/user/Player3")
        assert (profile["count"]["win"], profile["perfs"]["classical"]["prog"]) == (1, 241)
        [game] = lines(visitor, "/api/games/user/Player3")
        assert (game["arenaTour"]["name"], game["players"]["black"]["points"]) == ("Soirée", 2)
        assert lines(visitor, "/api/user/Player3/tournament/played")[0]["player"]["rank"] == 1
        assert lines(visitor, "/api/games/user/Player13")[0]["source"] == "friend"


def test_format_1s_database_is_migrated_with_progress_and_whole(redis_url, tmp_path):
    from_stores(FORMAT_1, Settings(data_dir=tmp_path, redis_url=redis_url))
    with Server("--redis-url", redis_url, data_dir=tmp_path) as server:
        assert "Migrating the database's tables from schema 0002" in server.output
        require_format_1s_history(server)


def test_the_next_start_finishes_a_migration_that_was_interrupted(format_1, redis_url):
    async def interrupt(database):
        write, made = database.write, []

        async def write_and_then_stop(work):
            if made:
                raise asyncio.CancelledError
            made.append(await write(work))

        database.write = write_and_then_stop
        with pytest.raises(asyncio.CancelledError):
            await rebuilding(database).finish()
        assert await database.read(is_due)

    with_database(None, format_1, interrupt)
    with Server("--redis-url", redis_url, "--database-url", format_1) as server:
        require_format_1s_history(server)
    assert not in_database(format_1, is_due)


def test_a_damaged_log_is_named_and_kept_and_the_others_are_rebuilt(format_1):
    logs, damaged = tables.archived_logs, zlib.compress(b"nonsense")
    where = logs.c.id == "8mseu6Im"
    in_database(format_1, lambda c: c.execute(update(logs).where(where).values(log=damaged)))
    done = flambeau("rebuild", "--database-url", format_1)
    assert done.returncode and "8mseu6Im" in done.stderr and "Traceback" not in done.stderr
    assert in_database(format_1, lambda c: c.scalar(select(logs.c.log).where(where))) == damaged
    assert len(in_database(format_1, all_rows)["tournaments"]) == 7
    assert not in_database(format_1, is_due)


def test_a_rebuild_does_not_undo_what_a_server_has_archived_meanwhile(format_1):
    hidden = {"id": "QIZMxr9d0000", "private": True}

    async def race(database):
        write, archive = database.write, Archive(database)
        log = await archive.log("QIZMxr9d")

        async def archive_and_then_write(work):
            database.write = write
            await archive.store_log("QIZMxr9d", log, LogSummary([hidden]))
            await write(work)

        database.write = archive_and_then_write
        await rebuilding(database).finish()
        return await archive.game(hidden["id"])

    assert with_database(None, format_1, race).private


def test_a_rebuild_makes_no_database_where_there_was_none(tmp_path):
    done = flambeau("rebuild", "--data-dir", tmp_path)
    assert done.returncode and "There is no database" in done.stderr
    assert not list(tmp_path.iterdir())


def test_after_the_upgrade_each_rating_is_what_it_was_and_the_sum_of_its_entries(format_1):
    entry = tables.rating_entries.c
    sums = select(entry.user_id, entry.speed, func.sum(entry.change)).group_by(
        entry.user_id, entry.speed
    )
    added = in_database(format_1, lambda c: c.execute(sums).all())
    kept = in_database(format_1, lambda c: c.execute(select(tables.ratings)).all())
    assert kept and set(added) == {(row.user_id, row.speed, int(row.value)) for row in kept}
