import random
from dataclasses import replace

import chess
import pytest

from arena.errors import Refused
from arena.game.events import Moved
from arena.game.game import Game
from clocks.color import BLACK, WHITE
from tests.unit.arena.game.table import FOOLS_MATE, START_MS, Table

READY_TO_CASTLE = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5"
READY_TO_PROMOTE = "a2a4 b7b5 a4b5 a7a6 b5a6 c8b7 a6b7 h7h6"


@pytest.mark.parametrize(
    ("color", "uci", "ply", "code"),
    [
        (WHITE, "e4e6", None, "illegalMove"),
        (WHITE, "d7d5", None, "illegalMove"),
        (WHITE, "e1h1", None, "illegalMove"),
        (WHITE, "d2d4q", None, "illegalMove"),
        (WHITE, "0000", None, "illegalMove"),
        (WHITE, "", None, "malformedMove"),
        (WHITE, "Nf3", None, "malformedMove"),
        (WHITE, "a1a1", None, "malformedMove"),
        (WHITE, "Q@e3", None, "malformedMove"),
        (WHITE, "d2d4\n", None, "malformedMove"),
        (BLACK, "d7d5", None, "notYourTurn"),
        (WHITE, "d2d4", 1, "wrongPly"),
        (WHITE, "e7e5", 2, "wrongPly"),
        (WHITE, "d2d4", 5, "wrongPly"),
        (WHITE, "d2d4", 0, "wrongPly"),
    ],
)
def test_a_bad_move_is_refused_and_changes_nothing(color, uci, ply, code):
    table = Table().play("e2e4 e7e5")
    before = table.game.fen
    with pytest.raises(Refused) as refused:
        table.do("move", color, uci, ply=ply)
    assert refused.value.code == code
    assert (table.game.fen, table.game.length) == (before, 3)


def test_a_move_into_check_is_told_so():
    with pytest.raises(Refused, match="king would be in check"):
        Table().play("e2e4 f7f5 d1h5 a7a6")


def test_a_promotion_must_name_its_piece():
    table = Table().play(READY_TO_PROMOTE)
    with pytest.raises(Refused, match="as in b7a8q"):
        table.play("b7a8")
    with pytest.raises(Refused):
        table.play("b7a8k")
    assert table.play("b7a8n").game.fen.startswith("Nn1qkbnr")


def test_castling_onto_the_rook_is_stored_in_standard_form():
    table = Table().play(READY_TO_CASTLE).play("e1h1 e8g8")
    assert table.game.moves[-2:] == ["e1g1", "e8g8"]
    assert table.do("move", WHITE, "e1h1", ply=7) == []


def test_a_rook_may_go_from_e1_to_h1():
    table = Table().play("e2e4 a7a6 g1f3 a6a5 f1c4 a5a4 e1e2 b7b6 h1e1 b6b5 e1h1")
    assert table.game.moves[-1] == "e1h1"


def test_a_resent_move_is_applied_once_even_after_the_end():
    table = Table().play(FOOLS_MATE)
    assert table.do("move", WHITE, "f2f3", ply=1) == []
    assert table.do("move", BLACK, "d8h4", ply=4) == []
    with pytest.raises(Refused, match="over"):
        table.do("move", WHITE, "a2a3", ply=5)


def test_a_move_that_lost_the_race_to_the_log_leaves_no_trace():
    game = Table().game
    game.move(WHITE, "e2e4", START_MS)
    game.apply(Moved("d2d4", 180_000, 3_000, START_MS))
    assert game.fen.startswith("rnbqkbnr/pppppppp/8/8/3P4/")


def test_a_replay_takes_recorded_clocks_as_they_are():
    log = Table().play("e2e4 e7e5 g1f3").log
    log[-1] = replace(log[-1], clock_ms=7)
    assert Game.replay(log).remaining_ms(WHITE, START_MS) == 7


def test_events_after_the_end_are_counted_and_ignored():
    table = Table().play(FOOLS_MATE)
    table.game.apply(Moved("a2a3", 1, 1, START_MS))
    assert (table.game.length, table.game.ply) == (7, 4)


def test_a_move_stamped_before_the_last_event_gains_no_time():
    table = Table().play("e2e4 e7e5", think_ms=1_000)
    (moved,) = table.wait(-40).do("move", WHITE, "g1f3")
    assert (moved.clock_ms, moved.at_ms) == (182_000, START_MS + 2_000)


@pytest.mark.parametrize("seed", range(25))
def test_random_games_agree_with_python_chess_and_with_their_replay(seed):
    lots, table, board = random.Random(seed), Table(), chess.Board()
    while not table.game.ended:
        legal = list(board.legal_moves)
        for move in set(board.pseudo_legal_moves) - set(legal):
            with pytest.raises(Refused):
                table.play(move.uci())
        board.push(lots.choice(legal))
        table.play(board.peek().uci(), think_ms=lots.randrange(2_000))
        is_over = board.is_game_over() or board.is_repetition(3) or board.halfmove_clock >= 100
        assert bool(table.game.ended) == (is_over or board.ply() == 600)
    replayed = Game.replay(table.log)
    assert replayed.fen == table.game.fen == board.fen()
    assert (replayed.result(), replayed.clocks_ms) == (table.game.result(), table.game.clocks_ms)
