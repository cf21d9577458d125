"""Which of a player's ratings a game belongs to."""

from enum import StrEnum

from arena.game.start import Variant
from clocks.time_control import TimeControl


class PerfType(StrEnum):
    """Lichess's words: one for each speed of standard chess, and one for all of Chess960."""

    ULTRA_BULLET = "ultraBullet"
    BULLET = "bullet"
    BLITZ = "blitz"
    RAPID = "rapid"
    CLASSICAL = "classical"
    CHESS960 = "chess960"

    @classmethod
    def of(cls, control: TimeControl, variant: Variant) -> "PerfType":
        return cls.CHESS960 if variant is Variant.CHESS960 else cls(control.speed.value)

    @property
    def label(self) -> str:
        return self[0].upper() + self[1:]
