"""The guarantees, and the quality of the pairs, over seeded random pools."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
import rustworkx

from pairing.matchmaker import Seeker, match_players

SEEDS = range(400)


def random_pool(rng, size):
    names = [f"p{n}" for n in range(size)]
    teams = rng.choice([[None], [None], ["a", "b"], ["a", "a", "a", "b"], ["a", "b", "c"]])
    pool = []
    for name in names:
        played = rng.randrange(5)
        others = [other for other in [*names[:12], "absent"] if other != name]
        waited_ms = rng.choice([0, 2500, rng.randrange(20_000), rng.randrange(120_000)])
        colors = "".join(rng.choices("wb", k=played)) if rng.random() < 0.7 else "w" * played
        opponents = tuple(rng.choices(others, k=played))
        rating = round(rng.gauss(1600, 300))
        pool.append(Seeker(name, rating, waited_ms, colors, opponents, rng.choice(teams)))
    return pool


def newcomers(rng, size, team_of=lambda rating: None):
    ratings = [round(rng.gauss(1600, 300)) for _ in range(size)]
    return [Seeker(f"p{n}", rating, 0, team=team_of(rating)) for n, rating in enumerate(ratings)]


def play(pool, active, **options):
    """The games as seekers, and the seekers left waiting."""
    matching = match_players(pool, active=active, rng=Random(0), **options)
    named = {seeker.name: seeker for seeker in pool}
    games = [(named[white], named[black]) for white, black in matching.pairs]
    return games, [named[name] for name in matching.waiting]


def are_rivals(one, other):
    return one.team is None or one.team != other.team


def are_free_to_meet(one, other):
    rematch = one.opponents[-1:] == (other.name,) or other.opponents[-1:] == (one.name,)
    return are_rivals(one, other) and not rematch


def clash(one, other):
    return one.colors[-3:] == other.colors[-3:] and one.colors[-3:] in ("www", "bbb")


def total_gap(games):
    return sum(abs(white.rating - black.rating) for white, black in games)


def best_games(pool):
    graph = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [
            (i, j, 10_000 - abs(one.rating - other.rating))
            for (i, one), (j, other) in combinations(enumerate(pool), 2)
            if are_rivals(one, other)
        ]
    )
    return [(pool[i], pool[j]) for i, j in rustworkx.max_weight_matching(graph, True, int)]


def any_arena(seed):
    rng = Random(seed)
    size = rng.choice([2, 3, 4, 5, 8, 11, 20, 65, 130])
    return random_pool(rng, size), size + rng.choice([0, 2, 50])


def test_everybody_plays_once_or_is_told_why_and_never_meets_a_team_mate():
    for seed in SEEDS:
        pool, active = any_arena(seed)
        games, waiting = play(pool, active)
        assert Counter([*waiting, *(p for game in games for p in game)]) == Counter(pool), seed
        assert all(are_rivals(*game) for game in games), seed


def test_the_order_of_the_seekers_makes_no_difference():
    for seed in SEEDS[:100]:
        pool, active = any_arena(seed)
        assert play(pool, active) == play(pool[::-1], active), seed


def test_a_rematch_is_single_and_late_while_a_third_player_is_active():
    rematches = 0
    for seed in SEEDS:
        pool, active = any_arena(seed)
        for white, black in play(pool, active)[0]:
            mutual = white.opponents[-1:] == (black.name,) and black.opponents[-1:] == (white.name,)
            if active > 2 and (mutual if white.team else not are_free_to_meet(white, black)):
                rematches += 1
                assert min(white.waited_ms, black.waited_ms) >= 60_000, seed
                assert white.opponents[-2:] != (black.name,) * 2, seed
                assert black.opponents[-2:] != (white.name,) * 2, seed
    assert rematches


def test_a_small_arena_leaves_no_two_overdue_players_who_may_meet():
    for seed in range(2000):
        rng = Random(seed)
        size = rng.randint(2, 12)
        _, waiting = play(random_pool(rng, size), rng.randint(size, 12))
        overdue = [seeker for seeker in waiting if seeker.waited_ms >= 2500]
        assert not any(are_free_to_meet(*two) for two in combinations(overdue, 2)), seed


def test_a_fourth_colour_running_is_given_only_if_no_other_opponent_is_free():
    forced = 0
    for seed in range(1000):
        pool, active = any_arena(seed) if seed in SEEDS else (random_pool(Random(seed), 4), 6)
        games, waiting = play(pool, active)
        for white, black in games:
            if white.colors.endswith("www") or black.colors.endswith("bbb"):
                forced += 1
                assert clash(white, black) or not are_free_to_meet(white, black), seed
                for player in (white, black):
                    free = [w for w in waiting if are_free_to_meet(player, w)]
                    assert all(clash(player, other) for other in free), seed
    assert forced


@pytest.mark.parametrize("size", [3, 5, 11, 41, 301])
def test_the_longest_waiter_of_an_odd_pool_plays(size):
    for seed in range(30):
        rng = Random(seed)
        pool = [
            Seeker(s.name, s.rating, rng.randrange(2500, 9000)) for s in newcomers(rng, size - 1)
        ]
        outlier = Seeker("outlier", rng.choice([400, 3000]), 9000)
        _, waiting = play([*pool, outlier], size)
        assert len(waiting) == 1 and waiting != [outlier], seed


@pytest.mark.parametrize("size", [2, 7, 64, 65, 66, 999, 10_000])
@pytest.mark.parametrize("teams", ["", "ab", "aaab", "abc", "aabc", "by strength"])
def test_the_first_wave_is_complete(size, teams):
    rng = Random(size)

    def team_of(rating):
        if teams == "by strength":
            return "strong" if rating > 1620 else rng.choice("bc")
        return rng.choice(teams) if teams else None

    pool = newcomers(rng, size, team_of)
    largest = max(Counter(seeker.team or seeker.name for seeker in pool).values())
    games, _ = play(pool, size, first_wave=True)
    assert len(games) == min(size // 2, size - largest)
    assert all(are_rivals(*game) for game in games)


@pytest.mark.parametrize("size", [10, 64, 66, 2000])
def test_the_first_wave_has_the_least_possible_gap(size):
    pool = newcomers(Random(size), size)
    ratings = sorted(seeker.rating for seeker in pool)
    least = sum(ratings[1::2]) - sum(ratings[::2])
    assert total_gap(play(pool, size, first_wave=True)[0]) == least


@pytest.mark.parametrize("teams", ["ab", "aaab", "abc", "abcdefgh"])
@pytest.mark.parametrize("size", [30, 200])
def test_a_team_battles_first_wave_is_near_the_least_possible_gap(size, teams):
    ours = least = 0
    for seed in range(5):
        rng = Random(seed)
        pool = newcomers(rng, size, lambda _, rng=rng: rng.choice(teams))
        ours += total_gap(play(pool, size, first_wave=True)[0])
        least += total_gap(best_games(pool))
    assert ours <= 1.25 * least


@pytest.mark.parametrize("size", [20, 200])
def test_players_who_would_accept_anybody_still_get_near_the_least_possible_gap(size):
    for seed in range(5):
        pool = [Seeker(s.name, s.rating, 100_000) for s in newcomers(Random(seed), size)]
        games, waiting = play(pool, 10 * size)
        assert not waiting, seed
        assert total_gap(games) <= 1.1 * total_gap(best_games(pool)), seed
