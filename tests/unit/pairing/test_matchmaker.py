"""One situation, one answer."""

from random import Random

import pytest

from pairing.matchmaker import Seeker, Wait, match_players, rank_as_rating

LOOP_ALLOWANCE_MS = 500


def match(*seekers, active, **options):
    return match_players(seekers, active=active, rng=Random(0), **options)


def games(matching):
    return sorted("".join(sorted(pair)) for pair in matching.pairs)


def just_played(waited_ms, times=1):
    """a had White against b in their last game."""
    return (
        Seeker("a", 1500, waited_ms, "bw"[-times:], ("b",) * times),
        Seeker("b", 1500, waited_ms, "wb"[-times:], ("a",) * times),
    )


@pytest.mark.parametrize("active", [0, 5, 50])
def test_an_empty_pool_has_no_games(active):
    matching = match(active=active)
    assert (matching.pairs, matching.waiting) == ((), {})


def test_a_lone_player_is_told_so():
    assert match(Seeker("a", 1500, 9000), active=3).waiting == {"a": Wait.ALONE}


def test_the_first_wave_pairs_neighbours_however_far_apart():
    ratings = {"a": 600, "c": 1500, "e": 2200, "b": 1000, "d": 1510, "f": 2900}
    seekers = [Seeker(name, rating, 0) for name, rating in ratings.items()]
    assert games(match(*seekers, active=6, first_wave=True)) == ["ab", "cd", "ef"]


def test_an_odd_first_wave_leaves_out_the_player_who_fits_worst():
    seekers = Seeker("a", 1500, 0), Seeker("b", 1600, 0), Seeker("c", 800, 0)
    assert match(*seekers, active=3, first_wave=True).waiting == {"c": Wait.ODD_ONE_OUT}


@pytest.mark.parametrize("active", [2, 12, 13, 200, 10_000])
def test_a_close_match_starts_at_once(active):
    assert games(match(Seeker("a", 1500, 0), Seeker("b", 1510, 0), active=active)) == ["ab"]


def test_the_acceptable_gap_widens_until_any_opponent_will_do():
    def seconds_to_start(gap):
        return next(
            seconds
            for seconds in range(200)
            if match(Seeker("a", 500, seconds * 1000), Seeker("b", 500 + gap, 0), active=99).pairs
        )

    assert 0 < seconds_to_start(100) < seconds_to_start(400) < seconds_to_start(2500) < 120


def test_distant_players_are_told_that_a_closer_rating_is_sought():
    matching = match(Seeker("a", 1000, 3000), Seeker("b", 2000, 3000), active=13)
    assert matching.waiting == {"a": Wait.CLOSER_RATING, "b": Wait.CLOSER_RATING}


@pytest.mark.parametrize("active", [2, 4, 12])
def test_a_waiting_player_and_a_newcomer_start_within_three_seconds_in_a_small_arena(active):
    newcomer = Seeker("b", 2900, 3000 - LOOP_ALLOWANCE_MS)
    assert games(match(Seeker("a", 600, 40_000), newcomer, active=active)) == ["ab"]


def test_nobody_waits_for_a_better_opponent_when_no_game_is_in_play():
    seekers = [Seeker(str(n), 200 * n, 0) for n in range(14)]
    assert len(match(*seekers, active=14).pairs) == 7


@pytest.mark.parametrize("active", [3, 40])
def test_the_longest_waiter_plays_before_a_closer_pair(active):
    seekers = Seeker("a", 1000, 50_001), Seeker("b", 1500, 50_000), Seeker("c", 1501, 50_000)
    assert games(match(*seekers, active=active)) == ["ab"]


