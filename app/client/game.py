"""A game as one of its players has been told of it."""

import time

import chess

from app.client.connection import Frame


class GameView:
    def __init__(self, start: Frame) -> None:
        #: The `gameStart` frame, with the players, `clock`, `berserkable` and `ifDrawn`.
        self.start = start
        self.id: str = start["game"]
        self.color: str = start["color"]
        self.opponent_color = "black" if self.color == "white" else "white"
        fen, variant = start.get("initialFen", chess.STARTING_FEN), start.get("variant")
        self.board = chess.Board(fen, chess960=variant == "chess960")
        for uci in start["moves"]:
            self.board.push_uci(uci)
        self.berserk = {color for color in ("white", "black") if start[color].get("berserk")}
        #: For a strategy to set with its move: `cp` or `mate`, from White's side.
        self.evaluation: dict[str, int] | None = None
        #: The frame with `status` and `winner`, once the game is over.
        self.end: Frame | None = None
        self._latest, self._heard_s = start, time.monotonic()

    @property
    def ply(self) -> int:
        """Moves since the start of play. The board's own count follows the FEN."""
        return len(self.board.move_stack)

    @property
    def is_my_turn(self) -> bool:
        return self.end is None and chess.COLOR_NAMES[self.board.turn] == self.color

    @property
    def elapsed_ms(self) -> int:
        """Since the clocks were last heard of."""
        return round((time.monotonic() - self._heard_s) * 1000)

    @property
    def countdown_ms(self) -> int | None:
        """What is left for a first move; None once both sides have moved."""
        countdown_ms: int | None = self._latest.get("countdown")
        return None if countdown_ms is None else max(0, countdown_ms - self.elapsed_ms)

    def remaining_ms(self, color: str) -> int:
        is_running = self.countdown_ms is None and chess.COLOR_NAMES[self.board.turn] == color
        told_ms: int = self._latest[f"{color[0]}time"]
        return max(0, told_ms - self.elapsed_ms * is_running)

    def increment_ms(self, color: str) -> int:
        """What that side's next move earns."""
        clock = self.start["clock"]
        move = (self.ply + (chess.COLOR_NAMES[self.board.turn] != color)) // 2 + 1
        if color in self.berserk or move < clock.get("incrementFromMove", 0):
            return 0
        return round(float(clock.get(color, clock)["increment"]) * 1000)

    def catch_up(self, fresh: "GameView") -> None:
        """Take the clocks from a later snapshot of the same position."""
        self.berserk, self._latest, self._heard_s = fresh.berserk, fresh._latest, fresh._heard_s

    def apply(self, event: Frame) -> bool:
        """Take in an event, unless it is known already."""
        if event["seq"] <= self._latest["seq"]:
            return False
        self._latest, self._heard_s = event, time.monotonic()
        if event["type"] == "move":
            self.board.push_uci(event["uci"])
        elif event["type"] == "berserk":
            self.berserk.add(event["color"])
        return True
