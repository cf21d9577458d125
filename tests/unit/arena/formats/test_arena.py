import itertools
import re
from dataclasses import replace

import pytest

from arena.errors import Refused
from arena.formats.arena.arena import LAST_RESULTS_MS
from arena.formats.arena.options import PairBy
from arena.game.events import Player, Status
from arena.tournament import entry_desk
from arena.tournament.events import Edited, Joined, NewRating, Rerated
from arena.tournament.settings import Entry
from clocks.time_control import ARMAGEDDON, TimeControl
from tests.unit.arena.formats.arena_hall import HOUR_MS, START_MS, ArenaHall

END_MS = START_MS + HOUR_MS


def pairs(*texts):
    return {frozenset(text) for text in texts}


def test_nobody_is_paired_before_the_start_and_the_first_wave_goes_by_rating():
    hall = ArenaHall()
    for name, rating in zip("abcd", (2400, 1000, 2000, 1400), strict=True):
        hall.join(name, rating)
    hall.tick(0)
    assert hall.arena.started_ms is None
    assert hall.wait(400).pairs() == pairs("ac", "bd")


def test_the_two_free_players_start_within_3_s_while_two_others_play():
    hall = ArenaHall(*"ab").wait(400)
    hall.join("c", 900)
    assert hall.wait(10_000).reasons == {"c": "alone"}
    hall.join("d", 2500)
    assert hall.wait(2_800).pairs() == pairs("ab", "cd")


def test_players_who_closed_their_tab_are_not_paired_and_the_others_play_on():
    hall = ArenaHall(*"abcde")
    hall.asked = {name: hall.asked[name] for name in "ab"}
    for _ in range(4):
        assert hall.wait(3_000).pairs() == pairs("ab")
        hall.end("a")
    assert re.fullmatch("(wb|bw)+", "".join(r.color_of("a")[0] for r in hall.arena.ended_games))


def test_a_player_is_paired_again_only_after_asking_again():
    hall = ArenaHall(*"ab").wait(5_000)
    hall.ready("a", "b")
    hall.wait(5_000).end("a", ready=False)
    assert not hall.wait(5_000).pairs()
    hall.ready("a", "b")
    assert hall.wait(3_000).pairs() == pairs("ab")


def rate(hall, record, rating):
    names = (record.created.white.name, record.created.black.name)
    hall.apply(Rerated(tuple(NewRating(record.created.id, n, rating, False, 9) for n in names)))


@pytest.mark.parametrize(("is_rated_in_time", "rating"), [(True, 1509), (False, 1500)])
def test_the_next_game_waits_a_moment_for_the_last_ones_ratings(is_rated_in_time, rating):
    hall = ArenaHall(*"ab").wait(3_000)
    hall.join("c")
    record = hall.wait(3_000).end("a")
    assert not hall.wait(400).pairs()
    if is_rated_in_time:
        rate(hall, record, 1509)
    hall.tick(1 if is_rated_in_time else 100)
    assert hall.game_of("c").opponent_of("c").rating == rating


def test_players_who_await_their_ratings_still_bar_a_rematch_of_others():
    hall = ArenaHall(*"abcd").wait(3_000)
    first = hall.end("a")
    hall.wait(5_000)
    rate(hall, first, 1500)
    hall.end(next(name for name in "bcd" if hall.game_of(name)))
    assert not hall.wait(400).pairs()


@pytest.mark.parametrize("size", [3, 5, 7])
def test_nobody_sits_out_twice_running_in_an_odd_field(size):
    hall = ArenaHall(*"abcdefg"[: size - 1])
    hall.join("weak", 600)
    sat_out = []
    for _ in range(20):
        hall.wait(3_000)
        (idle,) = [name for name in hall.arena.entrants if not hall.game_of(name)]
        sat_out.append(idle)
        for pair in sorted(map(sorted, hall.pairs())):
            hall.end(pair[0])
    assert all(one != other for one, other in itertools.pairwise(sat_out))


def test_200_players_get_no_long_run_of_a_colour_through_forfeits_pauses_and_a_restart():
    hall = ArenaHall(duration_ms=100 * HOUR_MS)
    for number in range(200):
        hall.join(f"p{number}", round(hall.rng.gauss(1600, 300)))
    restarted = False
    while min(len(entrant.games) for entrant in hall.arena.entrants.values()) < 50:
        hall.tick(30_000)
        for name, entrant in hall.arena.entrants.items():
            if entrant.paused and entrant.may_resume_ms <= hall.now_ms:
                hall.join(name)
            elif entrant.playing and hall.rng.random() < 0.3:
                hall.end(name, status=Status.NO_START if hall.rng.random() < 0.05 else Status.MATE)
            elif hall.rng.random() < 0.01:
                hall.pause(name)
        if len(hall.arena.games) > 2_000 and not restarted:
            standings = hall.arena.ranked(0, 200)
            hall.restart()
            restarted = True
            assert hall.arena.ranked(0, 200) == standings
    for name, entrant in hall.arena.entrants.items():
        colors = "".join(record.color_of(name)[0] for record in entrant.games)
        assert not re.search("wwww|bbbb", colors), name


def test_a_game_ending_1_ms_before_zero_counts_and_one_1_ms_after_does_not():
    hall = ArenaHall(*"abcd").wait(400)
    one, other = (min(pair) for pair in hall.pairs())
    hall.now_ms = END_MS + 10
    late = hall.end(other, at_ms=END_MS + 1)
    in_time = hall.end(one, at_ms=END_MS - 1)
    hall.tick(LAST_RESULTS_MS)
    assert (in_time.counted, late.counted) == (True, False)
    assert (hall.arena.score(one), hall.arena.score(other)) == (2, 0)
    assert hall.arena.finished.winner == one


