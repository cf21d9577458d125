"""The board, and the endings that can be read from it."""

import re
import struct
from functools import cache, lru_cache
from typing import NamedTuple

import chess

from arena.errors import Refused
from arena.game.events import Status
from arena.game.mating import is_mate_ruled_out
from arena.game.start import Start, Variant
from clocks.color import BLACK, WHITE, Color

LONGEST_GAME_PLIES = 600

_UCI = re.compile(r"([a-h][1-8])(?!\1)[a-h][1-8][qrbn]?")
_CASTLING_BY_ROOK = {"e1h1": "e1g1", "e1a1": "e1c1", "e8h8": "e8g8", "e8a8": "e8c8"}
_PIECE_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
# A pawn pinned along its file can still step, so only ranks and diagonals matter.
_LINES_THROUGH = [
    chess.BB_RANK_ATTACKS[square][0] | chess.BB_DIAG_ATTACKS[square][0] for square in chess.SQUARES
]
_pack_key = struct.Struct("7Q2?").pack


class Ending(NamedTuple):
    status: Status
    winner: Color | None = None
    reason: str | None = None


def is_same_move(sent: str, played: str) -> bool:
    """Whether `sent` is a spelling of `played`, which is in standard UCI."""
    return played in (sent, _CASTLING_BY_ROOK.get(sent))


@cache
def _parse(uci: str) -> tuple[str, chess.Move]:
    """Only well-formed moves are cached, and all games then share one string for each."""
    if uci == "0000":
        raise Refused("A player cannot pass: the null move is not allowed", code="illegalMove.pass")
    if not _UCI.fullmatch(uci):
        raise Refused(
            "'{move}' is not a move in UCI notation, such as e2e4 or e7e8q",
            code="malformedMove",
            move=uci[:20],
        )
    return uci, chess.Move.from_uci(uci)


def _key(board: chess.Board) -> bytes:
    """What makes positions the same. Pawns are left out: no repetition spans a pawn move."""
    return _pack_key(
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        board.occupied_co[chess.WHITE],
        board.castling_rights,
        board.turn,
        board.has_legal_en_passant(),
    )


def _has_legal_move(board: chess.Board) -> bool:
    """Move generation is slow, and in most positions a glance at the pawns settles it."""
    ours = board.occupied_co[board.turn]
    king = chess.msb(board.kings & ours)
    free_pawns = board.pawns & ours & ~_LINES_THROUGH[king]
    steps = free_pawns << 8 if board.turn else free_pawns >> 8
    if steps & ~board.occupied and not board.attackers_mask(not board.turn, king):
        return True
    return any(board.generate_legal_moves())


class Position:
    """An immutable position. It keeps no move stack, only the keys that could still repeat."""

    __slots__ = ("_board", "_keys", "last_move", "ply")

    def __init__(
        self, board: chess.Board, earlier: tuple[bytes, ...] = (), ply: int = 0, last_move: str = ""
    ) -> None:
        self._board = board
        self._keys = (*earlier, _key(board))
        self.ply = ply
        self.last_move = last_move

    @staticmethod
    def at(start: Start) -> "Position":
        return START if start.variant is Variant.STANDARD else Position(start.board())

    @property
    def fen(self) -> str:
        return self._board.fen()

    def play(self, uci: str) -> "Position":
        """The position after a player's move, which is refused unless it is legal."""
        board = self._board
        uci, move = _parse(uci)
        if (
            uci in _CASTLING_BY_ROOK
            and board.kings & chess.BB_SQUARES[move.from_square]
            and not board.chess960
        ):
            uci, move = _parse(_CASTLING_BY_ROOK[uci])
        if board.is_pseudo_legal(move):
            position = self.after(uci)
            # As `was_into_check`, which takes three times as long.
            king = chess.msb(position._board.kings & position._board.occupied_co[board.turn])
            if not position._board.attackers_mask(not board.turn, king):
                return position
            raise Refused(
                "{move} is not legal: the king would be in check",
                code="illegalMove.check",
                move=uci,
            )
        if board.is_legal(chess.Move(move.from_square, move.to_square, chess.QUEEN)):
            raise Refused(
                "{move} must name the new piece, as in {move}q",
                code="illegalMove.promotion",
                move=uci,
            )
        raise Refused("{move} is not a legal move in this position", code="illegalMove", move=uci)

    def after(self, uci: str) -> "Position":
        """The position after a move, unchecked."""
        uci, move = _parse(uci)
        board = self._board.copy(stack=False)
        board.push(move)
        board.clear_stack()
        return Position(board, self._keys if board.halfmove_clock else (), self.ply + 1, uci)

    def ending(self) -> Ending | None:
        """How this position ends the game by itself, if it does."""
        board = self._board
        if not _has_legal_move(board):
            if board.is_check():
                return Ending(Status.MATE, BLACK if board.turn else WHITE)
            return Ending(Status.STALEMATE)
        if not board.pawns and board.is_insufficient_material():
            return Ending(Status.DRAW, reason="insufficientMaterial")
        if self._keys.count(self._keys[-1]) >= 3:
            return Ending(Status.DRAW, reason="repetition")
        if board.halfmove_clock >= 100:
            return Ending(Status.DRAW, reason="fiftyMoves")
        if self.ply >= LONGEST_GAME_PLIES:
            return Ending(Status.DRAW, reason="tooLong")
        return None

    def can_mate(self, color: Color) -> bool:
        """True unless it is proved otherwise. It searches, so no move that is played asks."""
        return _can_mate(self, color)

    def material(self, color: Color) -> int:
        """In pawns."""
        return sum(
            value * self._board.pieces_mask(piece, color is WHITE).bit_count()
            for piece, value in _PIECE_VALUES.items()
        )


@lru_cache(maxsize=256)
def _can_mate(position: Position, color: Color) -> bool:
    """Cached, since a draw offer or a claim may be sent again and again."""
    return not is_mate_ruled_out(position._board, color is WHITE)


START = Position(chess.Board())
