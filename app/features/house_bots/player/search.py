"""A small alpha-beta search, made worse on purpose for the lower levels."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import chess

from app.features.house_bots.levels import Level
from app.features.house_bots.player.evaluation import VALUES_CP, evaluate

MATE_CP = 100_000
_BEYOND_MATE_CP = 2 * MATE_CP
_OPENING_PLIES, _OPENING_NOISE_CP = 8, 15


@dataclass(frozen=True, slots=True)
class Choice:
    move: chess.Move
    #: For the side that moves, without the noise.
    score_cp: int


class _OutOfTime(Exception):
    pass


def search(board: chess.Board, level: Level, rng: Random, is_late: Callable[[], bool]) -> Choice:
    """Deepens until `is_late`, but always finishes one ply. `board` is left in disorder."""
    moves = _ordered(board, board.legal_moves)
    noise_cp = max(level.noise_cp, _OPENING_NOISE_CP * (board.ply() < _OPENING_PLIES))
    bias = {move: round(rng.gauss(0, noise_cp)) for move in moves}
    best = _Search(board, level, lambda: False).root(bias, 1)
    if rng.random() < level.careless:
        return Choice(rng.choice(moves), best.score_cp)
    with suppress(_OutOfTime):
        for depth in range(2, level.depth + 1):
            best = _Search(board, level, is_late).root({best.move: 0} | bias, depth)
    return best


class _Search:
    def __init__(self, board: chess.Board, level: Level, is_late: Callable[[], bool]) -> None:
        self._board, self._level, self._is_late = board, level, is_late

    def root(self, bias: dict[chess.Move, int], depth: int) -> Choice:
        board = self._board
        best, best_cp = Choice(next(iter(bias)), 0), -_BEYOND_MATE_CP
        for move, bias_cp in bias.items():
            board.push(move)
            if board.is_stalemate() or board.is_insufficient_material() or board.is_repetition(2):
                score_cp = 0
            else:
                score_cp = -self._score(depth - 1, -_BEYOND_MATE_CP, bias_cp - best_cp)
            board.pop()
            if score_cp + bias_cp > best_cp:
                best, best_cp = Choice(move, score_cp), score_cp + bias_cp
        return best

    def _score(self, depth: int, alpha: int, beta: int) -> int:
        """Below depth zero only captures are tried, and a side may decline them all."""
        board = self._board
        if self._is_late():
            raise _OutOfTime
        is_check = board.is_check()
        if (is_check or depth > 0) and not any(board.generate_legal_moves()):
            # By more than any noise, a nearer mate is the better one.
            return -MATE_CP - 1000 * depth if is_check else 0
        if depth <= -self._level.capture_depth:
            return evaluate(board)
        if depth > 0 or is_check:
            best, moves = -_BEYOND_MATE_CP, board.generate_legal_moves()
        elif (best := evaluate(board)) >= beta:
            return best
        else:
            moves = board.generate_legal_captures()
        for move in _ordered(board, moves):
            board.push(move)
            best = max(best, -self._score(depth - 1, -beta, -max(alpha, best)))
            board.pop()
            if best >= beta:
                break
        return best


def _ordered(board: chess.Board, moves: Iterable[chess.Move]) -> list[chess.Move]:
    """The biggest gains first, by the smallest piece."""

    def promise(move: chess.Move) -> int:
        gain_cp = VALUES_CP[board.piece_type_at(move.to_square) or 0]
        gain_cp += VALUES_CP[move.promotion or 0]
        return gain_cp - (board.piece_type_at(move.from_square) or 0)

    return sorted(moves, key=promise, reverse=True)
