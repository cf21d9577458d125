import chess
import pytest

from arena.errors import Refused
from arena.game.events import Status
from arena.game.position import Position
from clocks.color import BLACK, WHITE
from clocks.time_control import ARMAGEDDON, TimeControl
from tests.unit.arena.game.table import (
    FOOLS_MATE,
    KING_AGAINST_ROOK,
    KNIGHTS_OUT_AND_BACK,
    STALEMATE,
    Table,
    quiet_moves,
)

OPENING = "e2e4 e7e5"


def test_mate_wins_and_earns_no_increment():
    table = Table().play(FOOLS_MATE, think_ms=1_000)
    assert table.ending == (Status.MATE, BLACK, None)
    assert (table.wait(9_000).left(WHITE), table.left(BLACK)) == (181_000, 179_000)
    assert table.game.deadline_ms is None


def test_stalemate_is_a_draw():
    assert Table().play(STALEMATE).ending == (Status.STALEMATE, None, None)


@pytest.mark.parametrize(
    "fen", ["k7/1pK5/8/8/8/8/5B2/7B b - - 0 1", "8/8/1K6/8/kp5R/8/BP6/8 b - - 0 1"]
)
def test_a_pinned_pawn_does_not_save_a_side_from_stalemate(fen):
    assert Position(chess.Board(fen)).ending().status is Status.STALEMATE


def test_bare_kings_are_a_draw():
    table = Table().play(KING_AGAINST_ROOK).play("g8f7")
    assert table.ending == (Status.DRAW, None, "insufficientMaterial")


def test_the_third_occurrence_of_a_position_draws_and_not_the_move_before():
    table = Table().play(KNIGHTS_OUT_AND_BACK).play("g1f3 g8f6 f3g1")
    assert table.ending is None
    assert table.play("f6g8").ending == (Status.DRAW, None, "repetition")


@pytest.mark.parametrize(
    ("opening", "shuffle"),
    [
        ("g1f3 g8f6", "h1g1 h8g8 g1h1 g8h8"),
        ("e2e4 a7a6 e4e5 d7d5", KNIGHTS_OUT_AND_BACK),
    ],
    ids=["castling", "en passant"],
)
def test_a_position_that_had_more_rights_is_not_the_same(opening, shuffle):
    table = Table().play(opening).play(shuffle).play(shuffle)
    assert table.ending is None


def test_fifty_moves_draw_on_the_hundredth_ply_unless_it_mates():
    position = Position(chess.Board("7k/8/6K1/8/8/8/8/R7 b - - 98 80")).play("h8g8")
    assert position.ending() is None
    assert position.play("a1a2").ending().reason == "fiftyMoves"
    assert position.play("a1a8").ending().status is Status.MATE


def test_a_game_stops_at_600_plies():
    assert Position(chess.Board(), ply=598).play("e2e4").ending() is None
    assert Position(chess.Board(), ply=599).play("e2e4").ending().reason == "tooLong"


def test_resigning_works_from_the_start_and_only_once():
    table = Table()
    table.do("resign", BLACK)
    assert table.ending == (Status.RESIGN, WHITE, None)
    assert table.do("resign", BLACK) == []
    with pytest.raises(Refused, match="over"):
        table.do("resign", WHITE)


@pytest.mark.parametrize(("moves", "winner"), [("", BLACK), ("e2e4", WHITE)])
def test_a_lapsed_countdown_loses(moves, winner):
    table = Table().play(moves, think_ms=3_000)
    assert table.wait(19_999).do("time_out") == []
    table.wait(1).do("time_out", ping_ms=500)
    assert table.ending == (Status.NO_START, winner, None)


def test_a_late_first_move_is_not_played():
    table = Table().play("e2e4", think_ms=20_000)
    assert (table.game.status, table.game.moves) == (Status.NO_START, [])


def test_the_flag_falls_at_the_deadline_for_a_player_with_no_measured_lag():
    table = Table().play(OPENING)
    assert table.game.deadline_ms == table.now_ms + 180_000
    assert table.wait(179_999).do("time_out") == []
    table.wait(1).do("time_out")
    assert (table.ending, table.left(WHITE)) == ((Status.OUT_OF_TIME, BLACK, None), 0)
    assert table.do("time_out") == []


def test_a_lagging_players_move_may_arrive_just_after_zero():
    table = Table().play(OPENING).wait(180_100)
    assert table.do("time_out", ping_ms=200) == []
    assert table.play("g1f3", lag_ms=150, ping_ms=200).left(WHITE) == 2_050


def test_a_late_mate_loses():
    table = Table().play("f2f3 e7e5 g2g4").play("d8h4", think_ms=180_000)
    assert (table.ending, table.game.ply) == ((Status.OUT_OF_TIME, WHITE, None), 3)


def test_a_flag_against_a_bare_king_is_a_draw():
    table = Table().play(KING_AGAINST_ROOK).play("g8h8").wait(10**6)
    table.do("time_out")
    assert table.ending == (Status.OUT_OF_TIME, None, "insufficientMaterial")


