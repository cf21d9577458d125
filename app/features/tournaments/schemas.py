"""What is said of a tournament in every format. Each format adds fields of its own."""

from enum import IntEnum
from typing import Annotated

from app.features.games.schemas import Clock, Player, Position, Title, Variant
from app.transport.wire import Instant, Wire, doc
from arena.game.events import Status
from arena.game.perf_type import PerfType
from arena.game.start import Variant as VariantKey
from arena.tournament.settings import ChatFor
from clocks.color import Color

RealName = Annotated[str, doc("From the roster, for readers who may see real names")]


class Stage(IntEnum):
    """10 is to come, 20 is in play and 30 is finished."""

    CREATED = 10
    STARTED = 20
    FINISHED = 30


class TournamentClock(Clock, kw_only=True):
    limit: Annotated[float, doc("The same as `initial`")]


class TournamentPerf(Wire):
    key: PerfType
    name: str
    position: int


class Winner(Wire, kw_only=True):
    id: str
    name: str
    display_name: RealName | None = None
    by_lot: Annotated[bool, doc("Nothing but the lot put them first")] = False


class Summary(Wire, kw_only=True):
    id: str
    full_name: str
    created_by: str
    system: str
    status: Stage
    starts_at: Instant
    time_zone: str
    clock: TournamentClock
    armageddon: bool
    rated: bool
    position: Annotated[Position, doc("The start of every game, if one is given")] | None = None
    nb_openings: Annotated[int, doc("How many starts are given, as a position or a book")] = 0
    perf: TournamentPerf
    nb_players: int
    private: bool
    counts: Annotated[bool, doc("If false, it has no winner, prize or trophy")]
    team_member: Annotated[str, doc("The one team whose members may enter")] | None = None
    over_the_board: bool = False
    hidden: bool = False
    publish_names: bool = False
    official: Annotated[bool, doc("One of the site's own events, to come or in play")] = False
    cancelled: bool = False
    ended_early: bool = False
    trophy: str | None = None
    series: Annotated[str, doc("The id of the series in whose table it counts")] | None = None
    winner: Winner | None = None


class Listing(Summary, kw_only=True):
    """A tournament as a line in a list."""

    variant: Variant


class Conditions(Wire, kw_only=True):
    password: Annotated[bool, doc("Whether there is an entry code")]
    allow_list: Annotated[bool, doc("Whether only those on a list may enter")]
    min_rating: int | None = None
    max_rating: int | None = None
    bots: bool
    members_only: bool


class Duellist(Wire):
    """A name, a rating, a rank and a title."""

    n: str
    r: int
    k: int | None = None
    t: Title | None = None


class Duel(Wire):
    """A game in play, with White first."""

    id: str
    p: list[Duellist]


class Featured(Wire):
    id: str


class Head(Summary, kw_only=True):
    """What does not depend on the reader's own entry, nor on the mere passing of time."""

    variant: Annotated[VariantKey, doc("`standard` or `chess960`")]
    description: str
    co_organisers: Annotated[tuple[str, ...], doc("Their ids")] = ()
    is_started: bool
    is_finished: bool
    first_move_seconds: float
    spectator_delay: Annotated[float, doc("Seconds")] = 0
    has_chat: bool
    chat_for: ChatFor | None = None
    may_cancel: bool
    conditions: Conditions
    max_players: int | None = None
    nb_rulings: int
    nb_games: int
    nb_playing: int
    duels: Annotated[list[Duel], doc("The games of the best-placed players")]
    featured: Featured | None = None


class Row(Player, kw_only=True):
    """A line of the standings."""

    rank: Annotated[int, doc("Shared by players whom no tie-break separates")]
    score: float
    display_name: RealName | None = None
    withdraw: Annotated[bool, doc("Paused or withdrawn")] = False
    away: Annotated[bool, doc("Not connected")] = False
    game_id: Annotated[str, doc("Their game in play")] | None = None


class ResultRow(Wire, kw_only=True):
    """A line of the results. `rating` is the one on this server."""

    rank: int
    username: str
    title: Title | None = None
    rating: int
    provisional: bool = False
    team: str | None = None
    score: float
    display_name: RealName | None = None
    withdraw: bool = False


class Standing(Wire, kw_only=True):
    page: int
    players: list[Row]


class Me(Wire, kw_only=True):
    """Where the reader stands."""

    rank: int
    score: float
    team: str | None = None
    withdraw: bool
    unpaid: bool = False
    may_resume_at: Instant | None = None
    game_id: str | None = None


class Organiser(Wire, kw_only=True):
    """What only the organiser and admins see."""

    password: str | None = None
    allow_list: tuple[str, ...]
    invited: list[str]
    trusted: Annotated[bool, doc("Whether the reader is an admin or a trusted arbiter")]


class TournamentPage(Head, kw_only=True):
    url: str
    standing: Standing
    seconds_to_start: int | None = None
    seconds_to_finish: int | None = None
    podium: Annotated[list[Row], doc("Everyone ranked third or better, ten at most")] | None = None
    me: Me | None = None
    invited: Annotated[bool, doc("The reader has an invitation to answer")] = False
    organiser: Organiser | None = None


class IfDrawn(Wire):
    """What a draw would score, from this length of game on."""

    from_ply: int
    points: int
    reason: str
    text: str


class Worth(Wire, kw_only=True):
    """What a game did, or may do, for one of its players."""

    counted: Annotated[bool, doc("False for a game that ended after the tournament")] | None = None
    rating_diff: int | None = None
    points: float | None = None
    reason: Annotated[str, doc("In an arena, why those points")] | None = None
    text: str | None = None
    if_drawn: list[IfDrawn] | None = None


class Pairing(Worth, kw_only=True):
    """One game of a player. `op` is the opponent, and a draw has no `win`."""

    id: str
    color: Color
    op: Player
    status: Status
    win: bool | None = None
    berserk: bool = False
    ended_at: Instant | None = None
    ruled: bool = False


class PlayerPage(Wire):
    player: Row
    pairings: Annotated[list[Pairing], doc("Newest first")]


class FoundPlayers(Wire):
    players: list[Row]


class Climb(Wire):
    name: str
    points: Annotated[list[tuple[int, float]], doc("The time and the score after each game")]


class Climbs(Wire):
    players: list[Climb]


class Ruling(Wire, kw_only=True):
    """Something that the arbiter did. Its `type` says which other fields it has."""

    type: str
    by: str
    reason: str
    at: Instant
