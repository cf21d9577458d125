"""What a format must say about a tournament, and what it may change."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from arena.game.events import GameResult
from arena.tournament.events import Fact, Ruled, TournamentEvent, Withdrew
from arena.tournament.records import GameRecord
from arena.tournament.settings import Options, TournamentSettings
from arena.tournament.steps import Lobby, Step, Work
from arena.tournament.verdict import Verdict
from clocks.time_control import TimeControl

if TYPE_CHECKING:
    from arena.tournament.tournament import Tournament


class Part:
    """Something that keeps state of its own as a tournament's log is folded.

    `tournament` is a weak reference, so that a tournament is freed with no garbage collection.
    """

    def __init__(self, tournament: "Tournament") -> None:
        self.tournament = tournament

    def on_entrant(self, name: str) -> None:
        """`name` has entered, left, paused, resumed, sat down to a game or has a new rating."""

    def on_result(self, record: GameRecord, result: GameResult) -> None:
        """A game has ended. Set `record.counted` if it enters the standings."""

    def apply(self, event: TournamentEvent) -> None:
        """The tournament, and the parts before this one, have taken in this event."""


class Format(Part, ABC):
    #: Its parts, which hear of each change in this order, and before the format itself.
    parts: Sequence[Part] = ()
    #: How many may enter, if there is a limit.
    most_players: int | None = None
    #: Besides results and ratings, the events that never change what a command should do.
    unordered: tuple[type, ...] = ()

    @abstractmethod
    def direct(self, lobby: Lobby) -> Sequence[Step] | Work:
        """Between start and finish: what should start now, and is it over?"""

    @abstractmethod
    def ranked(self, start: int, stop: int) -> list[str]:
        """A slice of the standings, best first."""

    @abstractmethod
    def rank(self, name: str) -> int:
        """An entrant's place, from 1."""

    @abstractmethod
    def score(self, name: str) -> float:
        """An entrant's points."""

    def lot(self, name: str) -> int | None:
        """Where the lot placed a player among those whom nothing else separates, from 1."""
        return None

    @property
    def is_seeding(self) -> bool:
        """Whether entrants' ratings are still to follow what happens elsewhere."""
        return self.tournament.started_ms is None

    @property
    def counts_if_ended(self) -> bool:
        """Whether the standings would make a winner if the organiser ended it, saying no more."""
        return True

    @property
    def is_recomputing(self) -> bool:
        """Whether a ruling's consequences are still to be logged."""
        return self.tournament.was_reopened

    @property
    def is_calling_roll(self) -> bool:
        """Whether a forfeit may yet prove to be a double one."""
        return False

    def screen(self, event: TournamentEvent) -> TournamentEvent | None:
        """The event as it is to be folded, or None for one that came too late to count."""
        return event

    def has_taken_part(self, name: str) -> bool:
        """Nobody who has not wins anything."""
        return bool(self.tournament.entrants[name].games)

    def is_about_to_pair(self, now_ms: int) -> bool:
        """Whether it has started, and its first games wait only for the director."""
        return False

    def time_controls(self, settings: TournamentSettings) -> Sequence[TimeControl]:
        """Those at which a game could be rated under these settings."""
        return [settings.time_control]

    # A format's say in the commands that all tournaments have.

    def require_open_entries(self, *, by_organiser: bool) -> None:
        """Refuse if nobody new can enter now."""

    def require_no_open_game(self) -> None:
        """Refuse to end while a game must still have its result."""

    def may_clear(self, slot: str) -> bool:
        """Whether this slot could go back to having no result."""
        return True

    def pause(self, withdrew: Withdrew) -> Withdrew:
        return withdrew

    def edit(self, wanted: TournamentSettings, now_ms: int, by: str, reason: str) -> list[Fact]:
        """Refuse these settings, or give the facts that must go with them."""
        return []

    def call_start(self, now_ms: int, by: str) -> list[Fact] | None:
        """None leaves it to the usual rule."""
        return None

    def rule(
        self, target: str, verdict: Verdict, now_ms: int, by: str, reason: str
    ) -> Ruled | None:
        """None leaves it to the usual rule."""
        return None


@dataclass(frozen=True, slots=True)
class Kind:
    """A format as the registry knows it. `events` are its own, by the tag that the log stores."""

    system: str
    options: Callable[[], Options]
    events: Mapping[str, type]
    open: Callable[["Tournament"], Format]
