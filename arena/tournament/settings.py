"""What an organiser chooses. These fields are stored: add to them with defaults, never rename."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from arena.teams import USUAL_LEADERS
from clocks.time_control import ARMAGEDDON, TimeControl
from pairing.fide import TieBreak

#: The usual first-move countdown where games start whether or not the players are ready.
FIXED_GAMES_FIRST_MOVE_MS = 120_000


class System(StrEnum):
    ARENA = "arena"
    SWISS = "swiss"
    ROUND_ROBIN = "roundRobin"
    KNOCKOUT = "knockout"
    CHALLENGE = "challenge"


class PairBy(StrEnum):
    RATING = "rating"
    RANK = "rank"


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
class ArenaOptions:
    duration_ms: int = 3_600_000
    berserkable: bool = True
    streakable: bool = True
    pair_by: PairBy = PairBy.RATING


@dataclass(frozen=True, slots=True)
class Battle:
    """`teams` are names by id. A team scores with its best `leaders` players."""

    teams: dict[str, str]
    leaders: int = USUAL_LEADERS


@dataclass(frozen=True, slots=True)
class Stage:
    """A rung of a match's ladder: this many games on this clock."""

    time_control: TimeControl
    games: int = 1


def _rapid_ladder(minutes: int) -> tuple[Stage, ...]:
    first, second = TimeControl(minutes * 60_000, 10_000), TimeControl(10 * 60_000, 10_000)
    return Stage(first, 2), Stage(second, 2), Stage(ARMAGEDDON)


@dataclass(frozen=True, slots=True)
class Ladders:
    """A playoff's stages, by how many are tied. Three play all but the last as round robins."""

    two: tuple[Stage, ...] = _rapid_ladder(20)
    three: tuple[Stage, ...] = _rapid_ladder(15)
    four: tuple[Stage, ...] = _rapid_ladder(15)


@dataclass(frozen=True, slots=True)
class RoundsOptions:
    """With no `interval_ms`, each round waits for the organiser.

    `count` and `most_byes` are a Swiss's, and `double` is a round robin's.
    """

    count: int = 0
    interval_ms: int | None = 30_000
    most_byes: int = 1
    double: bool = False
    tie_breaks: tuple[TieBreak, ...] = (
        TieBreak.BUCHHOLZ_CUT_1,
        TieBreak.BUCHHOLZ,
        TieBreak.SONNEBORN_BERGER,
        TieBreak.DIRECT_ENCOUNTER,
    )
    playoff: bool = False
    ladders: Ladders = field(default_factory=Ladders)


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


@dataclass(frozen=True, slots=True)
class Prizes:
    """No money moves. Unless `shared`, tie-breaks part the players who are level on points."""

    currency: str = "$"
    fee_cents: int = 0
    place_cents: tuple[int, ...] = ()
    gain_cents: int = 0
    shared: bool = True


@dataclass(frozen=True, slots=True)
class TournamentSettings:
    name: str
    time_control: TimeControl
    starts_ms: int
    first_move_ms: int
    system: System = System.ARENA
    rated: bool = True
    description: str = ""
    private: bool = False
    has_chat: bool = True
    entry: Entry = field(default_factory=Entry)
    arena: ArenaOptions = field(default_factory=ArenaOptions)
    over_the_board: bool = False
    battle: Battle | None = None
    rounds: RoundsOptions = field(default_factory=RoundsOptions)
    prizes: Prizes = field(default_factory=Prizes)
    trophy: str = ""
    knockout: KnockoutOptions = field(default_factory=KnockoutOptions)
    chat_for: ChatFor = ChatFor.EVERYONE
    #: An IANA name. Exports and trophies give its dates.
    time_zone: str = "UTC"
    #: These two are an admin's to set.
    hidden: bool = False
    publish_names: bool = False

    @property
    def teams(self) -> tuple[str, ...]:
        """The ids of the teams whose tournament this is."""
        return tuple(self.battle.teams if self.battle else filter(None, [self.entry.team]))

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
            hidden=wanted.hidden,
            publish_names=wanted.publish_names,
        )

    def with_changes_allowed_in_play(self, wanted: "TournamentSettings") -> "TournamentSettings":
        """These settings, with as much of `wanted` as may still change after the start."""
        return replace(
            self.with_changes_allowed_at_any_time(wanted),
            has_chat=wanted.has_chat,
            chat_for=wanted.chat_for,
            entry=wanted.entry,
            battle=wanted.battle,
            arena=replace(self.arena, duration_ms=wanted.arena.duration_ms),
            rounds=replace(
                wanted.rounds, double=self.rounds.double, tie_breaks=self.rounds.tie_breaks
            ),
            prizes=wanted.prizes,
            trophy=wanted.trophy,
        )
