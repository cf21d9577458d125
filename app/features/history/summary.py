"""What the read model keeps of a finished log, and the lines of lists that it gives back."""

from msgspec.json import decode
from msgspec.structs import asdict

from app.engine.archive.summaries import EntryRow, LogSummary, TournamentRow
from app.features.games import views as games
from app.features.games.schemas import Position
from app.features.history import audience, format_fields, seen_game
from app.features.history.particulars import particulars_of
from app.features.history.schemas import PlayedResult
from app.features.tournaments import schemas, standings
from app.features.tournaments.schemas import Listing, ResultRow, Stage
from app.features.tournaments.sight import Sight
from app.features.tournaments.views import listing, perf
from app.transport.steps import Steps, gathered
from app.transport.turns import in_slices
from app.transport.wire import plain, text
from arena.game.start import Variant
from arena.host import Host
from arena.tournament.records import Entrant
from arena.tournament.tournament import Tournament


async def summarise(host: Host) -> LogSummary | None:
    return await in_slices(lambda: summary_steps(host), lambda: host.length)


def summary_steps(host: Host) -> Steps[LogSummary | None]:
    """None for a log that is not over."""
    if not host.is_settled:
        return None
    played = yield from gathered(seen_game.columns(host, record) for record in host.ended_games)
    if not isinstance(host, Tournament):
        return LogSummary(played)
    entries = yield from gathered(entry_row(host, name) for name in host.entrants)
    viewers, particulars = audience.viewers_of(host), text(particulars_of(host))
    return LogSummary(played, _tournament_row(host), entries, teams_of(host), viewers, particulars)


def teams_of(tournament: Tournament) -> list[str]:
    settings = tournament.settings
    return sorted({*settings.teams, *filter(None, [settings.entry.team])})


def _tournament_row(tournament: Tournament) -> TournamentRow:
    settings, line = tournament.settings, listing(tournament, Sight())
    control = settings.time_control
    assert tournament.finished
    return TournamentRow(
        id=line.id,
        name=line.full_name,
        system=line.system,
        creator=line.created_by,
        starts_ms=line.starts_at,
        finished_ms=tournament.finished.at_ms,
        time_zone=line.time_zone,
        initial_ms=control.initial_ms,
        increment_ms=control.increment_ms,
        black_initial_ms=control.black_initial_ms,
        rated=line.rated,
        over_the_board=line.over_the_board,
        private=line.private,
        hidden=line.hidden,
        cancelled=line.cancelled,
        publish_names=line.publish_names,
        counts=line.counts,
        ended_early=line.ended_early,
        team=line.team_member,
        trophy=settings.trophy,
        series=line.series,
        winner=line.winner.name if line.winner else None,
        won_by_lot=bool(line.winner and line.winner.by_lot),
        players=line.nb_players,
        format_fields=format_fields.beyond(Listing, line),
        variant=line.variant.key.value,
        openings=line.nb_openings,
        position=text(line.position) if line.position else None,
    )


def stored_listing(row: TournamentRow, sight: Sight) -> Listing:
    control = row.time_control
    clock, winner = games.clock(control), None
    if name := row.winner:
        winner = schemas.Winner(
            id=name.lower(), name=name, display_name=sight.real_name(name), by_lot=row.won_by_lot
        )
    shared = Listing(
        id=row.id,
        full_name=row.name,
        created_by=row.creator,
        system=row.system,
        status=Stage.FINISHED,
        starts_at=row.starts_ms,
        time_zone=row.time_zone,
        clock=schemas.TournamentClock(**asdict(clock), limit=clock.initial),
        armageddon=control.is_armageddon,
        rated=row.rated,
        perf=perf(row.perf_type),
        nb_players=row.players,
        private=row.private,
        counts=row.counts,
        team_member=row.team,
        over_the_board=row.over_the_board,
        hidden=row.hidden,
        publish_names=row.publish_names,
        cancelled=row.cancelled,
        ended_early=row.ended_early,
        trophy=row.trophy or None,
        series=row.series,
        winner=winner,
        variant=games.variant(Variant(row.variant)),
        nb_openings=row.openings,
        position=decode(row.position, type=Position) if row.position else None,
    )
    return format_fields.added_to(shared, row.format_fields)


def entry_row(tournament: Tournament, name: str) -> EntryRow:
    entrant = tournament.entrants[name]
    line = standings.result_row(tournament, name, Sight(), sheet=False)
    at_the_desk = standings.result_row(tournament, name, Sight(fees=True), sheet=False)
    return EntryRow(
        name=name,
        bot=entrant.player.bot,
        rank=line.rank,
        score=line.score,
        rating=line.rating,
        provisional=line.provisional,
        team=line.team,
        withdrawn=line.withdraw,
        games=len(entrant.games),
        last_game_ms=last_game_ms(tournament, entrant),
        format_fields=format_fields.beyond(ResultRow, line),
        desk_fields=None if at_the_desk == line else format_fields.beyond(ResultRow, at_the_desk),
    )


def last_game_ms(tournament: Tournament, entrant: Entrant) -> int | None:
    """When the latest of their finished games began. In a hall, the start stands for that."""
    if tournament.settings.over_the_board and tournament.format.has_taken_part(entrant.name):
        return tournament.starts_ms
    return next((r.created.at_ms for r in reversed(entrant.games) if r.result), None)


def stored_result(row: EntryRow, sight: Sight) -> PlayedResult:
    shared = PlayedResult(
        rank=row.rank,
        username=row.name,
        title="BOT" if row.bot else None,
        rating=row.rating,
        provisional=row.provisional,
        team=row.team,
        score=plain(row.score),
        display_name=sight.real_name(row.name),
        withdraw=row.withdrawn,
        games=row.games,
    )
    own = row.desk_fields if sight.fees and row.desk_fields else row.format_fields
    return format_fields.added_to(shared, own)
