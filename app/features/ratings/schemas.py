from typing import Annotated, Literal

from app.engine.archive.ledger import Cause
from app.transport.wire import Instant, Wire, doc
from arena.game.perf_type import PerfType


class LedgerEvent(Wire):
    id: str
    full_name: str


class LedgerEntry(Wire, kw_only=True):
    """Of a game that the reader may not see, only the change is told."""

    cause: Cause
    at: Instant
    change: int
    rating: Annotated[int, doc("The sum of the entries up to this one")]
    tournament: LedgerEvent | None = None
    game: Annotated[str, doc("If it was played on the server")] | None = None
    over_the_board: bool = False
    opponent: Annotated[str, doc("Their id")] | None = None
    score: Annotated[float, doc("1, 0.5 or 0")] | None = None
    by: Annotated[str, doc("The id of whoever corrected or adjusted")] | None = None
    reason: str | None = None


class RatingLedger(Wire, kw_only=True):
    entries: Annotated[list[LedgerEntry], doc("Newest first")]
    next: Annotated[int, doc("Give it as `before` for older entries")] | None = None


class RatingHistory(Wire):
    name: str
    points: Annotated[list[list[int]], doc("Year, month from 0, day and rating, for each day")]


class ListedRating(Wire, kw_only=True):
    rank: Annotated[int, doc("The unrated have none")] | None = None
    username: str
    title: Literal["BOT"] | None = None
    display_name: str | None = None
    rating: int | None = None
    provisional: bool = False
    source: Annotated[str, doc("`played`, `adjusted`, `import`, or one of the roster's")]
    games: int
    progress: Annotated[int, doc("The change over the last 12 rated games")]


class RatingList(Wire):
    speed: PerfType
    players: list[ListedRating]


class TopPerf(Wire):
    rating: int
    progress: int


class TopUser(Wire):
    id: str
    username: str
    perfs: dict[str, TopPerf]


class TopUsers(Wire):
    users: list[TopUser]
