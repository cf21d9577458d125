import pytest
from hypothesis import given

from pairing.knockout.sizing import MOST_PLAYERS, Adjustment, plan_bracket
from tests.unit.pairing.knockout.fields import fields


def figures(plan):
    return plan.size, plan.rounds, plan.byes, plan.prequalified_round


@pytest.mark.parametrize(
    ("players", "prequalified", "expected"),
    [(13, 0, (16, 4, 3, None)), (25, 6, (32, 5, 1, 2)), (31, 6, (64, 6, 15, 3))],
)
def test_the_worked_examples(players, prequalified, expected):
    assert figures(plan_bracket(players, [1] * prequalified)) == expected


@pytest.mark.parametrize(
    ("players", "prequalified", "expected"), [(7, 5, (8, 3, 1, 1)), (24, 15, (32, 5, 8, 1))]
)
def test_exemptions_that_fail_twice_make_top_seeds(players, prequalified, expected):
    plan = plan_bracket(players, [1] * prequalified)
    assert figures(plan) == expected
    assert plan.adjustments == (Adjustment.TOP_SEEDS,)


def test_a_first_round_with_no_game_is_dropped():
    plan = plan_bracket(8, [1])
    assert figures(plan) == (8, 3, 0, 1)
    assert plan.adjustments == (Adjustment.ROUND_DROPPED,)


def test_finalists_skip_two_rounds_and_semifinalists_one():
    plan = plan_bracket(22, [2, 2, 1, 1])
    assert (figures(plan), plan.exemptions) == ((32, 5, 2, 2), (2, 2, 1, 1))


def test_a_plain_field_takes_the_next_power_of_two():
    for players in range(2, MOST_PLAYERS + 1):
        plan = plan_bracket(players)
        assert plan.size // 2 < players <= plan.size == players + plan.byes


@given(fields())
def test_the_players_fill_the_bracket_and_its_first_round_has_a_game(field):
    seeds, prequalified = field
    plan = plan_bracket(len(seeds), list(prequalified.values()))
    assert len(plan.skips) == len(seeds)
    assert sum(2**rounds for rounds in plan.skips) == plan.size
    assert plan.skips.count(0) >= 2
