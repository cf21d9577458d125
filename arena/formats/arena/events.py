"""What an arena adds to its log. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass

from arena.tournament.events import Decision


@dataclass(frozen=True, slots=True)
class Extended(Decision):
    """An arena gets back the time, up to `until_ms`, in which no node served it."""

    added_ms: int
    until_ms: int
