import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.rating import Rating

DAY_MS = 86_400_000
ratings = st.builds(Rating, st.floats(400, 4000), st.floats(45, 500), st.floats(0.01, 0.1))


def test_a_newcomer_is_a_provisional_1500():
    assert (Rating().shown, Rating().deviation, Rating().provisional) == (1500, 500, True)


def test_the_shown_rating_is_cut_not_rounded():
    assert Rating(1699.99).shown == 1699


def test_a_rating_is_provisional_from_a_deviation_of_110():
    assert Rating(1500, 110).provisional
    assert not Rating(1500, 109.99).provisional
    assert not Rating.imported(1800).provisional


def test_a_win_follows_the_first_game_of_the_example_in_glickmans_paper():
    # With the paper's g = 0.9955 and E = 0.639 for this pair. Its step 6 is idle time here.
    phi = (1 / 1.1513**2 + 0.9955**2 * 0.639 * 0.361) ** -0.5
    after = Rating(1500, 200, 0.06).after_game(Rating(1400, 30), 1)
    assert after.deviation == pytest.approx(173.7178 * phi, abs=0.1)
    assert after.value == pytest.approx(1500 + 173.7178 * phi**2 * 0.9955 * 0.361, abs=0.1)


def test_an_upset_raises_volatility_and_an_expected_result_lowers_it():
    weak, strong = Rating(1200, 60, 0.06), Rating(2000, 60, 0.06)
    assert weak.after_game(strong, 1).volatility > 0.06 > weak.after_game(strong, 0).volatility


def test_a_change_against_a_bot_is_halved():
    full, half = (Rating().after_game(Rating(), 1, halved=h).value - 1500 for h in (False, True))
    assert half == pytest.approx(full / 2)


def test_one_game_moves_a_rating_by_700_at_most_and_never_below_400():
    assert Rating().after_game(Rating(3000, 45), 1).value == 2200
    assert Rating(410).after_game(Rating(400, 45), 0).value == 400


def test_a_year_of_rest_takes_a_deviation_of_60_to_110():
    assert Rating(1500, 60, 0.06).after_idle(365 * DAY_MS).deviation == pytest.approx(110, abs=0.01)


def test_rest_stops_at_a_newcomers_deviation_and_a_clock_set_back_is_no_rest():
    assert Rating(1500, 60).after_idle(10**6 * DAY_MS).deviation == 500
    assert Rating(1500, 60).after_idle(-DAY_MS) == Rating(1500, 60)


@given(ratings, ratings)
def test_a_better_result_never_rates_lower_and_every_limit_holds(player, opponent):
    loss, draw, win = (player.after_game(opponent, score) for score in (0, 0.5, 1))
    assert 400 <= loss.value <= draw.value <= win.value <= 4000
    assert loss.value <= player.value <= win.value
    for after in (loss, draw, win):
        assert 45 <= after.deviation <= player.deviation + 1e-9
        assert 0 < after.volatility <= 0.1
