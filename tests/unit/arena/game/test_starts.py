"""Games that do not start from the usual position, or on equal clocks."""

import io
from random import Random

import chess
import chess.pgn
import pytest

from app.engine.log import codec
from arena.errors import Refused
from arena.game.events import Player, Status
from arena.game.fen import read_fen, require_playable
from arena.game.game import Game
from arena.game.start import Setup, Start
from arena.pgn.read import read_games
from arena.pgn.write import san_moves, write_pgn
from clocks.color import BLACK, WHITE
from clocks.handicap import handicapped
from clocks.time_control import ARMAGEDDON, TimeControl
from tests.unit.arena.game.table import BLITZ, Table, quiet_moves

AFTER_E4 = Start.of(chess.Board("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 70"))


@pytest.mark.parametrize(("side", "san", "ends"), [(max, "O-O", "gf"), (min, "O-O-O", "cd")])
def test_both_players_castle_in_all_960_starts(side, san, ends):
    seen = set()
    for number in range(960):
        board = chess.Board.from_chess960_pos(number)
        king, rook = board.king(chess.WHITE), side(board.pieces(chess.ROOK, chess.WHITE))
        king_to, rook_to = (chess.parse_square(f"{file}1") for file in ends)
        for file in range(min(king, rook, king_to, rook_to), max(king, rook, king_to, rook_to) + 1):
            if file not in (king, rook):
                board.remove_piece_at(file), board.remove_piece_at(56 + file)
        board.castling_rights &= board.rooks
        table = Table(start=Start.of(board))
        moves = [chess.Move(rank + king, rank + rook).uci() for rank in (0, 56)]
        table.play(moves)
        assert table.do("move", BLACK, moves[1], ply=2) == []
        replayed = Game.replay(codec.decode(codec.encode(event)) for event in table.log)
        assert (replayed.moves, san_moves(replayed)) == (moves, [san, san])
        after = chess.Board(replayed.fen, chess960=True)
        assert [str(after.piece_at(r + s)) for r in (0, 56) for s in (king_to, rook_to)] == [
            *"KRkr"
        ]
        seen.add((king == king_to, (king, rook) == (rook_to, king_to)))
    assert seen == {(False, False), (True, False), (False, True)}, "it stays put, and it swaps"


def test_in_chess960_a_step_of_the_king_is_not_castling():
    start = Start.of(chess.Board("5k1r/pppppppp/8/8/8/8/PPPPPPPP/5K1R w Kk - 0 1", chess960=True))
    assert san_moves(Table(start=start).play("f1g1 f8h8").game) == ["Kg1", "O-O"]


def test_every_chess960_start_can_be_drawn():
    rng = Random(1)
    assert len({Setup(chess960=True).draw(rng).fen for _ in range(9_000)}) == 960


def test_when_black_is_first_everything_counts_from_the_start_of_play():
    absent = Table(start=AFTER_E4).wait(20_000)
    absent.do("time_out")
    assert absent.ending == (Status.NO_START, WHITE, None)

    table = Table(start=AFTER_E4)
    with pytest.raises(Refused, match="not your turn"):
        table.do("move", WHITE, "d2d4")
    table.play("e7e5", think_ms=5_000, ply=1)
    assert table.do("move", BLACK, "e7e5", ply=1) == []
    assert (table.game.has_moved(BLACK), table.game.has_moved(WHITE)) == (True, False)
    table.do("berserk", BLACK)
    table.play("g1f3 b8c6 f1b5", think_ms=5_000)
    assert table.game.clocks_ms == [90_000, 180_000, 85_000, 177_000]


def test_armageddon_counts_sixty_moves_from_the_start_of_play():
    mirrored = [f"{m[0]}{9 - int(m[1])}{m[2]}{9 - int(m[3])}" for m in quiet_moves(122)]
    start = Start.of(chess.Board(chess.STARTING_FEN.replace(" w ", " b ")[:-1] + "70"))
    clocks_ms = Table(ARMAGEDDON, start=start).play(mirrored).game.clocks_ms
    assert clocks_ms[118:] == [240_000, 300_000, 243_000, 303_000]


