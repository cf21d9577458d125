"""An arena's own settings. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self


class PairBy(StrEnum):
    RATING = "rating"
    RANK = "rank"


@dataclass(frozen=True, slots=True)
class ArenaOptions:
    duration_ms: int = 3_600_000
    berserkable: bool = True
    streakable: bool = True
    pair_by: PairBy = PairBy.RATING
    #: Each game's clocks follow from the gap in rating.
    handicap: bool = False

    def with_changes_allowed_in_play(self, wanted: Self) -> Self:
        return replace(self, duration_ms=wanted.duration_ms)
