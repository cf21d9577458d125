from dataclasses import dataclass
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
    """A Fischer control or, when Black has a time of their own, Armageddon."""

    initial_ms: int
    increment_ms: int = 0
    black_initial_ms: int | None = None

    @property
    def is_armageddon(self) -> bool:
        return self.black_initial_ms is not None

    @property
    def increment_from_move(self) -> int:
        return ARMAGEDDON_INCREMENT_FROM_MOVE if self.is_armageddon else 1

    @property
    def estimated_ms(self) -> int:
        """What one side has for a game of 40 moves."""
        return self.initial_ms + (0 if self.is_armageddon else 40 * self.increment_ms)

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
        """Not in Armageddon, nor when the increment in seconds is over twice the minutes."""
        return not self.is_armageddon and self.increment_ms * 30 <= self.initial_ms

    def starting_ms(self, color: Color, *, berserk: bool = False) -> int:
        if color is BLACK and self.black_initial_ms is not None:
            return self.black_initial_ms
        if berserk and self.initial_ms >= 40 * self.increment_ms:
            return self.initial_ms // 2
        return self.initial_ms or max(self.increment_ms, _SHORTEST_START_MS)


ARMAGEDDON = TimeControl(300_000, 3_000, black_initial_ms=240_000)
