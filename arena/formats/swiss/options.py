"""A Swiss's own settings. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass, replace
from typing import Self

from arena.tournament.rounds.options import RoundsOptions
from pairing.fide import TieBreak


@dataclass(frozen=True, slots=True)
class SwissOptions(RoundsOptions):
    """`count` is the number of rounds, and `most_byes` the half-point byes a player may ask."""

    tie_breaks: tuple[TieBreak, ...] = (
        TieBreak.BUCHHOLZ_CUT_1,
        TieBreak.BUCHHOLZ,
        TieBreak.SONNEBORN_BERGER,
        TieBreak.DIRECT_ENCOUNTER,
    )
    count: int = 0
    most_byes: int = 1
    accelerated: bool = False
    #: Groups of lower-case names, within which nobody is paired.
    forbidden: tuple[tuple[str, ...], ...] = ()

    def with_changes_allowed_in_play(self, wanted: Self) -> Self:
        return replace(wanted, tie_breaks=self.tie_breaks, accelerated=self.accelerated)
