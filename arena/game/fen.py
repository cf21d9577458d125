"""A start that somebody gives, checked: it must be legal, with a game left to play."""

import re

import chess

from arena.errors import bad
from arena.game.events import Status
from arena.game.mating import is_mate_ruled_out
from arena.game.position import Position

_FEN = re.compile(
    r"(?P<pieces>\w+(?:/\w+){7}) (?P<turn>[wbWB])(?: (?P<castling>-|[KQA-Hkqa-h]{1,4}))?"
    r"(?: (?P<passant>-|[a-h][1-8]))?(?: (?P<quiet>\d{1,4})(?: (?P<move>\d{1,3}))?)?"
)
_KINGS = chess.STATUS_EMPTY_BOARD | chess.STATUS_MISSING_KING | chess.STATUS_TOO_MANY_KINGS


def read_fen(field: str, text: str, *, chess960: bool) -> chess.Board:
    """The fields after the side to move may be left out, and a link's underscores stay in."""
    plain = " ".join(re.sub("[–—−]", "-", text).replace("_", " ").split()).strip("\"'")
    if found := _FEN.fullmatch(plain):
        pieces, turn, castling, passant, quiet, move = found.groups()
        fen = f"{pieces} {turn.lower()} {castling or '-'} {passant or '-'} {quiet or 0} {move or 1}"
        try:
            return chess.Board(fen, chess960=chess960)
        except ValueError:
            pass
    raise bad(
        field,
        "'{text}' is not a FEN: eight ranks of eight squares, then w or b for the side to move",
        code="badPosition.notFen",
        text=plain[:100],
    )


def require_playable(field: str, board: chess.Board) -> None:
    _require_legal(field, board.status())
    ending = Position(board).ending()
    if ending and ending.status is Status.MATE:
        raise bad(field, "the game is already over: it is checkmate", code="badPosition.mate")
    if ending and ending.status is Status.STALEMATE:
        raise bad(field, "the game is already over: it is stalemate", code="badPosition.stalemate")
    if ending and ending.reason == "fiftyMoves":
        raise bad(
            field, "the game is already drawn by the fifty-move rule", code="badPosition.fiftyMoves"
        )
    if ending or all(is_mate_ruled_out(board, color) for color in chess.COLORS):
        raise bad(
            field, "the game is already drawn: neither side can give mate", code="badPosition.dead"
        )


def _require_legal(field: str, faults: chess.Status) -> None:
    if faults & _KINGS:
        raise bad(field, "each side must have exactly one king", code="badPosition.kings")
    if faults & chess.STATUS_TOO_MUCH_MATERIAL:
        raise bad(
            field,
            "a side has more pieces than promotions could give it",
            code="badPosition.crowded",
        )
    if faults & chess.STATUS_PAWNS_ON_BACKRANK:
        raise bad(field, "a pawn stands on the first or last rank", code="badPosition.pawnOnEdge")
    if faults & chess.STATUS_INVALID_CASTLING_RIGHTS:
        raise bad(
            field,
            "the castling rights do not fit the kings and rooks. If it is Chess960, choose that"
            " variant",
            code="badPosition.castling",
        )
    if faults & chess.STATUS_INVALID_EP_SQUARE:
        raise bad(
            field, "no pawn has just passed the en passant square", code="badPosition.passant"
        )
    if faults & chess.STATUS_OPPOSITE_CHECK:
        raise bad(field, "the side that is not to move is in check", code="badPosition.wrongTurn")
    if faults:
        raise bad(field, "no legal move could have given this check", code="badPosition.check")
