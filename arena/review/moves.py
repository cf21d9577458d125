"""Each move of a game, held against an engine's view of the position."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev
from typing import NamedTuple

#: Moves before this may be known by heart.
OPENING_PLIES = 12
_MOST_CP = 1_000
#: From here on, almost any move keeps the result, and so looks accurate.
_DECIDED_CP = 600
#: In winning chances. With any other move this much worse, everybody finds the best.
_FORCED_GAP = 25
#: As on Lichess, so that moves made at once do not divide by nothing.
_TIME_FLOOR_MS = 100
_FEWEST_TIMED = 10


class Look(NamedTuple):
    """An engine's view of a position. Centipawns are for the side to move."""

    best: str
    cp: int
    #: After the next best move, if there is one.
    second_cp: int | None


class Played(NamedTuple):
    uci: str
    #: None where the clock did not run, or is too short to say anything.
    think_ms: int | None
    left_tab: bool


@dataclass(frozen=True, slots=True)
class Judged:
    """`accuracy` and `agrees` are None for a move that shows nothing of the kind."""

    ply: int
    best: str
    accuracy: int | None
    agrees: bool | None
    think_ms: int | None
    left_tab: bool


def win_percent(cp: int) -> float:
    return 100 / (1 + math.exp(-0.00368208 * max(-_MOST_CP, min(cp, _MOST_CP))))


def accuracy_of(drop: float) -> float:
    """Lichess's formula, for a move that lost this much of the winning chances."""
    return max(0, min(100, 103.1668 * math.exp(-0.04354415 * max(0, drop)) - 2.166925))


def judge(moves: Sequence[Played], looks: Sequence[Look]) -> list[Judged]:
    """`looks` has the position before each move from the end of the opening, and the last one."""
    judged = []
    for ply, (move, before, after) in enumerate(
        zip(moves[OPENING_PLIES:], looks, looks[1:], strict=False), OPENING_PLIES + 1
    ):
        chances, agrees = win_percent(before.cp), move.uci == before.best
        is_forced = (
            before.second_cp is None or chances - win_percent(before.second_cp) > _FORCED_GAP
        )
        accuracy = round(accuracy_of(0 if agrees else chances - win_percent(-after.cp)))
        judged.append(
            Judged(
                ply,
                before.best,
                accuracy if abs(before.cp) < _DECIDED_CP and before.second_cp is not None else None,
                None if is_forced else agrees,
                move.think_ms,
                move.left_tab,
            )
        )
    return judged


@dataclass(frozen=True, slots=True)
class Tally:
    """One side of one game, in sums."""

    moves: int
    graded: int
    accuracy: int
    choices: int
    agreed: int
    left_tab: int
    #: The deviation of the thinking times, over their mean. Even times give little.
    time_spread: float | None

    @classmethod
    def of(cls, own: Sequence[Judged]) -> "Tally":
        grades = [move.accuracy for move in own if move.accuracy is not None]
        choices = [move.agrees for move in own if move.agrees is not None]
        times = [move.think_ms + _TIME_FLOOR_MS for move in own if move.think_ms is not None]
        spread = pstdev(times) / fmean(times) if len(times) >= _FEWEST_TIMED else None
        left_tab = sum(move.left_tab for move in own)
        return cls(len(own), len(grades), sum(grades), len(choices), sum(choices), left_tab, spread)
