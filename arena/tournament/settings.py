"""What an organiser chooses. These fields are stored: add to them with defaults, never rename."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, Protocol, Self
from zoneinfo import ZoneInfo

from arena.game.perf_type import PerfType
from arena.game.start import USUAL_SETUP, Setup
from clocks.time_control import TimeControl

USUAL_LEADERS = 5


class Options(Protocol):
    """What only one format has."""

    def with_changes_allowed_in_play(self, wanted: Self) -> Self: ...


class ChatFor(StrEnum):
    """Who may chat in a team's tournament."""

    EVERYONE = "everyone"
    MEMBERS = "members"
    LEADERS = "leaders"


@dataclass(frozen=True, slots=True)
class Entry:
    """Who may enter. `allow_list` holds lower-case names."""

    password: str | None = None
    allow_list: tuple[str, ...] = ()
    min_rating: int | None = None
    max_rating: int | None = None
    bots: bool = True
    #: The id of the one team whose members may enter.
    team: str | None = None
    members_only: bool = False


@dataclass(frozen=True, slots=True)
class Battle:
    """`teams` are names by id. A team scores with its best `leaders` players."""

    teams: dict[str, str]
    leaders: int = USUAL_LEADERS
    #: The id of the team whose leader created it.
    host: str | None = None


class Measure(StrEnum):
    RATING = "rating"
    AGE = "age"


@dataclass(frozen=True, slots=True)
class Band:
    """The players whose rating or age is between these two, both included. The unrated have 0."""

    measure: Measure
    lowest: int
    highest: int


@dataclass(frozen=True, slots=True)
class BandPrize:
    band: Band
    cents: int


@dataclass(frozen=True, slots=True)
class Prizes:
    """No money moves. Unless `shared`, tie-breaks part the players who are level on points."""

    currency: str = "$"
    fee_cents: int = 0
    place_cents: tuple[int, ...] = ()
    gain_cents: int = 0
    shared: bool = True
    by_band: tuple[BandPrize, ...] = ()
    one_each: bool = False


@dataclass(frozen=True, slots=True)
class TournamentSettings:
    name: str
    time_control: TimeControl
    starts_ms: int
    first_move_ms: int
    system: str
    #: Of the type that the format named by `system` declares.
    options: Any
    rated: bool = True
    description: str = ""
    private: bool = False
    has_chat: bool = True
    entry: Entry = field(default_factory=Entry)
    over_the_board: bool = False
    battle: Battle | None = None
    prizes: Prizes = field(default_factory=Prizes)
    trophy: str = ""
    chat_for: ChatFor = ChatFor.EVERYONE
    #: An IANA name. Exports and trophies give its dates.
    time_zone: str = "UTC"
    #: The id of the series in whose table it counts.
    series: str = ""
    #: These two are an admin's to set.
    hidden: bool = False
    publish_names: bool = False
    #: An admin or a trusted arbiter says that this is one of the community's own events.
    official: bool = False
    #: The ids of those who run it with its creator.
    organisers: tuple[str, ...] = ()
    setup: Setup = USUAL_SETUP
    #: How long a game in play is held back from all but its players and the organisers.
    spectator_delay_ms: int = 0

    @property
    def teams(self) -> tuple[str, ...]:
        """The ids of the teams whose tournament this is."""
        return tuple(self.battle.teams if self.battle else filter(None, [self.entry.team]))

    @property
    def host_team(self) -> str | None:
        """The id of the team whose leaders run it."""
        return self.battle.host if self.battle else self.entry.team

    @property
    def is_restricted(self) -> bool:
        """Whether a visitor may not see it."""
        return self.private or self.hidden

    @property
    def perf_type(self) -> PerfType:
        return PerfType.of(self.time_control, self.setup.variant)

    @property
    def can_be_rated(self) -> bool:
        return not (self.time_control.is_armageddon or self.setup.book)

    def local_time(self, at_ms: int) -> datetime:
        return datetime.fromtimestamp(at_ms // 1000, ZoneInfo(self.time_zone))

    def with_changes_allowed_at_any_time(
        self, wanted: "TournamentSettings"
    ) -> "TournamentSettings":
        """These settings, with what `wanted` changes in how the tournament is shown."""
        return replace(
            self,
            name=wanted.name,
            description=wanted.description,
            private=wanted.private,
            time_zone=wanted.time_zone,
            series=wanted.series,
            hidden=wanted.hidden,
            publish_names=wanted.publish_names,
            official=wanted.official,
            organisers=wanted.organisers,
        )

    def with_changes_allowed_in_play(self, wanted: "TournamentSettings") -> "TournamentSettings":
        """These settings, with as much of `wanted` as may still change after the start."""
        return replace(
            self.with_changes_allowed_at_any_time(wanted),
            has_chat=wanted.has_chat,
            chat_for=wanted.chat_for,
            entry=wanted.entry,
            battle=wanted.battle,
            options=self.options.with_changes_allowed_in_play(wanted.options),
            prizes=wanted.prizes,
            trophy=wanted.trophy,
        )
