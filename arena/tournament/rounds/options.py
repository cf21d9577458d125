"""What formats with rounds share. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass, field

from arena.tournament.fixtures.playoff import Ladders
from pairing.fide import TieBreak


@dataclass(frozen=True, slots=True)
class RoundsOptions:
    """With no `interval_ms`, each round waits for the organiser."""

    interval_ms: int | None = 30_000
    tie_breaks: tuple[TieBreak, ...] = ()
    playoff: bool = False
    ladders: Ladders = field(default_factory=Ladders)
