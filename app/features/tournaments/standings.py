"""A tournament's players: pages of the standings, lines of results, one player's games."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from app.features.games import views as games
from app.features.tournaments.formats import view_of
from app.features.tournaments.schemas import Climb, Me, Pairing, ResultRow, Row, Standing, Worth
from app.features.tournaments.sight import Sight
from app.transport.wire import Wire, extend, plain
from arena.game.events import Status
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament
from clocks.color import Color

PAGE_SIZE = 10

IsOnline = Callable[[str], bool]


def page(
    tournament: Tournament, number: int, is_online: IsOnline, sight: Sight, size: int = PAGE_SIZE
) -> Standing:
    names = tournament.ranked((number - 1) * size, number * size)
    return Standing(page=number, players=[row(tournament, n, is_online, sight) for n in names])


def podium(tournament: Tournament, is_online: IsOnline, sight: Sight) -> list[Row]:
    """The first three, and whoever shares a rank with the third."""
    names = [name for name in tournament.ranked(0, PAGE_SIZE) if tournament.rank(name) <= 3]
    return [
        row(tournament, n, is_online, sight) for n in names if tournament.format.has_taken_part(n)
    ]


def row(tournament: Tournament, name: str, is_online: IsOnline, sight: Sight) -> Row:
    entrant = tournament.entrants[name]
    shared = Row(
        **asdict(games.player(entrant.player)),
        rank=tournament.rank(name),
        score=plain(tournament.score(name)),
        display_name=sight.real_name(name),
        withdraw=entrant.paused,
        away=not (tournament.finished or is_online(name)),
        game_id=entrant.playing.created.id if entrant.playing else None,
    )
    return extend(shared, view_of(tournament).row(tournament.format, name, sight))


def result_row(tournament: Tournament, name: str, sight: Sight, *, sheet: bool) -> ResultRow:
    entrant, view = tournament.entrants[name], view_of(tournament)
    shared = ResultRow(
        rank=tournament.rank(name),
        username=name,
        title=games.title(entrant.player),
        rating=entrant.player.rating,
        provisional=entrant.player.provisional,
        team=entrant.player.team,
        score=plain(tournament.score(name)),
        display_name=sight.real_name(name),
        withdraw=entrant.paused,
    )
    own = view.result(tournament.format, name, sight)
    return extend(shared, own if sheet else _without_sheet(own))


def _without_sheet(part: Wire | None) -> Wire | None:
    return replace(part, sheet=None) if part and "sheet" in part.__struct_fields__ else part


def me(tournament: Tournament, name: str) -> Me | None:
    """None for a reader who has not entered."""
    if (entrant := tournament.entrants.get(name)) is None:
        return None
    return Me(
        rank=tournament.rank(name),
        score=plain(tournament.score(name)),
        team=entrant.player.team,
        withdraw=entrant.paused,
        unpaid=not tournament.has_paid(name),
        may_resume_at=entrant.may_resume_ms if entrant.paused and entrant.may_resume_ms else None,
        game_id=entrant.playing.created.id if entrant.playing else None,
    )


def worth(tournament: Tournament, record: GameRecord, color: Color) -> Worth:
    scored = view_of(tournament).worth(tournament.format, record, color)
    counted = record.counted if record.result else None
    return replace(scored, counted=counted, rating_diff=record.rating_diff(color))


def pairing(tournament: Tournament, record: GameRecord, name: str) -> Pairing:
    color, result = record.color_of(name), record.official
    return Pairing(
        **asdict(worth(tournament, record, color)),
        id=record.created.id,
        color=color,
        op=games.player(record.opponent_of(name)),
        status=result.status if result else Status.STARTED,
        win=result.winner is color if result and result.winner else None,
        berserk=bool(result and result.is_berserk(color)),
        ended_at=result.at_ms if result else None,
        ruled=bool(result and record.ruling),
    )


def climb(tournament: Tournament, name: str) -> Climb:
    score, points = 0.0, [(tournament.starts_ms, 0.0)]
    for record in tournament.entrants[name].games:
        if record.result and record.counted:
            score += worth(tournament, record, record.color_of(name)).points or 0
            points.append((record.result.at_ms, plain(score)))
    return Climb(name, points)
