"""What a position is worth at a glance, in centipawns, to the side that is to move."""

import chess

VALUES_CP = (0, 100, 310, 330, 500, 900, 0)

_CENTRE = chess.BB_CENTER
_RIM = chess.BB_FILE_A | chess.BB_FILE_H | chess.BB_RANK_1 | chess.BB_RANK_8
_MIDDLE = chess.BB_ALL & ~(
    _RIM | chess.BB_FILE_B | chess.BB_FILE_G | chess.BB_RANK_2 | chess.BB_RANK_7
)
_SHELTER = chess.BB_BACKRANKS & (chess.BB_FILE_B | chess.BB_FILE_C | chess.BB_FILE_G)
#: For Black, then White: the fifth, sixth and seventh ranks.
_ADVANCED = (
    (chess.BB_RANK_4, chess.BB_RANK_3, chess.BB_RANK_2),
    (chess.BB_RANK_5, chess.BB_RANK_6, chess.BB_RANK_7),
)
_PIECES_IN_AN_ENDING = 6
_WINNING_CP = 350


def evaluate(board: chess.Board) -> int:
    is_ending = (board.occupied & ~board.pawns).bit_count() <= _PIECES_IN_AN_ENDING
    lead = _side(board, board.turn, is_ending) - _side(board, not board.turn, is_ending)
    if is_ending and abs(lead) > _WINNING_CP:
        lead += _net(board, not board.turn) if lead > 0 else -_net(board, board.turn)
    return lead


def _side(board: chess.Board, color: chess.Color, is_ending: bool) -> int:
    own = board.occupied_co[color]
    pawns, king = board.pawns & own, board.kings & own
    minors = (board.knights | board.bishops) & own
    fifth, sixth, seventh = _ADVANCED[color]
    advance = (
        (pawns & fifth).bit_count()
        + 3 * (pawns & sixth).bit_count()
        + 7 * (pawns & seventh).bit_count()
    )
    return (
        VALUES_CP[chess.PAWN] * pawns.bit_count()
        + VALUES_CP[chess.KNIGHT] * (board.knights & own).bit_count()
        + VALUES_CP[chess.BISHOP] * (board.bishops & own).bit_count()
        + VALUES_CP[chess.ROOK] * (board.rooks & own).bit_count()
        + VALUES_CP[chess.QUEEN] * (board.queens & own).bit_count()
        + 30 * (pawns & _CENTRE).bit_count()
        + 12 * (minors & _MIDDLE).bit_count()
        - 20 * (minors & _RIM).bit_count()
        + (15 if is_ending else 5) * advance
        + 35 * bool(king & (_MIDDLE if is_ending else _SHELTER))
    )


def _net(board: chess.Board, loser: chess.Color) -> int:
    """A mate is too deep to see, so reward what leads to it: a cornered king, and ours close."""
    hunted, hunter = (chess.lsb(board.kings & board.occupied_co[c]) for c in (loser, not loser))
    off_centre = abs(2 * chess.square_file(hunted) - 7) + abs(2 * chess.square_rank(hunted) - 7)
    return 10 * off_centre + 12 * (14 - chess.square_manhattan_distance(hunted, hunter))
