from dataclasses import replace

import pytest

from arena.review.moves import OPENING_PLIES, Look, Played, Tally, accuracy_of, judge, win_percent
from arena.review.unusual import evidence

USUAL = Tally(
    moves=30, graded=30, accuracy=2_500, choices=25, agreed=8, left_tab=0, time_spread=0.85
)


def test_the_formulas_are_lichesss():
    assert (win_percent(0), win_percent(5_000)) == (50, win_percent(1_000))
    assert win_percent(300) == pytest.approx(75.11, abs=0.01)
    assert (accuracy_of(0), accuracy_of(100)) == (100, 0)
    assert accuracy_of(10) == pytest.approx(64.58, abs=0.01)


def test_the_opening_forced_moves_and_decided_positions_show_nothing():
    moves = [Played("a1a2", 1_000, False)] * (OPENING_PLIES + 4)
    looks = [
        Look("a1a2", 20, 10),
        Look("a1a2", -20, -500),
        Look("b1b2", 20, 0),
        Look("a1a2", 900, 880),
        Look("", -900, None),
    ]
    assert [(m.ply - OPENING_PLIES, m.agrees, m.accuracy) for m in judge(moves, looks)] == [
        (1, True, 100),
        (2, None, 100),
        (3, False, 10),
        (4, True, None),
    ]


def first_of(players):
    field = {f"p{number}": (1500, [USUAL] * 5) for number in range(6)} | players
    found = evidence(field)
    return max(found, key=lambda name: found[name].unusualness)


def test_the_same_play_is_more_unusual_from_a_lower_rating_and_over_more_games():
    strong = replace(USUAL, accuracy=2_850, agreed=15)
    assert first_of({"master": (2400, [strong] * 5), "novice": (1100, [strong] * 5)}) == "novice"
    assert first_of({"once": (1500, [strong]), "always": (1500, [strong] * 5)}) == "always"


@pytest.mark.parametrize("habit", [{"time_spread": 0.1}, {"left_tab": 28}])
def test_a_habit_counts_but_less_than_the_moves(habit):
    odd, engine = replace(USUAL, **habit), replace(USUAL, accuracy=2_940, agreed=20)
    assert first_of({"odd": (1500, [odd] * 5)}) == "odd"
    assert first_of({"odd": (1500, [odd] * 5), "engine": (1500, [engine] * 5)}) == "engine"