def test_at_odds_each_side_has_its_own_clock_and_a_draw_is_a_draw():
    table = Table(TimeControl.at_odds(TimeControl(60_000, 1_000), BLITZ))
    with pytest.raises(Refused, match="berserk"):
        table.do("berserk", WHITE)
    table.play("e2e4 e7e5 g1f3 b8c6", think_ms=3_000)
    assert table.game.clocks_ms == [60_000, 180_000, 58_000, 179_000]
    table.do("draw", WHITE), table.do("draw", BLACK)
    assert (table.game.status, table.game.winner) == (Status.DRAW, None)


@pytest.mark.parametrize(("gap", "percent"), [(0, 100), (99, 100), (100, 90), (399, 70), (950, 20)])
def test_a_handicap_takes_a_tenth_for_each_hundred_points(gap, percent):
    short = TimeControl(1_800 * percent, 20 * percent)
    for strong, ratings in ((WHITE, (1500 + gap, 1500)), (BLACK, (1500, 1500 + gap))):
        control = handicapped(BLITZ, *ratings)
        assert (control.of(strong), control.of(strong.other)) == (short, BLITZ)
        assert control.speed is BLITZ.speed


def test_a_usual_game_stores_nothing_of_its_start_or_of_odds():
    entry = codec.encode(created := Table().log[0])
    assert "start" not in entry and "odds" not in entry
    assert codec.decode(entry) == created


def test_pgn_has_the_start_the_odds_tenths_and_short_lines():
    bots = {"white": Player("ana", 1800, bot=True), "black": Player("ben", 1700, bot=True)}
    table = Table(TimeControl.at_odds(TimeControl(60_000), BLITZ), start=AFTER_E4, **bots)
    table.do("evaluate", BLACK, cp=-35)
    assert table.do("evaluate", BLACK, cp=1) == table.do("evaluate", WHITE, cp=1) == []
    table.play("e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1", think_ms=1_250).do("resign", BLACK)
    pgn = write_pgn(table.game, event="Night", site="?", evaluations=table.game.evaluations)
    read = chess.pgn.read_game(io.StringIO(pgn))
    tags = {"Variant": "From Position", "SetUp": "1", "FEN": AFTER_E4.fen}
    tags |= {"WhiteTimeControl": "60+0", "BlackTimeControl": "180+2"}
    assert not read.errors and tags.items() <= dict(read.headers).items()
    assert read.end().board().fen() == table.game.fen
    assert [node.clock() for node in read.mainline()][:4] == [180, 60, 180.7, 58.7]
    assert read.next().eval().white().score() == -35
    lines = pgn.split("\n\n")[1].splitlines()
    assert lines[0].startswith("70... e5 {") and len(lines) > 1 and max(map(len, lines)) < 80
    assert read_games(pgn)[0].result.plies == 8


@pytest.mark.parametrize(
    ("fen", "case"),
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "notFen"),
        ("4k3/9/8/8/8/8/P7/4K3 w", "notFen"),
        ("8/8/8/8/8/8/P7/4K3 w", "kings"),
        ("4k3/8/8/8/8/QQ6/PPPPPPPP/4K3 w", "crowded"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "pawnOnEdge"),
        ("4k3/8/8/8/8/8/P7/4K3 w K", "castling"),
        ("4k3/8/8/8/8/8/P7/4K3 w - e6", "passant"),
        ("4k3/4R3/8/8/8/8/8/4K3 w", "wrongTurn"),
        ("4k3/2N3N1/8/8/8/8/8/4K3 b", "check"),
        ("R3k3/8/4K3/8/8/8/8/8 b", "mate"),
        ("k7/2Q5/8/8/8/8/8/4K3 b", "stalemate"),
        ("4k3/8/8/8/8/8/P7/4K3 w - - 100 90", "fiftyMoves"),
        ("4k3/8/8/8/8/8/B7/4K3 w", "dead"),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", "dead"),
    ],
)
def test_an_illegal_or_finished_position_is_refused_with_its_cause(fen, case):
    with pytest.raises(Refused) as refusal:
        require_playable("fen", read_fen("fen", fen, chess960=False))
    assert (refusal.value.code, refusal.value.case) == ("badPosition", case)
