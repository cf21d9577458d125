import gzip
import json
import time

import pytest

from app.engine.log import codec
from app.main.backup import file, live, site
from app.platform.redis.store import Store
from app.platform.settings import Settings
from arena.errors import Refused
from arena.game.events import GameResult
from tests.support.club import Club, Person
from tests.support.nodes import Nodes, running_game
from tests.support.redis_servers import RedisServer
from tests.support.servers import ROOT, Server, flambeau, is_live, wait_until


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """The backup of a running server, with a finished arena and a game in play."""
    path = tmp_path_factory.mktemp("backup") / "club.backup"
    with Server() as server, Club(server) as club:
        over = club.game()
        over.play("f2f3 e7e5 g2g4 d8h4")
        over.organiser.post(f"/api/tournament/{over.tournament}/terminate")
        wait_until(lambda: not is_live(server, over.tournament), "the archive")
        playing = club.game()
        playing.play("e2e4")
        moved = time.monotonic()
        playing.play("e7e5")
        done = flambeau("backup", path, "--data-dir", server.data_dir)
        thought_ms = 1000 * (time.monotonic() - moved)
        assert done.returncode == 0, done.stderr
        playing.play("g1f3")
        ends_ms = playing.organiser.get(f"/api/tournament/{playing.tournament}")["finishesAt"]
        with pytest.raises(Refused, match="already using the data folder"):
            site.restore(Settings(data_dir=server.data_dir), path, replace=True)
    return path, over, playing, thought_ms, ends_ms


def assert_play_resumes(server, saved):
    _, over, playing, thought_ms, ends_ms = saved
    with Club(server) as club:
        white = Person(server, club, token=playing.white_person.token)
        back = time.monotonic()
        socket = white.socket()
        start = socket.expect("gameStart", game=playing.id, moves=["e2e4", "e7e5"])
        own_ms = thought_ms + 1000 * (time.monotonic() - back)
        assert start["wtime"] > 180_000 - own_ms - 1_000
        socket.send("resign", game=playing.id)
        socket.expect("rating", game=playing.id)
        arena = f"/api/tournament/{playing.tournament}"
        wait_until(lambda: white.get(arena)["finishesAt"] != ends_ms, "the extension")
        winner = white.get(f"/api/tournament/{over.tournament}")["winner"]
        assert winner["name"] == over.black_person.name
        assert "Qh4#" in white.http.get(f"/game/export/{over.id}").text
        assert white.get(f"/api/user/{over.black_person.name}")["perfs"]["blitz"]["games"] == 1


def test_a_restore_brings_back_live_and_finished_events_and_charges_nobody(saved, tmp_path):
    done = flambeau("restore", saved[0], "--data-dir", tmp_path)
    assert done.returncode == 0, done.stderr
    with Server(data_dir=tmp_path) as server:
        assert_play_resumes(server, saved)
    assert saved[0].stat().st_mode & 0o077 == 0


def test_a_backup_goes_through_postgresql_and_an_outside_redis(saved, postgres, tmp_path):
    with RedisServer() as redis:
        outside = Settings(
            data_dir=tmp_path, redis_url=redis.url, database_url=postgres.new_database()
        )
        site.restore(outside, saved[0], replace=False)
        site.back_up(outside, again := tmp_path / "again.backup")
        assert rows_and_logs(again) == rows_and_logs(saved[0])
        site.restore(outside, again, replace=True)
        with Server("--redis-url", redis.url, "--database-url", outside.database_url) as server:
            assert_play_resumes(server, saved)
            with pytest.raises(Refused, match="server is using this Redis"):
                site.restore(outside, again, replace=True)
            with pytest.raises(Refused, match="connected to this database"):
                site.restore(outside.but(redis_url=None), again, replace=True)


def rows_and_logs(path):
    return [line for line in file.read_lines(path) if not isinstance(line, file.Key)]


def test_existing_data_is_replaced_only_when_asked_and_is_saved_first(saved, tmp_path):
    settings = Settings(data_dir=tmp_path)
    assert flambeau("user", "add", "Resident", "--data-dir", tmp_path).returncode == 0
    with pytest.raises(Refused, match="add --replace"):
        site.restore(settings, saved[0], replace=False)
    replaced = site.restore(settings, saved[0], replace=True).replaced
    assert b"Resident" in gzip.decompress(replaced.read_bytes())
    site.back_up(settings, stopped := tmp_path / "stopped.backup")
    assert rows_and_logs(stopped) == rows_and_logs(saved[0])


def newer(**fields):
    def change(whole):
        header, rest = gzip.decompress(whole).split(b"\n", 1)
        return gzip.compress(json.dumps(json.loads(header) | fields).encode() + b"\n" + rest)

    return change


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: whole[: len(whole) // 2], "cut short"),
        (lambda whole: whole[:-4], "cut short"),
        (lambda whole: whole[:12], "cut short"),
        (lambda whole: whole[:-200] + b"\0" * 10 + whole[-190:], "damaged"),
        (lambda whole: gzip.compress(gzip.decompress(whole).rsplit(b"\n", 2)[0]), "cut short"),
        (lambda whole: b"", "not a Flambeau backup"),
        (lambda whole: (ROOT / "LICENSE").read_bytes(), "not a Flambeau backup"),
        (lambda whole: gzip.compress(b'{"version": 1}\n'), "not a Flambeau backup"),
        (newer(version=2), "newer Flambeau"),
        (newer(schema="9999"), "newer Flambeau"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_touched(saved, tmp_path, spoil, cause):
    (bad := tmp_path / "bad").write_bytes(spoil(saved[0].read_bytes()))
    with pytest.raises(Refused, match=cause):
        site.restore(Settings(data_dir=tmp_path / "data"), bad, replace=True)
    assert not (tmp_path / "data").exists()


def test_a_backup_refuses_a_folder_without_a_site_and_a_file_that_is_no_backup(saved, tmp_path):
    settings = Settings(data_dir=tmp_path / "data")
    with pytest.raises(Refused, match="There is no database"):
        site.back_up(settings, tmp_path / "club.backup")
    site.restore(settings, saved[0], replace=False)
    with pytest.raises(Refused, match="exists and is not a backup"):
        site.back_up(settings, tmp_path / "data" / "flambeau.db")
    with pytest.raises(Refused, match="Cannot write"):
        site.back_up(settings, tmp_path / "missing" / "club.backup")


async def test_a_game_that_ends_during_a_backup_is_saved_with_its_result(redis_url, tmp_path):
    nodes, store, lines = Nodes(tmp_path), Store(redis_url), []
    node = await nodes.start(redis_url)
    game, white, _ = await running_game(node, node)
    run = store.run

    async def resign_first(script, *arguments):
        if script == "read_games":
            await white.play(game, "resign")
        return await run(script, *arguments)

    store.run = resign_first
    await live.save(store, set(), lines.append)
    await store.close()
    await nodes.stop()
    results = [e for e in map(codec.decode, lines[-1].log) if isinstance(e, GameResult)]
    assert results == [white.games[-1].state.result()]
