"""A game with a clock that tests wind by hand."""

import chess

from arena.game.events import GameCreated, Player
from arena.game.game import Game
from clocks.time_control import TimeControl

BLITZ = TimeControl(180_000, 2_000)
START_MS = 1_700_000_000_000
ANA, BEN = Player("ana", 1800), Player("ben", 1700)

FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"
KNIGHTS_OUT_AND_BACK = "g1f3 g8f6 f3g1 f6g8"
STALEMATE = (
    "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6"
)
# Black keeps a bare king and White a rook, with Black to move; g8f7 then takes the rook.
KING_AGAINST_ROOK = (
    "e2e4 d7d5 e4d5 d8d5 f1d3 d5a2 d3h7 a2b1 h7g8 b1c2 g8f7 e8f7 a1a7 c2c1 a7b7 h8h2 "
    "b7b8 h2g2 d1c1 g2g1 h1g1 a8b8 c1c7 b8b2 c7c8 b2d2 c8f8 f7f8 g1g7 d2f2 g7e7 f2f7 "
    "e1d1 f8g8 e7f7"
)


def quiet_moves(plies):
    """A long legal game: pawns creep up, and between steps pieces wander without repeating."""
    board, seen = chess.Board(), set()
    while len(board.move_stack) < plies:
        wants_pawn = board.halfmove_clock >= 40
        for move in sorted(board.legal_moves, key=lambda m: board.is_zeroing(m) != wants_pawn):
            if board.is_capture(move) or board.gives_check(move):
                continue
            board.push(move)
            if board.epd() not in seen:
                seen.add(board.epd())
                break
            board.pop()
        else:
            raise AssertionError("no quiet move is left")
    return [move.uci() for move in board.move_stack]


class Table:
    def __init__(self, control=BLITZ, *, white=ANA, black=BEN, at_ms=START_MS, **options):
        options = {"berserkable": True, **options}
        self.log = [GameCreated(f"g{at_ms}", white, black, control, 20_000, at_ms, **options)]
        self.game = Game(self.log[0])
        self.now_ms = at_ms

    def wait(self, time_ms):
        self.now_ms += time_ms
        return self

    def do(self, command, *arguments, **options):
        """Run one of the game's commands now, and apply its events."""
        events = getattr(self.game, command)(*arguments, self.now_ms, **options)
        for event in events:
            self.log.append(event)
            self.game.apply(event)
        return events

    def play(self, moves, think_ms=0, **options):
        for uci in moves.split() if isinstance(moves, str) else moves:
            self.wait(think_ms).do("move", self.game.turn, uci, **options)
        return self

    def left(self, color):
        return self.game.remaining_ms(color, self.now_ms)

    @property
    def ending(self):
        ended = self.game.ended
        return ended and (ended.status, ended.winner, ended.reason)
