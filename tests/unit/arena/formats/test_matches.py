"""Which start each game gets, and what a match says of its players' strength."""

from collections import defaultdict
from datetime import date

import pytest

from app.features.games.setups import given_book
from arena.formats import KINDS
from arena.formats.knockout.options import KnockoutOptions
from arena.formats.round_robin.elo import estimate, pentanomial, trials
from arena.formats.round_robin.options import RoundRobinOptions
from arena.formats.swiss.options import SwissOptions
from arena.game.events import GameResult, Status
from arena.game.start import Setup
from arena.tournament import control
from arena.tournament.fixtures.match import Stage
from arena.tournament.steps import Lobby
from clocks.color import WHITE
from clocks.time_control import ARMAGEDDON
from pairing.fide import TieBreak, break_ties
from pairing.trf import Cell, Crosstable, Line
from tests.unit.arena.formats.hall import RAPID, Hall

BOOK = Setup(book=given_book("1. e4\n1. d4\n1. c4", chess960=False))
CHESS960 = Setup(chess960=True)


def drawn_out(names, system, options, setup):
    """Every game is drawn. Gives them in order."""
    hall = Hall(names, KINDS[system], options, setup=setup)
    hall.store(control.call_start(hall.t, 0, by="arbiter"))
    while not hall.run().t.finished:
        assert hall.open
        for slot in hall.open:
            hall.end(slot, None)
    return hall, [record.created for record in hall.t.games.values()]


@pytest.mark.parametrize("names", ["ab", "abc", "abcd"])
@pytest.mark.parametrize("setup", [BOOK, CHESS960])
def test_each_pairing_plays_each_start_with_both_colours(names, setup):
    options = RoundRobinOptions(interval_ms=0, double=True, repeats=3)
    hall, games = drawn_out(names, "roundRobin", options, setup)
    met = defaultdict(list)
    for game in games:
        met[game.white.name, game.black.name].append(game.start)
    assert len(met) == len(names) * (len(names) - 1)
    for (white, black), starts in met.items():
        assert starts == met[black, white] and len(starts) == len(set(starts)) == 3
    assert all(len({b.slot.start for b in each.boards}) == 1 for each in hall.format.table.rounds)


def test_a_swiss_draws_a_position_for_each_round():
    _, games = drawn_out("abcd", "swiss", SwissOptions(interval_ms=0, count=2), CHESS960)
    assert games[0].start == games[1].start != games[2].start == games[3].start


def test_a_cup_draws_a_position_for_each_pair_of_games_and_for_armageddon():
    options = KnockoutOptions(ladder=(Stage(RAPID, 3), Stage(RAPID, 2), Stage(ARMAGEDDON)))
    starts = [game.start for game in drawn_out("ab", "knockout", options, CHESS960)[1]]
    assert [starts.index(start) for start in starts] == [0, 0, 2, 3, 3, 5]


def test_when_black_fails_to_open_it_is_white_who_is_looked_for():
    hall = Hall("ab", KINDS["roundRobin"], RoundRobinOptions(), setup=BOOK).run()
    [slot] = hall.open
    hall.store([GameResult(next(iter(hall.t.games)), Status.NO_START, WHITE, 0, 0)])
    hall.store(hall.t.decide(Lobby(0, hall.rng, is_online=slot.white.__eq__)))
    assert hall.fixtures[slot.id].verdict == "1-0F"


def test_a_pair_counts_once_both_games_have_been_played():
    options = RoundRobinOptions(interval_ms=0, double=True, repeats=3)
    hall = Hall("ab", KINDS["roundRobin"], options, over_the_board=True)
    for result in ("1-0", "1/2-1/2", "1-0F", "1-0", "1-0"):
        hall.rule(hall.run().open[0], result)
    first = hall.fixtures["1.1"].slot
    assert trials(hall.run().fixtures.values(), 2) == {first.white: [0.75], first.black: [0.25]}


def test_elo_and_its_interval_on_worked_numbers():
    # 100 pairs: the mean is 0.55, the variance 0.06, and so the standard error 0.024495.
    counts = [5, 15, 45, 25, 10]
    scores = [quarters / 4 for quarters, count in enumerate(counts) for _ in range(count)]
    found = estimate(scores)
    assert pentanomial(scores) == counts
    assert (found.elo, found.low, found.high) == pytest.approx((34.86, 1.38, 69.00), abs=0.01)
    assert found.los == pytest.approx(0.9794, abs=0.0001)


def test_a_score_with_no_spread_or_no_bound_is_no_fault():
    level, perfect, thin = estimate([0.5] * 4), estimate([1, 1]), estimate([1, 1, 0.25])
    assert (level.elo, level.low, level.high, level.los) == (0, 0, 0, 0.5)
    assert (perfect.elo, perfect.los) == (None, 1)
    assert thin.high is None and thin.low < thin.elo


def test_ties_are_broken_beyond_a_hundred_points():
    lines = tuple(
        Line(tuple(Cell(result, other, colors[n % 2]) for n, result in enumerate(results * 101)))
        for results, other, colors in (("0=", 2, "wb"), ("1=", 1, "bw"))
    )
    table = Crosstable(lines, 202, date(2030, 1, 1), is_round_robin=True)
    assert break_ties(table, [TieBreak.WINS]) == [(2, (0,)), (1, (101,))]
