"""python -m app.features.review.analyst ENGINE: judges a game for each line that it is sent.

It is a process of its own, at a low priority, so that moves never wait for it to finish.
"""

import os
import sys

import chess
import chess.engine
import msgspec

from app.engine.log import codec
from arena.game.events import GameEvent, Moved
from arena.game.game import Game
from arena.review.moves import OPENING_PLIES, Judged, Look, Played, judge

#: What ratings predict was measured with this many.
NODES = 15_000
_MATE_CP = 10_000
#: On a shorter clock everybody moves at once.
_SHORTEST_TIMED_MS = 60_000


def looks_at(engine: chess.engine.SimpleEngine, board: chess.Board, moves: list[str]) -> list[Look]:
    looks, game = [], object()
    for ply in range(len(moves) + 1):
        if ply >= OPENING_PLIES:
            looks.append(_look(engine, board, game))
        if ply < len(moves):
            board.push_uci(moves[ply])
    return looks


def _look(engine: chess.engine.SimpleEngine, board: chess.Board, game: object) -> Look:
    if board.is_game_over():
        return Look("", -_MATE_CP if board.is_checkmate() else 0, None)
    lines = engine.analyse(board, chess.engine.Limit(nodes=NODES), multipv=2, game=game)
    best, *second = (line["score"].relative.score(mate_score=_MATE_CP) for line in lines)
    return Look(board.uci(lines[0]["pv"][0]), best, next(iter(second), None))


def review(engine: chess.engine.SimpleEngine, events: list[GameEvent]) -> list[Judged]:
    game, moves = Game.replay(events[:1]), []
    is_timed = game.created.time_control.estimated_ms > _SHORTEST_TIMED_MS
    for event in events[1:]:
        if isinstance(event, Moved):
            had_ms = game.remaining_ms(game.turn, game.last_move_ms) + game.increment_ms(game.turn)
            think_ms = max(0, had_ms - event.clock_ms) if is_timed else None
            moves.append(Played(event.uci, think_ms, event.left_tab))
        game.apply(event)
    return judge(moves, looks_at(engine, game.created.start.board(), [m.uci for m in moves]))


def _serve(program: str) -> None:
    os.nice(10)
    with chess.engine.SimpleEngine.popen_uci(program, timeout=None) as engine:
        for line in sys.stdin.buffer:
            events = [codec.decode(entry) for entry in msgspec.json.decode(line)]
            print(msgspec.json.encode(review(engine, events)).decode(), flush=True)


if __name__ == "__main__":
    _serve(sys.argv[1])
