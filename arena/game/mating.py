"""Cheap proofs that a side can never give mate, however badly the other plays.

Every doubt is settled in favour of the mate, so a position that can be won is never called drawn.
"""

from dataclasses import dataclass

import chess
from chess import BB_ALL, BB_FILE_A, BB_FILE_H, BB_SQUARES, Bitboard, scan_forward

#: A line this long is not forced. Most positions show one at the first try, which ends the search.
LONGEST_LINE_PLIES = 16
MOST_POSITIONS = 100


def is_mate_ruled_out(board: chess.Board, winner: chess.Color) -> bool:
    """Whether every line soon ends the game, or leaves `winner` too little or locked out."""
    board = board.copy(stack=False)
    tried = 0

    def holds(plies_left: int) -> bool:
        nonlocal tried
        tried += 1
        if board.is_checkmate():
            return board.turn == winner
        if board.has_insufficient_material(winner) or _is_locked_out(board, winner):
            return True
        for move in board.generate_legal_moves():
            if not plies_left or tried >= MOST_POSITIONS:
                return False
            board.push(move)
            if not holds(plies_left - 1):
                return False
            board.pop()
        return True

    return holds(LONGEST_LINE_PLIES)


@dataclass(slots=True)
class _Range:
    """All that one side could ever do, so long as nobody takes a pawn or is taken by one."""

    pawns: Bitboard
    pawn_attacks: Bitboard
    #: Attacked by pawns that can never move, and so closed to the other king for good.
    guarded: Bitboard
    king: Bitboard = 0
    pieces: Bitboard = 0
    piece_attacks: Bitboard = 0


def _is_locked_out(board: chess.Board, winner: chess.Color) -> bool:
    """Whether the pawns can never be cleared, and no mate can be built between them."""
    walls = _fixed_pawns(board)
    if not walls or board.has_legal_en_passant():
        return False
    ours, theirs = _pawn_range(board, winner, walls), _pawn_range(board, not winner, walls)
    if ours is None or theirs is None:
        return False
    sides = ((winner, ours, theirs), (not winner, theirs, ours))
    for color, own, other in sides:
        _add_pieces(board, color, own, walls, other.guarded)
    for _, own, other in sides:
        takes = own.pawn_attacks | own.piece_attacks | (_around(own.king) & ~other.guarded)
        if takes & other.pawns or own.pawn_attacks & other.pieces:
            return False
    # A fixed pawn's check cannot be given again, and the one on the board now is not mate.
    checks = ours.piece_attacks | (ours.pawn_attacks & ~ours.guarded)
    covered = walls | ours.pawn_attacks | ours.piece_attacks | _around(ours.king)
    blockers = (board.occupied_co[not winner] & ~board.kings & ~walls).bit_count()
    for square in scan_forward(checks & theirs.king):
        flights = chess.BB_KING_ATTACKS[square] & ~covered
        if flights.bit_count() <= blockers and not flights & ~(theirs.pieces | theirs.pawns):
            return False
    return True


def _fixed_pawns(board: chess.Board) -> Bitboard:
    """Those that stand head to head, and those queued behind them."""
    white, black = (board.pawns & board.occupied_co[color] for color in (chess.WHITE, chess.BLACK))
    fixed = (white & black >> 8) | (black & white << 8)
    while queued := ((white & fixed >> 8) | (black & fixed << 8)) & ~fixed:
        fixed |= queued
    return fixed


def _pawn_range(board: chess.Board, color: chess.Color, walls: Bitboard) -> _Range | None:
    """None if a pawn has the way clear to promote."""
    reach = board.pawns & board.occupied_co[color]
    stops = walls | (board.pawns & ~reach)
    while steps := _ahead(reach & ~walls, color) & ~stops & ~reach:
        reach |= steps
    if reach & chess.BB_BACKRANKS:
        return None
    return _Range(reach, _beside(_ahead(reach, color)), _beside(_ahead(reach & walls, color)))


def _add_pieces(
    board: chess.Board, color: chess.Color, side: _Range, walls: Bitboard, guarded: Bitboard
) -> None:
    """Only fixed pawns are in a piece's way: anything else may step aside."""
    for square in scan_forward(board.occupied_co[color] & ~board.pawns):
        reach = BB_SQUARES[square]
        step = _STEPS[board.piece_type_at(square) or chess.KING]
        is_king = bool(reach & board.kings)
        closed = walls | guarded if is_king else walls
        while steps := step(reach) & ~closed & ~reach:
            reach |= steps
        if is_king:
            side.king = reach
        else:
            side.pieces |= reach
            side.piece_attacks |= step(reach)


def _ahead(squares: Bitboard, color: chess.Color) -> Bitboard:
    return (squares << 8) & BB_ALL if color else squares >> 8


def _beside(squares: Bitboard) -> Bitboard:
    return (squares & ~BB_FILE_H) << 1 | (squares & ~BB_FILE_A) >> 1


def _along(squares: Bitboard) -> Bitboard:
    return (squares << 8) & BB_ALL | squares >> 8


def _diagonal(squares: Bitboard) -> Bitboard:
    return _beside(_along(squares))


def _straight(squares: Bitboard) -> Bitboard:
    return _beside(squares) | _along(squares)


def _around(squares: Bitboard) -> Bitboard:
    return _straight(squares) | _diagonal(squares)


def _leaps(squares: Bitboard) -> Bitboard:
    reached = 0
    for square in scan_forward(squares):
        reached |= chess.BB_KNIGHT_ATTACKS[square]
    return reached


_STEPS = {
    chess.KNIGHT: _leaps,
    chess.BISHOP: _diagonal,
    chess.ROOK: _straight,
    chess.QUEEN: _around,
    chess.KING: _around,
}
