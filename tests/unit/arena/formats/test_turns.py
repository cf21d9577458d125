"""Who sits out when an odd pool's games end together."""

from collections import Counter

import pytest

from arena.game.events import Player
from arena.tournament import entry_desk
from arena.tournament.settings import Battle
from tests.unit.arena.formats.arena_hall import TICK_MS, ArenaHall


def sit_outs(hall, waves, *, apart_ms=0, game_ms=30_000):
    names, counts = list(hall.arena.entrants), Counter()
    for _ in range(waves):
        hall.wait(2_400)
        counts.update(name for name in names if not hall.game_of(name))
        hall.now_ms += game_ms
        at_ms = hall.now_ms
        for record in list(hall.arena.in_play.values()):
            hall.now_ms = (at_ms := at_ms + apart_ms) - 1
            hall.end(record.created.white.name)
            if apart_ms >= TICK_MS:
                hall.tick(0)
    return [counts[name] for name in names]


@pytest.mark.parametrize("apart_ms", [0, 7])
@pytest.mark.parametrize("outlier", [700, 2900])
@pytest.mark.parametrize("size", [3, 5, 7, 9, 15, 67, 71])
def test_an_outlier_sits_out_no_more_than_anyone_else(size, outlier, apart_ms):
    hall = ArenaHall(rated=False)
    for n in range(size):
        hall.join(f"P{n}", 1800 + 5 * n if n else outlier)
    counts = sit_outs(hall, 30, apart_ms=apart_ms)
    assert sum(counts) == 30
    assert max(counts) <= 30 // size + 1


@pytest.mark.parametrize("apart_ms", [0, 7])
@pytest.mark.parametrize("outlier", [700, 2900])
@pytest.mark.parametrize("sizes", [(3, 2), (4, 3), (5, 2), (7, 3), (3, 3, 3), (3, 2, 2)], ids=str)
def test_in_a_battle_an_outlier_sits_out_no_more_than_their_team_mates(sizes, outlier, apart_ms):
    teams = dict(zip("abc", sizes, strict=False))
    hall = ArenaHall(rated=False, battle=Battle({team: team for team in teams}, 2))
    for team, size in teams.items():
        for n in range(size):
            rating = outlier if (team, n) == ("a", 0) else 1800 + 5 * n
            hall.apply(
                *entry_desk.join(hall.arena, Player(f"{team}{n}", rating, team=team), hall.now_ms)
            )
            hall.ready(f"{team}{n}")
    counts = sit_outs(hall, 30, apart_ms=apart_ms)[: sizes[0]]
    assert max(counts) - min(counts) <= 2


@pytest.mark.parametrize("outlier", [700, 2900])
@pytest.mark.parametrize("size", [5, 9, 15, 31])
def test_nor_does_an_outlier_sit_out_more_when_pairing_runs_between_the_endings(size, outlier):
    hall = ArenaHall(rated=False, duration_ms=7_200_000)
    for n in range(size):
        hall.join(f"P{n}", 1800 + 5 * n if n else outlier)
    assert sit_outs(hall, 30, apart_ms=TICK_MS, game_ms=120_000)[0] <= 30 // size + 2
