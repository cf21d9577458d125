"""What a Swiss adds to its log. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass

from arena.tournament.events import Fact


@dataclass(frozen=True, slots=True)
class ByeAsked(Fact):
    name: str
    number: int
    wanted: bool
    by: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class HandPaired(Fact):
    """The organiser's (White, Black) for round `number`, and who gets a full-point bye."""

    number: int
    pairs: tuple[tuple[str, str], ...]
    byes: tuple[str, ...]
    by: str
    reason: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class RoundsChanged(Fact):
    """On the record: the organiser has changed the number of rounds since the start."""

    count: int
    was: int
    by: str
    reason: str
    at_ms: int
