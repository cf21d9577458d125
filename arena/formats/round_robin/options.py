"""A round robin's own settings. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass, replace
from typing import Self

from arena.tournament.rounds.options import RoundsOptions
from pairing.fide import TieBreak

MOST_PLAYERS = 40
MOST_ROUNDS = 1_000


@dataclass(frozen=True, slots=True)
class RoundRobinOptions(RoundsOptions):
    tie_breaks: tuple[TieBreak, ...] = (
        TieBreak.DIRECT_ENCOUNTER,
        TieBreak.WINS,
        TieBreak.SONNEBORN_BERGER,
        TieBreak.KOYA,
    )
    double: bool = False
    #: Whether the games of a player who leaves before half-way count for nobody.
    annuls: bool = False
    #: How often a double round robin is played through.
    repeats: int = 1

    @property
    def games_per_pairing(self) -> int:
        return 2 * self.repeats if self.double else 1

    @property
    def most_players(self) -> int:
        """The largest field that needs no more than `MOST_ROUNDS`."""
        return min(MOST_PLAYERS, (MOST_ROUNDS // self.games_per_pairing + 1) // 2 * 2)

    def with_changes_allowed_in_play(self, wanted: Self) -> Self:
        return replace(wanted, tie_breaks=self.tie_breaks, double=self.double, repeats=self.repeats)
