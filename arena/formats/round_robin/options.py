"""A round robin's own settings. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass, replace
from typing import Self

from arena.tournament.rounds.options import RoundsOptions
from pairing.fide import TieBreak


@dataclass(frozen=True, slots=True)
class RoundRobinOptions(RoundsOptions):
    tie_breaks: tuple[TieBreak, ...] = (
        TieBreak.DIRECT_ENCOUNTER,
        TieBreak.WINS,
        TieBreak.SONNEBORN_BERGER,
        TieBreak.KOYA,
    )
    double: bool = False

    def with_changes_allowed_in_play(self, wanted: Self) -> Self:
        return replace(wanted, tie_breaks=self.tie_breaks, double=self.double)