def test_the_standings_stay_frozen_while_the_last_game_is_finished():
    hall = ArenaHall(*"ab").wait(400)
    hall.end("a")
    hall.wait(3_000).tick(HOUR_MS)
    assert hall.arena.finished.winner == "a"
    assert not hall.arena.is_settled
    assert not hall.end("b", at_ms=END_MS - 1).counted
    assert hall.arena.is_settled
    assert [hall.arena.score(name) for name in "ab"] == [2, 0]


def test_an_arena_in_which_no_game_counted_has_no_winner():
    hall = ArenaHall("a").wait(400)
    hall.tick(2 * HOUR_MS)
    assert hall.arena.finished.winner is None


@pytest.mark.parametrize(
    ("minutes_each", "duration_ms", "closed_for_ms"),
    [(1, HOUR_MS, 30_000), (3, HOUR_MS, 90_000), (10, HOUR_MS, 120_000), (3, 60_000, 6_000)],
)
def test_pairings_close_shortly_before_the_end(minutes_each, duration_ms, closed_for_ms):
    for early_ms, expected in ((1, pairs("ab")), (0, set())):
        hall = ArenaHall(control=TimeControl(minutes_each * 60_000), duration_ms=duration_ms)
        hall.tick()
        hall.join("a")
        hall.join("b")
        hall.tick(START_MS + duration_ms - closed_for_ms - early_ms - hall.now_ms)
        assert hall.pairs() == expected


def test_a_no_show_loses_and_is_paused_until_they_join_again():
    hall = ArenaHall(*"ab").wait(400)
    hall.end("a", status=Status.NO_START, plies=0)
    assert (hall.arena.score("a"), hall.arena.entrants["b"].paused) == (2, True)
    assert not hall.wait(5_000).pairs()
    hall.join("b")
    assert hall.wait(3_000).pairs() == pairs("ab")


def test_leaving_before_the_start_undoes_the_entry_and_after_it_keeps_the_streak():
    hall = ArenaHall(*"abc")
    hall.pause("c")
    assert hall.arena.ranked(0, 9) == ["a", "b"]
    for _ in range(2):
        hall.wait(3_000).end("a")
    hall.pause("a")
    assert not hall.wait(5_000).pairs()
    hall.join("a")
    hall.wait(3_000).end("a")
    assert hall.arena.score("a") == 8


def test_a_leader_who_keeps_pausing_must_wait():
    hall = ArenaHall("a").wait(400)
    hall.pause("a")
    hall.join("a")
    hall.pause("a")
    with pytest.raises(Refused, match="another 12 s"):
        hall.join("a")
    hall.wait(12_000).join("a")
    assert not hall.arena.entrants["a"].paused


def test_an_outage_extends_the_arena_once_and_rescues_a_result_that_seemed_late():
    hall = ArenaHall(*"ab").wait(400)
    hall.now_ms = END_MS + 50_000
    record = hall.end("a", ready=False)
    assert not record.counted
    hall.outages.append((END_MS - 10_000, END_MS + 50_000))
    hall.wait(2_000)
    assert (hall.arena.format.ends_ms, record.counted) == (END_MS + 60_000, True)
    assert not hall.arena.finished


def test_pairing_by_rank_sets_winner_against_winner():
    hall = ArenaHall(options={"pair_by": PairBy.RANK})
    for name, rating in zip("abcd", (2400, 2300, 1100, 1000), strict=True):
        hall.join(name, rating)
    hall.wait(400).end("a")
    hall.end("d")
    assert hall.wait(3_000).pairs() == pairs("ad", "bc")


def test_armageddon_games_are_unrated_and_have_no_berserk():
    game = ArenaHall(*"ab", control=ARMAGEDDON).wait(400).game_of("a").created
    assert (game.rated, game.berserkable) == (False, False)


def test_the_fold_ignores_facts_that_came_too_late():
    hall = ArenaHall(*"ab").wait(400)
    before = hall.arena.settings
    hall.apply(Edited(replace(before, name="New", time_control=TimeControl(1_000)), hall.now_ms))
    assert hall.arena.settings == replace(before, name="New")
    hall.tick(2 * HOUR_MS)
    hall.apply(Joined(Player("c", 1500), hall.now_ms))
    assert "c" not in hall.arena.entrants


@pytest.mark.parametrize(
    ("entry", "player", "code"),
    [
        (Entry(password="secret"), Player("a", 1500), "wrongPassword"),
        (Entry(allow_list=("b",)), Player("a", 1500), "notListed"),
        (Entry(min_rating=1501), Player("a", 1500), "ratingTooLow"),
        (Entry(max_rating=1499), Player("a", 1500), "ratingTooHigh"),
        (Entry(bots=False), Player("a", 1500, bot=True), "noBots"),
    ],
)
def test_an_entry_that_fails_a_condition_is_refused(entry, player, code):
    with pytest.raises(Refused) as refusal:
        entry_desk.join(ArenaHall(entry=entry).arena, player, START_MS, password="guess")
    assert refusal.value.code == code


def test_an_entry_at_the_very_limits_is_accepted():
    hall = ArenaHall(entry=Entry("sésame", ("ana",), min_rating=1500, max_rating=1500))
    hall.join("Ana", password="sésame")
    assert hall.arena.rank("Ana") == 1
