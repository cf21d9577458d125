"""What earlier releases stored opens unchanged. If this fails, mend the code, not the fixture."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import redis

from app.backup import site
from app.live import codec
from app.settings import Settings
from tests.formats.answers import answer, cut_to
from tests.servers import Server
from tests.sockets import Club, Person

FIXTURES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
WRITERS = {"string": "SET", "list": "RPUSH", "set": "SADD", "hash": "HSET", "zset": "ZADD"}


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def from_stores(fixture, settings):
    with closing(sqlite3.connect(settings.data_dir / "flambeau.db")) as database:
        database.executescript((fixture / "database.sql").read_text(encoding="utf-8"))
    with redis.Redis.from_url(settings.redis_url) as client:
        for key in lines(fixture / "redis.jsonl"):
            values = key["value"][::-1] if key["type"] == "zset" else key["value"]
            client.execute_command(WRITERS[key["type"]], key["key"], *values)


def from_backup(fixture, settings):
    path = settings.data_dir / "backup"
    path.write_bytes(gzip.compress((fixture / "backup.jsonl").read_bytes()))
    site.restore(settings, path, replace=False)


@pytest.mark.parametrize("load", [from_stores, from_backup])
@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda folder: folder.name)
def test_a_stored_site_gives_the_same_answers_and_plays_on(fixture, load, redis_url, tmp_path):
    load(fixture, Settings(data_dir=tmp_path, redis_url=redis_url))
    expected = json.loads((fixture / "expected.json").read_text())
    with Server("--redis-url", redis_url, data_dir=tmp_path) as server, Club(server) as club:
        visitor = club.visitor()
        for path, known in expected["answers"].items():
            assert cut_to(answer(visitor.http, path), known) == known, path
        for turn in expected["inPlay"]:
            socket = Person(server, club, token=turn["token"]).socket()
            socket.expect("gameStart", game=turn["game"])
            socket.send("move", game=turn["game"], uci=turn["uci"])
            socket.expect("move", uci=turn["uci"])


def entries(fixture):
    return [
        entry
        for key in lines(fixture / "redis.jsonl")
        if ":game:" in key["key"] or key["key"].endswith(":log")
        for entry in key["value"]
    ]


def test_every_kind_of_event_is_in_a_fixture():
    stored = {entry.partition(" ")[0] for fixture in FIXTURES for entry in entries(fixture)}
    assert stored == set(codec._TYPES), "Add a scene to scenes.py, and see make.py"


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda folder: folder.name)
def test_no_field_of_a_stored_event_is_dropped_or_renamed(fixture):
    stored = entries(fixture)
    assert stored
    for entry in stored:
        known = json.loads(entry.partition(" ")[2])
        read = json.loads(codec.encode(codec.decode(entry)).partition(" ")[2])
        assert cut_to(read, known) == known


def test_format_1_is_among_the_fixtures():
    assert "v1" in [folder.name for folder in FIXTURES]
