from dataclasses import dataclass, replace
from enum import StrEnum

from clocks.color import BLACK, Color

ARMAGEDDON_INCREMENT_FROM_MOVE = 61
_SHORTEST_START_MS = 3_000


class Speed(StrEnum):
    ULTRA_BULLET = "ultraBullet"
    BULLET = "bullet"
    BLITZ = "blitz"
    RAPID = "rapid"
    CLASSICAL = "classical"


_SPEED_BELOW_MS = (
    (30_000, Speed.ULTRA_BULLET),
    (180_000, Speed.BULLET),
    (480_000, Speed.BLITZ),
    (1_500_000, Speed.RAPID),
)
_FIRST_MOVE_MS = {
    Speed.ULTRA_BULLET: 11_000,
    Speed.BULLET: 16_000,
    Speed.BLITZ: 21_000,
    Speed.RAPID: 25_000,
    Speed.CLASSICAL: 30_000,
}


@dataclass(frozen=True, slots=True)
class TimeControl:
    """A Fischer control, which `black_initial_ms` makes Armageddon.

    At time odds, `black_odds` is Black's whole control and the rest is White's.
    """

    initial_ms: int
    increment_ms: int = 0
    black_initial_ms: int | None = None
    black_odds: "TimeControl | None" = None

    @classmethod
    def at_odds(cls, white: "TimeControl", black: "TimeControl") -> "TimeControl":
        return white if white == black else replace(white, black_odds=black)

    def of(self, color: Color) -> "TimeControl":
        """What one side plays by, as if there were no odds."""
        if self.black_odds is None:
            return self
        return self.black_odds if color is BLACK else replace(self, black_odds=None)

    @property
    def is_armageddon(self) -> bool:
        return self.black_initial_ms is not None

    @property
    def increment_from_move(self) -> int:
        return ARMAGEDDON_INCREMENT_FROM_MOVE if self.is_armageddon else 1

    @property
    def estimated_ms(self) -> int:
        """What one side has for a game of 40 moves. At odds, the side that has more."""
        white_ms = self.initial_ms + (0 if self.is_armageddon else 40 * self.increment_ms)
        return max(white_ms, self.black_odds.estimated_ms) if self.black_odds else white_ms

    @property
    def speed(self) -> Speed:
        estimated_ms = self.estimated_ms
        return next((s for below, s in _SPEED_BELOW_MS if estimated_ms < below), Speed.CLASSICAL)

    @property
    def first_move_ms(self) -> int:
        """The usual first-move countdown in an arena."""
        return _FIRST_MOVE_MS[self.speed]

    @property
    def allows_berserk(self) -> bool:
        """Only on equal clocks, whose increment in seconds is at most twice the minutes."""
        is_equal = not (self.is_armageddon or self.black_odds)
        return is_equal and self.increment_ms * 30 <= self.initial_ms

    def starting_ms(self, color: Color, *, berserk: bool = False) -> int:
        if color is BLACK and self.black_initial_ms is not None:
            return self.black_initial_ms
        if color is BLACK and self.black_odds:
            return self.black_odds.starting_ms(color)
        if berserk and self.initial_ms >= 40 * self.increment_ms:
            return self.initial_ms // 2
        return self.initial_ms or max(self.increment_ms, _SHORTEST_START_MS)


ARMAGEDDON = TimeControl(300_000, 3_000, black_initial_ms=240_000)
