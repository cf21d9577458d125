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
        self.board = chess.Board()
        for uci in start["moves"]:
            self.board.push_uci(uci)
        self.berserk = {color for color in ("white", "black") if start[color].get("berserk")}
        #: The frame with `status` and `winner`, once the game is over.
        self.end: Frame | None = None
        self._latest, self._heard_s = start, time.monotonic()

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
        move = self.board.fullmove_number + (color == "white" and self.board.turn == chess.BLACK)
        if color in self.berserk or move < clock.get("incrementFromMove", 0):
            return 0
        return round(float(clock["increment"]) * 1000)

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
