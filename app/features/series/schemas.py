from typing import Annotated, Any

from app.features.tournaments.schemas import Listing, Winner
from app.transport.refusals import Refusal
from app.transport.wire import Instant, Wire, doc


class SeriesLine(Wire, kw_only=True):
    id: str
    name: str
    created_by: Annotated[str, doc("Its organiser's id")]
    private: bool = False
    repeat: str | None = None
    first_start: str | None = None
    time_zone: str
    best_of: int | None = None
    place_points: list[float] | None = None
    season_trophy: str | None = None
    finished: bool = False


class SeriesList(Wire):
    series: list[SeriesLine]


class SeriesDate(Wire, kw_only=True):
    date: Annotated[str, doc("The local time that the rule gives it, which is its name")]
    starts_at: Instant
    skipped: bool = False
    moved: bool = False
    tournament: Annotated[str, doc("Once it has been created")] | None = None


class SeasonResult(Wire):
    tournament: str
    points: float
    dropped: Annotated[bool, doc("It is not among the player's best")] = False


class SeasonLine(Wire, kw_only=True):
    name: str
    display_name: str | None = None
    rank: Annotated[int, doc("Shared by players with the same score")]
    score: float
    results: list[SeasonResult]


class SeriesOrganiser(Wire, kw_only=True):
    fields: Annotated[dict[str, Any], doc("What each event is created with")]
    problem: Annotated[Refusal, doc("Why the next event could not be created")] | None = None


class SeriesPage(SeriesLine, kw_only=True):
    """It has only the events that the reader may see, and its table counts no other."""

    description: str
    dates: Annotated[list[Instant], doc("The next ten starts")]
    schedule: Annotated[list[SeriesDate], doc("The same, with the dates that are skipped")]
    tournaments: Annotated[list[str], doc("The ids of its events, the first to start first")]
    events: Annotated[list[Listing], doc("The same in full")]
    standing: list[SeasonLine]
    champions: Annotated[list[Winner], doc("Once the season is over")]
    organiser: SeriesOrganiser | None = None
