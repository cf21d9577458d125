from collections import Counter
from itertools import combinations
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from pairing.knockout.placement import place_players
from pairing.knockout.sizing import Adjustment
from tests.unit.pairing.knockout.fields import fields, names

lots = st.none() | st.integers(0, 999).map(Random)


def span(place):
    """The first-round lines that a player stands for."""
    return place.line << place.round - 1, place.line + 1 << place.round - 1


def meeting_round(one, other):
    return (span(one)[0] ^ span(other)[0]).bit_length()


def test_by_seed_the_best_meets_the_worst():
    _, places = place_players(names(8), {})
    assert [p.seed for p in sorted(places, key=span)] == [1, 8, 4, 5, 2, 7, 3, 6]


def test_byes_go_to_the_named_and_then_to_the_strongest():
    _, places = place_players(names(13), {}, ["p12"], Random(1))
    assert [p.name for p in places if p.round == 2] == ["p1", "p2", "p12"]


def test_the_preliminary_round_of_the_third_example_has_ten_players():
    _, places = place_players(names(31), dict.fromkeys(names(31)[-6:], 1), (), Random(1))
    assert Counter(p.round for p in places) == {1: 10, 2: 15, 3: 6}
    assert [p.seed for p in places if p.round == 2] == list(range(1, 16))


def test_prequalified_players_who_fit_no_bracket_are_the_top_seeds():
    _, places = place_players(names(7), dict.fromkeys(names(7)[2:], 1))
    assert [p.name for p in places if p.round == 2] == ["p3"]


def test_a_lot_can_put_a_player_on_any_line():
    draws = [place_players(names(8), {}, (), Random(seed))[1] for seed in range(100)]
    assert {places[0].line for places in draws} == set(range(8))


@given(fields(), lots)
def test_everyone_is_placed_once_and_no_line_is_empty(field, lot):
    seeds, prequalified = field
    plan, places = place_players(seeds, prequalified, (), lot)
    assert [p.name for p in places] == seeds
    starts, ends = zip(*sorted(map(span, places)), strict=True)
    assert (*starts, plan.size) == (0, *ends)


@given(fields(), lots)
def test_the_prequalified_keep_their_exemptions_relative_to_each_other(field, lot):
    seeds, prequalified = field
    plan, places = place_players(seeds, prequalified, (), lot)
    shifts = {p.round - 1 - prequalified[p.name] for p in places if p.prequalified}
    assert len(shifts) <= 1 or Adjustment.TOP_SEEDS in plan.adjustments
    assert shifts <= {0} or plan.adjustments


@given(fields(), lots)
def test_two_prequalified_share_a_branch_only_when_every_such_branch_has_one(field, lot):
    seeds, prequalified = field
    plan, places = place_players(seeds, prequalified, (), lot)
    exempt = [p for p in places if p.prequalified]
    if len(exempt) > 1:
        earliest = min(meeting_round(*pair) for pair in combinations(exempt, 2))
        branches = {span(p)[0] >> earliest: max(1, 2 ** (p.round - 1) >> earliest) for p in exempt}
        assert sum(branches.values()) == plan.size >> earliest
