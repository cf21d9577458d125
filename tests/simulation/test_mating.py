from random import Random

import chess
import pytest

from arena.game import mating
from arena.game.mating import is_mate_ruled_out


@pytest.mark.parametrize(
    "fen",
    [
        "8/2k5/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3/8 b",
        "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w",
        "4k3/p7/8/p2p2p1/P2P2P1/8/6P1/4K3 b",
        "2b1k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/2B1K3 w",
        "7k/6Q1/8/8/8/8/8/K7 b",
    ],
    ids=["chain", "gaps", "spare moves", "bishops", "queen must be taken"],
)
def test_a_dead_position_is_proved_so(fen):
    assert is_mate_ruled_out(chess.Board(fen), chess.WHITE)


def test_a_side_whose_only_move_mates_cannot_be_mated():
    board = chess.Board("7r/2PR4/6pk/6q1/5P1K/r7/8/8 w")
    assert [is_mate_ruled_out(board, color) for color in (chess.BLACK, chess.WHITE)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    "fen",
    [
        chess.STARTING_FEN,
        "8/2k5/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3/7R b",
        "8/2k5/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3/7N b",
        "8/2k5/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3/8 w - a6",
        "K7/2k5/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/8 b",
        "4k3/8/8/p2p4/P2P4/8/8/4K3 w",
        "7k/7p/8/8/8/8/8/KN6 b",
    ],
    ids=["start", "rook", "knight", "en passant", "king behind", "open wing", "smothered"],
)
def test_any_way_through_keeps_the_win(fen):
    assert not is_mate_ruled_out(chess.Board(fen), chess.WHITE)


def nearly_locked(rng):
    board = chess.Board(None)
    rank = rng.randrange(1, 6)
    for file in range(8):
        rank = rng.choice([r for r in (rank - 1, rank + 1) if 1 <= r <= 5])
        if rng.random() < 0.85:
            board.set_piece_at(chess.square(file, rank), chess.Piece.from_symbol("P"))
            above = min(rank + rng.choices([1, 2, 3], [20, 1, 1])[0], 6)
            board.set_piece_at(chess.square(file, above), chess.Piece.from_symbol("p"))
    return scattered(board, rng.choices("BbBbBbNnRrPp", k=rng.randrange(4)), chess.SQUARES, rng)


def cornered(rng):
    corner = [chess.square(file, rank) for file in range(4) for rank in range(4)]
    return scattered(chess.Board(None), rng.choices("QRBNPqrbnp", k=rng.randint(1, 3)), corner, rng)


def scattered(board, symbols, squares, rng):
    free = [square for square in squares if not board.piece_at(square)]
    for symbol, square in zip([*symbols, *"Kk"], rng.sample(free, len(symbols) + 2), strict=True):
        board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    board.turn = rng.random() < 0.5
    return board


def proved(make, count, seed):
    rng = Random(seed)
    while count:
        board, winner = make(rng), rng.random() < 0.5
        is_open = board.is_valid() and not board.has_insufficient_material(winner)
        if is_open and any(board.legal_moves) and is_mate_ruled_out(board, winner):
            count -= 1
            yield board, winner


def finds_mate(start, winner, positions):
    """Breadth first, with none of the proofs."""
    queue, seen = [start], set()
    for board in queue:
        if board.turn != winner and board.is_checkmate():
            return True
        for move in board.legal_moves if len(queue) < positions else ():
            (after := board.copy(stack=False)).push(move)
            if (key := after._transposition_key()) not in seen:
                seen.add(key)
                queue.append(after)
    return False


@pytest.mark.parametrize("make", [nearly_locked, cornered])
def test_no_search_finds_a_mate_that_was_ruled_out(make):
    for board, winner in proved(make, 25, seed=1):
        assert not finds_mate(board, winner, 1_000), board.fen()


def test_no_play_frees_a_pawn_or_mates_once_a_side_is_locked_out():
    rng = Random(2)
    for board, winner in proved(nearly_locked, 60, seed=2):
        fen, pawns = board.fen(), board.pawns.bit_count()
        is_locked = mating._is_locked_out(board, winner)
        while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
            board.push(rng.choice([move for move in moves if board.is_zeroing(move)] or moves))
        assert not is_locked or board.pawns.bit_count() == pawns, fen
        assert not (board.is_checkmate() and board.turn != winner), fen


def test_no_position_of_a_game_that_ended_in_mate_is_ruled_out():
    rng, mates = Random(3), 0
    while mates < 8:
        board = chess.Board()
        while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        if board.is_checkmate():
            mates, winner = mates + 1, not board.turn
            while board.move_stack:
                assert not is_mate_ruled_out(board, winner), board.fen()
                board.pop()


def test_the_search_looks_at_few_positions(monkeypatch):
    looked, rng = [], Random(4)
    monkeypatch.setattr(mating, "_is_locked_out", lambda *_: looked.append(1))
    for board in (chess.Board(), *(cornered(rng) for _ in range(100))):
        looked.clear()
        is_mate_ruled_out(board, chess.WHITE)
        assert len(looked) <= mating.MOST_POSITIONS
