"""A Swiss in Lichess's words."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import field

from app.features.entries.conditions import Verdicts
from app.features.formats.rounds.service import in_rounds
from app.features.formats.rounds.view import tie_break_values
from app.features.games.schemas import Title
from app.features.games.views import title
from app.features.history.particulars import RoundsStats, stats_of
from app.transport.wire import Wire, doc, plain
from arena.formats.arena.scoring import Outcome, Sheet
from arena.game.start import Variant
from arena.tournament.tournament import Tournament

Date = Annotated[str, doc("ISO 8601")]


class SwissClock(Wire):
    limit: float
    increment: float


class NextSwissRound(Wire):
    at: Date
    seconds_left: int = field(name="in")


class LichessSwiss(Wire, kw_only=True):
    id: str
    name: str
    created_by: str
    starts_at: Date
    clock: SwissClock
    variant: Variant
    rated: bool
    status: Literal["created", "started", "finished"]
    round: int
    nb_rounds: int
    nb_players: int
    nb_ongoing: int
    next_round: NextSwissRound | None = None
    stats: RoundsStats | None = None
    verdicts: Verdicts


class LichessSwissResult(Wire, kw_only=True):
    rank: int
    points: float
    tie_break: Annotated[float, doc("The first of the tournament's tie-breaks")]
    rating: int
    username: str
    title: Title | None = None
    performance: int | None = None
    absent: bool = False


def swiss(tournament: Tournament, verdicts: Verdicts, now_ms: int) -> LichessSwiss:
    rounds, settings = in_rounds(tournament), tournament.settings
    is_coming = tournament.started_ms is None and not tournament.finished
    next_ms = rounds.next_round_ms if rounds.is_between_rounds and not rounds.stalled else None
    next_ms, control = settings.starts_ms if is_coming else next_ms, settings.time_control
    return LichessSwiss(
        id=tournament.id,
        name=settings.name,
        created_by=tournament.creator.lower(),
        starts_at=date(tournament.starts_ms),
        clock=SwissClock(plain(control.initial_ms / 1000), plain(control.increment_ms / 1000)),
        variant=settings.setup.variant,
        rated=settings.rated,
        status="finished" if tournament.finished else "created" if is_coming else "started",
        round=len(rounds.table.rounds),
        nb_rounds=rounds.table.planned_rounds,
        nb_players=len(tournament.entrants),
        nb_ongoing=len(rounds.fixtures.open),
        next_round=NextSwissRound(date(next_ms), max(0, next_ms - now_ms) // 1000)
        if next_ms
        else None,
        stats=stats_of(rounds) if tournament.finished else None,
        verdicts=verdicts,
    )


def result(tournament: Tournament, name: str) -> LichessSwissResult:
    entrant, sheet = tournament.entrants[name], Sheet()
    for record in entrant.games:
        if record.counted and (ending := record.official):
            outcome = Outcome.of(record.color_of(name), ending.winner)
            rating = record.opponent_of(name).rating
            sheet.add(outcome, plies=ending.plies, berserk=False, opponent_rating=rating)
    return LichessSwissResult(
        rank=tournament.rank(name),
        points=plain(tournament.score(name)),
        tie_break=tie_break_values(in_rounds(tournament).table, name)[0],
        rating=entrant.player.rating,
        username=name,
        title=title(entrant.player),
        performance=sheet.performance,
        absent=entrant.paused,
    )


def date(at_ms: int) -> str:
    return f"{datetime.fromtimestamp(at_ms // 1000, UTC):%Y-%m-%dT%H:%M:%S}.{at_ms % 1000:03}Z"