@pytest.mark.parametrize("offerer", [BLACK, WHITE])
def test_a_flag_loses_whoever_has_offered_a_draw(offerer):
    table = Table().play(OPENING)
    table.do("draw", offerer)
    table.wait(180_000).do("time_out")
    assert (table.game.status, table.game.winner) == (Status.OUT_OF_TIME, BLACK)


@pytest.mark.parametrize(
    "fen", ["8/2k5/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/4K3/8 b", "7k/6Q1/8/8/8/8/8/K7 b"]
)
def test_neither_a_flag_nor_an_absence_loses_where_no_mate_is_left(fen, monkeypatch):
    flagged, left = (Table().play(OPENING).play("g1f3") for _ in range(2))
    monkeypatch.setattr(type(left.game), "_position", Position(chess.Board(fen), ply=3))
    flagged.wait(10**6).do("time_out")
    left.do("claim", WHITE, absent_ms=40_000)
    assert flagged.ending == (Status.OUT_OF_TIME, None, "insufficientMaterial")
    assert left.ending == (Status.TIMEOUT, None, "insufficientMaterial")


def test_offering_back_accepts_a_draw():
    table = Table().play(OPENING)
    table.do("draw", WHITE)
    assert table.do("draw", WHITE) == []
    table.play("g1f3").do("draw", BLACK)
    assert table.ending == (Status.DRAW, None, "agreement")
    assert table.do("draw", BLACK) == []


def test_a_draw_cannot_be_offered_before_both_have_moved():
    with pytest.raises(Refused, match="both sides"):
        Table().play("e2e4").do("draw", WHITE)


def test_only_the_opponent_declines_an_offer():
    table = Table().play(OPENING)
    table.do("draw", WHITE)
    assert table.do("decline_draw", WHITE) == []
    table.do("decline_draw", BLACK)
    assert table.game.draw_offer is None


def test_a_move_declines_an_offer_and_the_next_needs_21_plies():
    moves = quiet_moves(23)
    table = Table().play(moves[:2])
    table.do("draw", BLACK)
    assert table.play(moves[2]).game.draw_offer is None
    with pytest.raises(Refused, match="offered a draw"):
        table.play(moves[3:22]).do("draw", BLACK)
    table.play(moves[22]).do("draw", BLACK)
    assert table.game.draw_offer is BLACK


def test_a_player_who_cannot_lose_has_a_draw_for_the_asking():
    table = Table().play(KING_AGAINST_ROOK)
    table.do("draw", WHITE)
    assert table.ending == (Status.INSUFFICIENT_MATERIAL_CLAIM, None, None)


def test_only_an_abortable_game_is_aborted_and_only_before_both_have_moved():
    with pytest.raises(Refused, match="cannot be aborted"):
        Table().do("abort", WHITE)
    with pytest.raises(Refused, match="too late"):
        Table(abortable=True).play(OPENING).do("abort", WHITE)
    table = Table(abortable=True).play("e2e4")
    table.do("abort", WHITE)
    assert table.ending == (Status.ABORTED, None, None)


def test_a_lapsed_countdown_aborts_an_abortable_game():
    table = Table(abortable=True).wait(20_000)
    table.do("time_out")
    assert table.game.status is Status.ABORTED


@pytest.mark.parametrize(("draw", "winner"), [(False, BLACK), (True, None)])
def test_a_game_is_claimed_on_the_absent_players_turn_after_the_wait(draw, winner):
    table = Table().play(OPENING)
    with pytest.raises(Refused, match="opponent's turn"):
        table.do("claim", WHITE, absent_ms=40_000)
    with pytest.raises(Refused, match="40 seconds"):
        table.do("claim", BLACK, absent_ms=39_999)
    table.do("claim", BLACK, absent_ms=40_000, draw=draw)
    assert table.ending == (Status.TIMEOUT, winner, None)


def test_the_wait_is_a_third_for_a_player_far_behind():
    game = Table(TimeControl(600_000)).play(KING_AGAINST_ROOK).game
    assert (game.claim_wait_ms(WHITE), game.claim_wait_ms(BLACK)) == (80_000, 26_666)


def test_a_bare_king_claims_only_a_draw():
    table = Table().play(KING_AGAINST_ROOK).play("g8h8")
    table.do("claim", BLACK, absent_ms=40_000)
    assert (table.game.status, table.game.winner) == (Status.TIMEOUT, None)


@pytest.mark.parametrize("winner", [WHITE, BLACK, None])
def test_the_arbiter_rules_any_result(winner):
    table = Table().play(OPENING)
    table.do("adjudicate", winner)
    assert (table.game.result().status, table.game.result().winner) == (Status.RULING, winner)


@pytest.mark.parametrize(
    "moves",
    [f"{KNIGHTS_OUT_AND_BACK} {KNIGHTS_OUT_AND_BACK}", STALEMATE, f"{KING_AGAINST_ROOK} g8h8"],
)
def test_every_drawn_armageddon_is_blacks_win(moves):
    table = Table(ARMAGEDDON).play(moves)
    table.wait(300_000).do("time_out")
    assert (table.game.ended.winner, table.game.result().winner) == (None, BLACK)


def test_nobody_wins_a_cancelled_armageddon():
    table = Table(ARMAGEDDON).play(OPENING)
    table.do("cancel")
    assert (table.game.status, table.game.winner) == (Status.ABORTED, None)
