"""Nothing that holds a name can be added without saying what becomes of it."""

import dataclasses
import json
import typing
from pathlib import Path

import pytest

from app.engine.log import codec
from app.features.renaming.events import held_in, rewritten
from app.features.renaming.holdings import HOLDINGS, columns, user_columns
from app.features.renaming.renaming import Renaming
from app.main.backup.live import fold
from app.main.discovery import all_tables
from arena.formats import KINDS
from arena.tournament.tournament import Tournament

FIXTURES = sorted((Path(__file__).parents[2] / "storage" / "formats").glob("v*/redis.jsonl"))


def test_every_table_says_what_it_holds_on_people():
    tables = all_tables().tables
    assert set(tables) == set(HOLDINGS), "List it in app/features/renaming/holdings.py"
    for name, table in tables.items():
        holding, people = HOLDINGS[name], {column.name for column in user_columns(table)}
        columns(table, " ".join(dataclasses.astuple(holding)))
        assert people >= {*holding.theirs.split(), *holding.goes.split()}
        likely = {
            c.name for c in table.c if c.name.endswith(("user_id", "_by", "creator", "owner"))
        }
        assert people >= likely, f"A column of {name} that holds a user is a String(30)"


def test_every_text_of_every_event_says_whom_it_names():
    unlisted, seen = set(), set()

    def holds_text(kind):
        if dataclasses.is_dataclass(kind) and kind not in seen:
            seen.add(kind)
            hints = typing.get_type_hints(kind)
            for field in dataclasses.fields(kind):
                if holds_text(hints[field.name]) and not held_in(kind, field.name):
                    unlisted.add(f"{kind.__name__}.{field.name}")
        return kind is str or any(list(map(holds_text, typing.get_args(kind))))

    for kind in (*codec._TYPES.values(), *(type(each.options()) for each in KINDS.values())):
        holds_text(kind)
    assert not unlisted, "List them in app/features/renaming/events.py"


def renamed(log, old, new):
    changes = rewritten(log, Renaming(old, new))
    return [changes.get(n, entry) for n, entry in enumerate(log)]


def scores(log):
    state = fold(log)
    return {
        name: state.score(name) for name in state.entrants
    }, state.finished and state.finished.winner


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.parent.name)
def test_any_player_of_any_stored_tournament_can_take_any_name(fixture):
    keys = [json.loads(line) for line in fixture.read_bytes().splitlines()]
    logs = [key["value"] for key in keys if key["key"].endswith(":log")]
    logs = [log for log in logs if isinstance(fold(log), Tournament)]
    assert logs
    for log in logs:
        points, winner = scores(log)
        for old in list(points)[:3]:
            # Each is also a word of the log itself, and they sort to either end.
            for new in ("arena", "white", "UTC", "00"):
                there = renamed(log, old, new)
                assert f'"{old.lower()}"' not in "".join(there).lower()
                wanted = {new if name == old else name: score for name, score in points.items()}
                assert scores(there) == (wanted, new if winner == old else winner)
                assert scores(renamed(there, new, old)) == (points, winner)
