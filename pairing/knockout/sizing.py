"""How large a bracket is, given the field and the rounds that its prequalified players skip."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

FEWEST_PLAYERS = 2
MOST_PLAYERS = 1024
MOST_EXEMPT_ROUNDS = 10


class Adjustment(StrEnum):
    """How a plan departs from the exemptions that were asked for."""

    EXTRA_ROUND = "extraRound"
    TOP_SEEDS = "topSeeds"
    ROUND_DROPPED = "roundDropped"

    @property
    def text(self) -> str:
        return {
            Adjustment.EXTRA_ROUND: "There would be more byes than players to take them, "
            "so the prequalified skip one more round.",
            Adjustment.TOP_SEEDS: "No bracket fits these exemptions, "
            "so the prequalified are the top seeds of a plain bracket.",
            Adjustment.ROUND_DROPPED: "A first round with no game was dropped.",
        }[self]


@dataclass(frozen=True, slots=True)
class Plan:
    """`exemptions` are the rounds that each prequalified player skips, in the order given."""

    players: int
    rounds: int
    byes: int
    exemptions: tuple[int, ...]
    adjustments: tuple[Adjustment, ...] = ()

    @property
    def size(self) -> int:
        return 1 << self.rounds

    @property
    def skips(self) -> list[int]:
        """The rounds that each player skips: the prequalified, then the byes, then the rest."""
        skips = [*self.exemptions, *[0] * (self.players - len(self.exemptions))]
        first_bye = 0 if Adjustment.TOP_SEEDS in self.adjustments else len(self.exemptions)
        skips[first_bye : first_bye + self.byes] = [1] * self.byes
        return skips

    @property
    def prequalified_round(self) -> int | None:
        """The first round in which a prequalified player plays."""
        return min(self.skips[: len(self.exemptions)]) + 1 if self.exemptions else None


def plan_bracket(players: int, exemptions: Sequence[int] = ()) -> Plan:
    """`players` counts the prequalified too, each of whom has a number in `exemptions`."""
    others = players - len(exemptions)
    plan = _fit(players, exemptions)
    if plan.byes > others:
        plan = _fit(players, [rounds + 1 for rounds in exemptions], Adjustment.EXTRA_ROUND)
    if plan.byes > others:
        return _fit(players, [0] * len(exemptions), Adjustment.TOP_SEEDS)
    if empty := min(plan.skips):
        return replace(
            plan,
            rounds=plan.rounds - empty,
            byes=0,
            exemptions=tuple(rounds - empty for rounds in plan.exemptions),
            adjustments=(*plan.adjustments, Adjustment.ROUND_DROPPED),
        )
    return plan


def _fit(players: int, exemptions: Sequence[int], *adjustments: Adjustment) -> Plan:
    total = players + sum(2**rounds - 1 for rounds in exemptions)
    rounds = (total - 1).bit_length()
    return Plan(players, rounds, 2**rounds - total, tuple(exemptions), adjustments)
