"""What a cup adds to its log. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass

from arena.tournament.events import Decision, Fact
from pairing.knockout.placement import Place
from pairing.knockout.sizing import Plan


@dataclass(frozen=True, slots=True)
class Qualified(Fact):
    """These players come from the tournament `source`, and are seeded in this order."""

    source: str
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Drawn(Decision):
    plan: Plan
    places: tuple[Place, ...]
    at_ms: int


@dataclass(frozen=True, slots=True)
class Redrawn(Decision):
    """A round's lines in their new order. A corrected result changes who is on one, not the lot."""

    round: int
    lines: tuple[int, ...]
    at_ms: int
