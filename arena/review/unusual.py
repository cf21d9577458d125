"""How far each player's figures stand from what their rating predicts. It is no verdict."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from arena.review.moves import Tally


class Norm(NamedTuple):
    """`spread` is the deviation of one game of `_USUAL_MOVES` about the line."""

    at_1500: float
    per_100: float
    spread: float


#: Measured on people's blitz games with `bench.review_norms`.
ACCURACY = Norm(83.2, 0.81, 5.4)
AGREEMENT = Norm(30.1, 1.5, 11.2)
TIME_SPREAD = Norm(0.84, 0.03, 0.28)
#: A guess: a tenth of the moves, give or take a fifth.
LEFT_TAB = Norm(10, 0, 20)
_USUAL_MOVES = 30
#: Players of one rating differ by this share of a game's spread, however many games we see.
_PERSONAL = 0.4
#: From this many players on, the middle of the field shows what the clock has done to everyone.
_FIELD = 5
#: Habits weigh less than moves, and cannot put a player on top by themselves.
_HABITS_WEIGHT = 0.5
_MOST_FOR_A_HABIT = 3


@dataclass(frozen=True, slots=True)
class Figure:
    """`excess` is in standard deviations, and positive in the direction of an engine."""

    value: float
    expected: float
    moves: int
    excess: float


@dataclass(frozen=True, slots=True)
class Evidence:
    accuracy: Figure | None
    agreement: Figure | None
    time_spread: Figure | None
    left_tab: Figure | None

    @property
    def unusualness(self) -> float:
        play = [each.excess for each in (self.accuracy, self.agreement) if each]
        habits = [each.excess for each in (self.time_spread, self.left_tab) if each]
        weighed = (_HABITS_WEIGHT * min(max(0, each), _MOST_FOR_A_HABIT) for each in habits)
        return sum(play) / 2 + sum(weighed) / 2


def evidence(players: Mapping[str, tuple[int, Sequence[Tally]]]) -> dict[str, Evidence]:
    """For each player, given their rating and their games."""
    ratings = {name: rating for name, (rating, _) in players.items()}
    sums = {name: _sums(games) for name, (_, games) in players.items()}
    columns = [
        _figures(norm, sign, ratings, {name: row[place] for name, row in sums.items()})
        for place, (norm, sign) in enumerate(
            ((ACCURACY, 1), (AGREEMENT, 1), (TIME_SPREAD, -1), (LEFT_TAB, 1))
        )
    ]
    return {name: Evidence(*(column.get(name) for column in columns)) for name in players}


def _sums(games: Sequence[Tally]) -> list[tuple[float, int]]:
    """For each figure, a total and the number of moves that it is over."""
    timed = [(g.time_spread, g.moves) for g in games if g.time_spread is not None]
    return [
        (sum(g.accuracy for g in games), sum(g.graded for g in games)),
        (100 * sum(g.agreed for g in games), sum(g.choices for g in games)),
        (sum(spread * moves for spread, moves in timed), sum(moves for _, moves in timed)),
        (100 * sum(g.left_tab for g in games), sum(g.moves for g in games)),
    ]


def _figures(
    norm: Norm, sign: int, ratings: Mapping[str, int], sums: Mapping[str, tuple[float, int]]
) -> dict[str, Figure]:
    values = {name: total / moves for name, (total, moves) in sums.items() if moves}
    lines = {name: norm.at_1500 + norm.per_100 * (ratings[name] - 1500) / 100 for name in values}
    shift = median(values[n] - lines[n] for n in values) if len(values) >= _FIELD else 0
    figures = {}
    for name, value in values.items():
        moves, expected = sums[name][1], lines[name] + shift
        deviation = norm.spread * math.sqrt(
            _PERSONAL**2 + (1 - _PERSONAL**2) * _USUAL_MOVES / moves
        )
        figures[name] = Figure(value, expected, moves, sign * (value - expected) / deviation)
    return figures
