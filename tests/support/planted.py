"""A round robin of weak players, of whom some ask an engine for help. All of them are synthetic."""

from random import Random

import chess
import chess.engine
import pytest

from app.features.review.engine import find_engine

#: How often each kind of player asks.
HONEST, EVERY_MOVE, EVERY_THIRD_MOVE = 0, 1, 3


def stockfish():
    if not (program := find_engine(None)):
        pytest.skip("no engine: run `sudo apt install stockfish`")
    return program


def choose(engine, board, helped_every, rng):
    """Unaided, a player looks one move ahead and misjudges each by about half a pawn."""
    if helped_every and board.fullmove_number % helped_every == 0:
        return engine.play(board, chess.engine.Limit(nodes=30_000)).move
    lines = engine.analyse(board, chess.engine.Limit(depth=1), multipv=8)
    worth = {line["pv"][0]: line["score"].relative.score(mate_score=5_000) for line in lines}
    return max(worth, key=lambda move: worth[move] + rng.gauss(0, 50))


def play_league(club, organiser, kinds, *, plies, seed=0):
    """Gives the tournament's id, and a name for each of `kinds`."""
    people, rng = [club.person() for _ in kinds], Random(seed)
    id = organiser.post(
        "/api/tournament", system="roundRobin", clockTime=60, roundInterval=0, waitMinutes=60
    )["id"]
    sockets = {person.name: person.socket() for person in people}
    helped = dict(zip(sockets, kinds, strict=True))
    for person in people:
        person.post(f"/api/tournament/{id}/join")
    organiser.post(f"/api/tournament/{id}/start")
    with chess.engine.SimpleEngine.popen_uci(stockfish()) as engine:
        for _ in range(len(kinds) - 1):
            starts = [socket.expect("gameStart") for socket in sockets.values()]
            for start in {start["game"]: start for start in starts}.values():
                names, board = (start["black"]["name"], start["white"]["name"]), chess.Board()
                while not (board.is_game_over() or board.is_repetition()):
                    socket = sockets[name := names[board.turn]]
                    if board.ply() == plies:
                        socket.send("resign", game=start["game"])
                        break
                    board.push(move := choose(engine, board, helped[name], rng))
                    socket.send("move", game=start["game"], uci=move.uci(), ply=board.ply())
                    socket.expect("move", game=start["game"], ply=board.ply())
                socket.expect("gameEnd", game=start["game"])
    return id, list(sockets)
