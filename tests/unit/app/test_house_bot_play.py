from random import Random
from statistics import mean

import chess
import pytest

from app.client import GameView
from app.features.house_bots.levels import LEVELS
from app.features.house_bots.player.pace import HouseBot, pause_ms
from app.features.house_bots.player.search import search
from app.features.house_bots.player.spares import Spares

WEAKEST, MIDDLING, STRONGEST = LEVELS[0], LEVELS[2], LEVELS[-1]
A_ROOK_DOWN = "r3k3/pp6/8/8/8/8/PP6/4K3 w - - 0 20"
A_QUEEN_DOWN = "q3k3/pp6/8/8/8/8/PP6/4K3 w - - 0 20"
EVEN = "4k3/pp6/8/8/8/8/PP6/4K3 w - - 0 {}"


def view(fen, *, color="white", remaining_ms=300, against_bot=False, **clock):
    seat = {"title": "BOT"} if against_bot else {}
    times = {"wtime": remaining_ms, "btime": remaining_ms, "clock": {"increment": 0, **clock}}
    game = GameView(
        {"game": "g", "color": color, "moves": [], "white": seat, "black": seat} | times
    )
    game.board = chess.Board(fen)
    return game


def play_out(board, white, black, seed):
    rng = Random(seed)
    while not board.is_game_over() and board.ply() < 200:
        level = white if board.turn == chess.WHITE else black
        board.push(search(board.copy(), level, rng, lambda: False).move)
    return board.result()


def test_the_strongest_finds_a_mate_in_two():
    board = chess.Board("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    assert search(board, STRONGEST, Random(0), lambda: False).move.uci() == "a1a6"


def test_a_search_with_no_time_still_takes_a_queen():
    board = chess.Board("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 9")
    assert search(board, STRONGEST, Random(0), lambda: True).move.uci() == "e4d5"


def test_a_higher_level_mates_the_weakest_with_either_colour():
    assert play_out(chess.Board(), MIDDLING, WEAKEST, 1) == "1-0"
    assert play_out(chess.Board(), WEAKEST, MIDDLING, 2) == "0-1"


def test_pauses_shrink_with_the_clock_and_never_use_much_of_it():
    rng, means = Random(0), []
    for remaining_ms in (1_000, 30_000, 300_000):
        game = view(EVEN.format(20), remaining_ms=remaining_ms, increment=2)
        pauses = [pause_ms(game, rng) for _ in range(200)]
        assert max(pauses) < remaining_ms / 10
        means.append(mean(pauses))
    assert means[0] < means[1] / 3 < means[2] / 9


@pytest.mark.parametrize(("against_bot", "resigns"), [(True, True), (False, False)])
async def test_a_queen_down_it_resigns_to_a_bot_but_lets_a_person_give_mate(against_bot, resigns):
    bot = HouseBot(MIDDLING, Random(0))
    moves = [await bot.choose_move(view(A_QUEEN_DOWN, against_bot=against_bot)) for _ in range(3)]
    assert [move is None for move in moves] == [False, False, resigns]


@pytest.mark.parametrize(
    ("game", "accepts"),
    [
        (view(A_ROOK_DOWN), True),
        (view(A_ROOK_DOWN, color="black"), False),
        (view(EVEN.format(10)), False),
        (view(EVEN.format(40)), True),
        (view(A_ROOK_DOWN, blackInitial=240), False),
        (view(A_ROOK_DOWN, color="black", blackInitial=240), True),
    ],
)
async def test_a_draw_is_accepted_only_when_it_is_no_loss(game, accepts):
    assert await HouseBot(WEAKEST, Random(0)).accepts_draw(game) is accepts


def test_a_persons_last_opponent_is_no_spare_for_them():
    spares, person, bot = Spares(), {"name": "Person"}, {"name": "PawnBot-1", "title": "BOT"}
    assert spares.lacking([person, bot]) == 0
    assert spares.lacking([person | {"gameId": "g"}, bot | {"gameId": "g"}]) == 0
    assert spares.lacking([person, bot]) == 1
    assert spares.lacking([person | {"away": True}, bot]) == 0
