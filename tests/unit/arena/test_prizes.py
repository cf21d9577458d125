from hypothesis import given
from hypothesis import strategies as st

from arena.tournament.rounds.prizes import Award, gain_awards, place_awards


def test_players_who_are_level_share_their_places_to_the_cent():
    assert place_awards([["a", "b", "c"], ["d"]], [2000, 1000, 500]) == [
        Award("a", 1167, (1, 3)),
        Award("b", 1167, (1, 3)),
        Award("c", 1166, (1, 3)),
    ]


@given(st.lists(st.integers(1, 5), max_size=6), st.lists(st.integers(0, 9999), max_size=8))
def test_the_prizes_of_the_places_filled_are_paid_in_full(sizes, prizes):
    levels = [[f"{level}.{n}" for n in range(size)] for level, size in enumerate(sizes)]
    assert sum(a.cents for a in place_awards(levels, prizes)) == sum(prizes[: sum(sizes)])


def test_the_rating_prize_is_shared_and_needs_a_gain():
    assert gain_awards({"a": 3, "b": 9, "c": 9}, 500) == [Award("b", 250), Award("c", 250)]
    assert gain_awards({"a": 0, "b": -4}, 500) == gain_awards({}, 500) == []