def test_the_longest_waiter_of_a_huge_pool_plays():
    crowd = [Seeker(str(n), 1500 + n // 10, 0) for n in range(300)]
    assert "a" not in match(*crowd, Seeker("a", 2400, 90_000), active=5000).waiting


@pytest.mark.parametrize("active", [3, 40])
def test_a_rematch_waits_a_minute_while_a_third_player_is_active(active):
    assert match(*just_played(59_999), active=active).waiting == dict.fromkeys(
        "ab", Wait.NO_REMATCH
    )
    assert match(*just_played(60_000), active=active).pairs == (("b", "a"),)


def test_both_must_have_waited_for_the_rematch():
    assert not match(just_played(600_000)[0], just_played(59_999)[1], active=3).pairs


def test_there_is_no_second_rematch():
    assert not match(*just_played(600_000, times=2), active=3).pairs


def test_it_is_a_rematch_even_if_one_of_the_two_has_played_since():
    a = Seeker("a", 1500, 30_000, "w", ("b",))
    b = Seeker("b", 1500, 30_000, "bw", ("a", "c"))
    assert not match(a, b, active=3).pairs


def test_the_only_two_players_keep_playing_with_colours_swapped():
    a = Seeker("a", 1500, 2500, "bbwbbwbbwbw", ("b", "b"))
    b = Seeker("b", 2500, 2500, "wwbwwbwwbwb", ("a", "a"))
    assert match(a, b, active=2).pairs == (("b", "a"),)


def test_a_new_opponent_is_preferred_to_a_slightly_closer_recent_one():
    a = Seeker("a", 1500, 9000, "wb", ("b", "x"))
    b = Seeker("b", 1505, 8000, "bw", ("a", "y"))
    assert games(match(a, b, Seeker("c", 1520, 8000), active=40)) == ["ac"]


def test_two_who_both_need_black_are_kept_apart():
    seekers = [Seeker("a", 1000, 5000, "www"), Seeker("b", 1001, 5000, "www")]
    seekers += [Seeker("c", 2000, 5000), Seeker("d", 2001, 5000)]
    assert {black for _, black in match(*seekers, active=6).pairs} == {"a", "b"}


def test_a_fourth_white_is_given_only_when_nothing_else_can_start_in_time():
    seekers = Seeker("a", 1500, 5000, "www"), Seeker("b", 1500, 5000, "bbwww")
    assert match(*seekers, active=12).pairs == (("b", "a"),)
    assert match(*seekers, active=13).waiting == dict.fromkeys("ab", Wait.COLOR_RUN)


def test_team_mates_are_told_why_they_wait():
    seekers = [Seeker(name, 1500, 600_000, team="red") for name in "ab"]
    matching = match(*seekers, active=6, active_by_team={"red": 2, "blue": 2, "green": 2})
    assert matching.waiting == dict.fromkeys("ab", Wait.ONLY_TEAMMATES)


def test_a_team_with_no_rivals_at_all_is_not_told_to_take_turns():
    seekers = [Seeker(name, 1500, 600_000, team="red") for name in "ab"]
    assert match(*seekers, active=2).waiting == dict.fromkeys("ab", Wait.ONLY_TEAMMATES)


def test_the_head_of_a_large_teams_queue_plays_before_a_closer_team_mate():
    queue = [Seeker("a", 900, 9000, team="big"), Seeker("b", 1500, 8000, team="big")]
    lone = Seeker("x", 1500, 2500, team="small")
    matching = match(*queue, lone, active=3, active_by_team={"big": 2, "small": 1})
    assert (games(matching), matching.waiting) == (["ax"], {"b": Wait.TEAM_TURN})


def test_a_queue_is_not_held_up_by_a_player_who_can_meet_nobody():
    queue = [Seeker("a", 1500, 9000, "www", team="big"), Seeker("b", 1500, 8000, team="big")]
    assert match(*queue, Seeker("x", 1500, 2500, "www", team="small"), active=3).pairs == (
        ("b", "x"),
    )


def test_a_large_teams_first_wave_is_by_rating():
    big = [Seeker(name, 1000 + 200 * n, 0, team="big") for n, name in enumerate("abcde")]
    small = [Seeker("x", 1190, 0, team="small"), Seeker("y", 1650, 0, team="small")]
    assert games(match(*big, *small, active=7, first_wave=True)) == ["bx", "dy"]


def test_close_rivals_start_at_once_where_a_strong_and_a_weak_team_meet():
    seekers = [Seeker(str(n), 1000 + n, 0, team=str(n < 500)) for n in range(1000)]
    assert len(match(*seekers, active=2000).pairs) >= 5


def test_the_reasons_keep_their_names_and_each_has_a_text():
    assert {reason.value for reason in Wait} == {
        "alone",
        "oddOneOut",
        "onlyTeammates",
        "teamTurn",
        "noRematch",
        "colorRun",
        "closerRating",
    }
    assert len({reason.text for reason in Wait}) == len(Wait)


@pytest.mark.parametrize("size", [2, 10, 1000, 10_000])
def test_ranks_spread_over_about_the_same_span_in_any_field(size):
    ratings = [rank_as_rating(rank, size) for rank in range(1, size + 1)]
    assert ratings == sorted(ratings, reverse=True)
    assert 500 <= ratings[0] - ratings[-1] <= 1000
