import io

import chess.pgn
import pytest

from arena.game.events import Player
from arena.pgn.read import read_games
from arena.pgn.write import san_moves, write_pgn
from clocks.color import BLACK, WHITE
from clocks.time_control import ARMAGEDDON
from tests.unit.arena.game.table import FOOLS_MATE, STALEMATE, Table


def pgn_of(table, **options):
    return write_pgn(table.game, **{"event": "Friday", "site": "Club", **options})


def parsed(pgn):
    game = chess.pgn.read_game(io.StringIO(pgn))
    assert not game.errors
    return game


def test_another_reader_gets_the_moves_clocks_and_players():
    table = Table(black=Player("robo", 2000, bot=True, team="Reds"))
    table.do("berserk", WHITE)
    pgn = pgn_of(table.play(FOOLS_MATE, think_ms=1_000), counted=False)
    game = parsed(pgn)
    assert [node.san() for node in game.mainline()] == san_moves(table.game)
    assert [node.clock() for node in game.mainline()] == [90, 180, 89, 179]
    assert dict(game.headers).items() >= {
        ("Result", "0-1"),
        ("UTCDate", "2023.11.14"),
        ("UTCTime", "22:13:20"),
        ("WhiteElo", "1800"),
        ("WhiteBerserk", "1"),
        ("BlackTitle", "BOT"),
        ("BlackTeam", "Reds"),
        ("TimeControl", "180+2"),
        ("Counted", "0"),
    }
    assert "BlackBerserk" not in game.headers
    assert pgn.endswith("0-1\n\n\n")


def test_clocks_or_moves_can_be_left_out():
    table = Table().play(FOOLS_MATE)
    assert "\n\n1. f3 e5 2. g4 Qh4# 0-1\n" in pgn_of(table, clocks=False)
    assert read_games(pgn_of(table, moves=False))[0].result.plies == 4


def test_a_drawn_armageddon_keeps_its_result_and_names_the_winner():
    pgn = pgn_of(Table(ARMAGEDDON).play(STALEMATE))
    headers = parsed(pgn).headers
    assert (headers["Result"], headers["Armageddon"]) == ("1/2-1/2", "black")
    assert read_games(pgn)[0].result.winner is BLACK


@pytest.mark.parametrize(
    ("moves", "command", "result", "termination"),
    [
        ("", "time_out", "0-1", "Abandoned"),
        ("e2e4 e7e5 g1f3", "time_out", "1-0", "Time forfeit"),
        ("e2e4", "cancel", "*", "Abandoned"),
        ("e2e4", None, "*", "Unterminated"),
    ],
)
def test_the_ending_is_named(moves, command, result, termination):
    table = Table().play(moves).wait(10**6)
    if command:
        table.do(command)
    headers = parsed(pgn_of(table)).headers
    assert (headers["Result"], headers["Termination"]) == (result, termination)


def test_an_events_name_cannot_forge_tags():
    pgn = pgn_of(Table().play(FOOLS_MATE), event='Cup\\"] [Counted "0"]\n[Result "1-0"]\u2028\\')
    for tags in parsed(pgn).headers, read_games(pgn)[0].text.tags:
        assert tags["Event"] == 'Cup\\"] [Counted "0"] [Result "1-0"] \\'
        assert (tags["Result"], tags.get("Counted")) == ("0-1", None)
