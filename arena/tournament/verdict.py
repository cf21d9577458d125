"""A result as an arbiter writes it."""

from dataclasses import replace
from enum import StrEnum

from arena.game.events import GameEnded, GameResult, Status
from clocks.color import BLACK, WHITE, Color
from clocks.time_control import TimeControl


class Verdict(StrEnum):
    WHITE_WINS = "1-0"
    BLACK_WINS = "0-1"
    DRAW = "1/2-1/2"
    BLACK_ABSENT = "1-0F"
    WHITE_ABSENT = "0-1F"
    BOTH_ABSENT = "0-0F"

    @classmethod
    def of(cls, result: GameResult) -> "Verdict | None":
        """None for a game that was called off."""
        if result.status is Status.ABORTED:
            return None
        if result.status is Status.NO_START:
            return cls.forfeit(white=result.winner is not WHITE, black=result.winner is not BLACK)
        return {WHITE: cls.WHITE_WINS, BLACK: cls.BLACK_WINS, None: cls.DRAW}[result.winner]

    @classmethod
    def forfeit(cls, *, white: bool, black: bool) -> "Verdict | None":
        """The result when these players are absent."""
        if white:
            return cls.BOTH_ABSENT if black else cls.WHITE_ABSENT
        return cls.BLACK_ABSENT if black else None

    @property
    def is_forfeit(self) -> bool:
        return self.endswith("F")

    @property
    def color(self) -> Color | None:
        """The winner on the board."""
        return WHITE if self.startswith("1-0") else BLACK if self.startswith("0-1") else None

    def winner(self, control: TimeControl) -> Color | None:
        """A drawn Armageddon is Black's."""
        return BLACK if self is Verdict.DRAW and control.is_armageddon else self.color

    def ending(self, ended: GameEnded) -> GameEnded:
        """A game's end, as it reads under this verdict."""
        status = Status.NO_START if self.is_forfeit else Status.RULING
        if self is Verdict.BOTH_ABSENT:
            status = Status.ABORTED
        return replace(ended, status=status, winner=self.color, reason=None)

    def points(self, color: Color, control: TimeControl) -> float:
        if winner := self.winner(control):
            return float(winner is color)
        return 0.5 if self is Verdict.DRAW else 0.0
