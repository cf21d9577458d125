"""What earlier releases stored opens unchanged. If this fails, mend the code, not the fixture."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import redis

from app.engine.log import codec
from app.main.backup import site
from app.platform.settings import Settings
from tests.storage.formats.answers import answer, cut_to, expected_in
from tests.support.club import Club, Person
from tests.support.servers import Server

FIXTURES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
#: Format 1 said that their games were `counted`, as if a challenge had standings.
CHALLENGES_IN_FORMAT_1 = {"/game/export/0BeGUSxa0000"}
#: Format 1 put its players on the podium, although there was no game.
UNPLAYED_IN_FORMAT_1 = {"/api/tournament/bbPeSvoA"}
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
    expected = expected_in(fixture)
    with Server("--redis-url", redis_url, data_dir=tmp_path) as server, Club(server) as club:
        visitor = club.visitor()
        for path, known in expected["answers"].items():
            if path in UNPLAYED_IN_FORMAT_1:
                del known[0]["podium"]
            if path in CHALLENGES_IN_FORMAT_1:
                for player in known[0]["players"].values():
                    del player["counted"]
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
    assert stored == set(codec._DECODERS), "Add a scene to scenes.py, and see make.py"


def as_of_today(event):
    """Format 1 gave every tournament the options of all systems, and a challenge a tournament's."""
    settings = event.get("settings")
    if settings is None or "options" in settings:
        return event
    if (system := settings["system"]) == "challenge":
        terms = {name: settings[name] for name in ("time_control", "rated", "first_move_ms")}
        return {name: event[name] for name in ("id", "creator", "at_ms")} | terms
    arena, rounds, knockout = map(settings.pop, ("arena", "rounds", "knockout"))
    swiss = {name: value for name, value in rounds.items() if name != "double"}
    league = {name: value for name, value in rounds.items() if name not in ("count", "most_byes")}
    options = {"arena": arena, "swiss": swiss, "roundRobin": league, "knockout": knockout}
    return event | {"settings": settings | {"options": options[system]}}


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda folder: folder.name)
def test_no_field_of_a_stored_event_is_dropped_or_renamed(fixture):
    stored = entries(fixture)
    assert stored
    for entry in stored:
        known = as_of_today(json.loads(entry.partition(" ")[2]))
        read = json.loads(codec.encode(codec.decode(entry)).partition(" ")[2])
        assert cut_to(read, known) == known


def test_format_1_is_among_the_fixtures():
    assert "v1" in [folder.name for folder in FIXTURES]
