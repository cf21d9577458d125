"""Lists of tournaments, trophies and exported games."""

from typing import Annotated

from app.features.games.schemas import Clock, InitialFen, Opening, Title
from app.features.tournaments.schemas import Listing, ResultRow, Winner, Worth
from app.transport.wire import Instant, Wire, doc
from arena.game.events import Status
from arena.game.perf_type import PerfType
from arena.game.start import Variant
from clocks.color import Color
from clocks.time_control import Speed


class TournamentLists(Wire, kw_only=True):
    created: Annotated[list[Listing], doc("Those to come, the soonest first")]
    started: list[Listing]
    finished: Annotated[list[Listing], doc("The latest few, on the first page only")]
    next_page: Annotated[int, doc("Present if more are to come or in play")] | None = None


class PlayedResult(ResultRow, kw_only=True):
    games: int


class PlayedTournament(Wire):
    tournament: Listing
    player: PlayedResult


class WonTournament(Wire):
    id: str
    full_name: str
    starts_at: Instant
    nb_players: int
    series: Annotated[bool, doc("It is the season of a series, and not a tournament")] = False


class Champion(Winner, kw_only=True):
    year: Annotated[int, doc("Of the start, in the tournament's time zone")]
    tournament: WonTournament


class Trophy(Wire, kw_only=True):
    name: str
    keeper: Annotated[str, doc("Its organiser. The club's own trophies have none")] | None = None
    champions: Annotated[list[Champion], doc("Newest first")]


class Trophies(Wire):
    trophies: list[Trophy]


class ExportedUser(Wire):
    id: str
    name: str
    title: Title | None = None


class ExportedSeat(Worth, kw_only=True):
    user: ExportedUser
    rating: Annotated[int, doc("Before the game")]
    provisional: bool = False
    team: Annotated[str, doc("In a team battle")] | None = None
    berserk: bool = False


class ExportedPlayers(Wire):
    white: ExportedSeat
    black: ExportedSeat


class ExportedClock(Clock, kw_only=True):
    total_time: Annotated[int, doc("The estimate for one player that decides the speed")]


class ExportedEvent(Wire):
    id: str
    name: str


class ExportedGame(Wire, kw_only=True):
    """Lichess's export of a game. Its result is the one that stands, after any ruling."""

    id: str
    rated: bool
    variant: Variant
    initial_fen: InitialFen | None = None
    speed: Speed
    perf: PerfType
    created_at: Instant
    last_move_at: Instant
    status: Status
    winner: Color | None = None
    reason: Annotated[str, doc("Why it was drawn")] | None = None
    players: ExportedPlayers
    moves: Annotated[str, doc("In SAN, with spaces between")] | None = None
    clocks: Annotated[list[int], doc("Centiseconds left after each move")] | None = None
    clock: ExportedClock
    source: Annotated[
        str, doc("`arena`, `swiss`, `tournament`, `pool`, or `friend` for a challenge")
    ]
    tournament: str | None = None
    arena_tour: ExportedEvent | None = None
    swiss_tour: ExportedEvent | None = None
    counted: Annotated[bool, doc("Whether it entered its tournament's standings")] | None = None
    opening: Opening | None = None
    last_fen: str | None = None
    slot: Annotated[str, doc("For a forfeit, or a result from over the board")] | None = None
    pgn: str | None = None
