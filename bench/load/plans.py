"""What the players will play. Both sides of a game work out the same plan from its id."""

from dataclasses import dataclass
from functools import cache
from random import Random

import chess

LONGEST_PLIES = 160
_SCRIPTS = 100
#: Mean seconds a move in real 3+0 arena games, by ten-move band.
_REAL_THINK_S = (2.0, 4.5, 4.6, 3.1, 1.8, 1.3, 0.9)
#: Nobody means to lose on time unless their plan says so.
_RESERVE_S = 2.0


@cache
def scripts() -> list[list[str]]:
    rng = Random(0)
    found: list[list[str]] = []
    while len(found) < _SCRIPTS:
        board = chess.Board()
        while board.ply() < LONGEST_PLIES and not _is_over(board):
            board.push(rng.choice(list(board.legal_moves)))
        if not _is_over(board):
            found.append([move.uci() for move in board.move_stack])
    return found


def _is_over(board: chess.Board) -> bool:
    return board.is_game_over() or board.halfmove_clock > 90 or board.is_repetition(2)


@dataclass(frozen=True)
class Plan:
    """After `plies` moves the side to move resigns or, with `flags`, lets its clock run out."""

    moves: list[str]
    plies: int
    flags: bool


@dataclass(frozen=True)
class Pace:
    """`think_s` is the mean time for a move; None is as in real games."""

    think_s: float | None
    fewest_plies: int = 20
    most_plies: int = 140
    flag_share: float = 0
    #: Think times with no memory, so that the rate of moves is even from the first instant.
    even: bool = False

    def plan(self, game: str) -> Plan:
        rng = Random(game)
        plies = round(rng.triangular(self.fewest_plies, self.most_plies))
        return Plan(rng.choice(scripts()), plies, rng.random() < self.flag_share)

    def think(self, ply: int, left_s: float, rng: Random) -> float:
        if self.think_s and self.even:
            return rng.expovariate(1 / self.think_s)
        if self.think_s is not None:
            return self.think_s * rng.uniform(0.5, 1.5)
        if ply < 2:
            return rng.uniform(0.5, 4)
        mean_s = _REAL_THINK_S[min(ply // 20, len(_REAL_THINK_S) - 1)]
        return max(0, min(rng.expovariate(1 / mean_s), (left_s - _RESERVE_S) / 4))
