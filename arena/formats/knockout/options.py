"""A cup's own settings. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from arena.tournament.fixtures.match import Stage


class Draw(StrEnum):
    LOT = "lot"
    SEED = "seed"
    EVERY_ROUND = "everyRound"


@dataclass(frozen=True, slots=True)
class KnockoutOptions:
    """With no `ladder`, a draw is replayed. Names are in lower case, with the rounds they skip."""

    draw: Draw = Draw.LOT
    ladder: tuple[Stage, ...] = ()
    third_place: bool = False
    prequalified: tuple[tuple[str, int], ...] = ()
    byes: tuple[str, ...] = ()

    def with_changes_allowed_in_play(self, wanted: Self) -> Self:
        return self
