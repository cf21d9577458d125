"""A slot is a game that must be played: who has which colour, on what clock, and how it went."""

from dataclasses import dataclass

from arena.tournament.events import Decision, Ruled
from arena.tournament.records import GameRecord
from arena.tournament.verdict import Verdict
from clocks.color import BLACK, WHITE, Color
from clocks.time_control import TimeControl


@dataclass(frozen=True, slots=True)
class Slot:
    """Stored. `round` is its label in PGN, and `by_lot` says that the colours were drawn."""

    id: str
    white: str
    black: str
    time_control: TimeControl
    rated: bool = False
    round: str = ""
    by_lot: bool = False

    def color_of(self, name: str) -> Color:
        return WHITE if name == self.white else BLACK

    def player(self, color: Color) -> str:
        return self.white if color is WHITE else self.black


@dataclass(frozen=True, slots=True)
class Scheduled(Decision):
    slots: tuple[Slot, ...]
    at_ms: int


@dataclass(frozen=True, slots=True)
class Dropped(Decision):
    """These slots have not begun and are no longer needed, as after a corrected result."""

    slots: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RollCalled(Decision):
    """White never moved in this slot's game, so only a connection could show that Black came."""

    slot: str
    black_came: bool


@dataclass(slots=True)
class Fixture:
    """A slot and what became of it. `default` is its result if a player left before it began."""

    slot: Slot
    scheduled_ms: int = 0
    record: GameRecord | None = None
    ruling: Ruled | None = None
    default: Verdict | None = None
    ended_ms: int = 0
    #: White missed the first move, and Black was not there either.
    is_unattended: bool = False

    @property
    def is_in_play(self) -> bool:
        return self.record is not None and self.record.result is None

    @property
    def verdict(self) -> Verdict | None:
        """None until there is a result and no clock runs. The arbiter has the last word."""
        if self.is_in_play:
            return None
        if self.ruling:
            return self.ruling.verdict
        if self.is_unattended:
            return Verdict.BOTH_ABSENT
        if self.record and self.record.result:
            return Verdict.of(self.record.result)
        return self.default

    @property
    def winner(self) -> str | None:
        color = self.verdict.winner(self.slot.time_control) if self.verdict else None
        return self.slot.player(color) if color else None

    def points(self, name: str) -> float:
        verdict = self.verdict
        return verdict.points(self.slot.color_of(name), self.slot.time_control) if verdict else 0.0
