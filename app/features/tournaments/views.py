"""A tournament as a line in a list, and as the head of its own page."""

from typing import Any, TypeVar

from msgspec.structs import asdict

from app.features.games import views as games
from app.features.tournaments import schemas
from app.features.tournaments.formats import view_of
from app.features.tournaments.schemas import Head, Listing, Stage
from app.features.tournaments.sight import Sight
from app.transport.wire import extend, plain
from arena.game.events import Player
from arena.game.perf_type import PerfType
from arena.tournament.tournament import Tournament

H = TypeVar("H", bound=Head)

_DUELS = 6
#: Top games are sought among this many leaders.
_DUELLISTS = 100
_LICHESS_ORDER = ("bullet", "blitz", "rapid", "classical", "ultraBullet", "chess960")


def stage(tournament: Tournament) -> Stage:
    if tournament.finished:
        return Stage.FINISHED
    return Stage.CREATED if tournament.started_ms is None else Stage.STARTED


def perf(key: PerfType) -> schemas.TournamentPerf:
    return schemas.TournamentPerf(key, key.label, _LICHESS_ORDER.index(key))


def listing(tournament: Tournament, sight: Sight) -> Listing:
    variant = games.variant(tournament.settings.setup.variant)
    line = Listing(**asdict(_summary(tournament, sight)), variant=variant)
    return extend(line, view_of(tournament).listing(tournament.format))


def head(kind: type[H], tournament: Tournament, now_ms: int, sight: Sight, **more: Any) -> H:
    """`more` are the fields that `kind` has beyond a `Head`'s."""
    settings, entry, duels = tournament.settings, tournament.settings.entry, _duels(tournament)
    shared = kind(
        **asdict(_summary(tournament, sight)),
        variant=settings.setup.variant,
        description=settings.description,
        co_organisers=settings.organisers,
        is_started=stage(tournament) is Stage.STARTED,
        is_finished=tournament.finished is not None,
        first_move_seconds=plain(settings.first_move_ms / 1000),
        spectator_delay=plain(settings.spectator_delay_ms / 1000),
        has_chat=settings.has_chat,
        chat_for=settings.chat_for if settings.teams else None,
        may_cancel=not (tournament.has_play or tournament.is_cancelled),
        conditions=schemas.Conditions(
            password=bool(entry.password),
            allow_list=bool(entry.allow_list),
            min_rating=entry.min_rating,
            max_rating=entry.max_rating,
            bots=entry.bots,
            members_only=entry.members_only,
        ),
        max_players=tournament.format.most_players,
        nb_rulings=len(tournament.rulings),
        nb_games=len(tournament.games),
        nb_playing=len(tournament.in_play),
        duels=duels,
        featured=schemas.Featured(duels[0].id) if duels else None,
        **more,
    )
    view, format = view_of(tournament), tournament.format
    return extend(extend(shared, view.listing(format)), view.head(format, now_ms, sight))


def _summary(tournament: Tournament, sight: Sight) -> schemas.Summary:
    settings, finished = tournament.settings, tournament.finished
    clock = games.clock(settings.time_control)
    return schemas.Summary(
        id=tournament.id,
        full_name=settings.name,
        created_by=tournament.creator,
        system=settings.system,
        status=stage(tournament),
        starts_at=tournament.starts_ms,
        time_zone=settings.time_zone,
        clock=schemas.TournamentClock(**asdict(clock), limit=clock.initial),
        armageddon=settings.time_control.is_armageddon,
        rated=settings.rated,
        position=games.position(start) if (start := settings.setup.position) else None,
        nb_openings=len(settings.setup.book),
        perf=perf(settings.perf_type),
        nb_players=len(tournament.entrants),
        private=settings.private,
        counts=tournament.counts,
        team_member=settings.entry.team,
        over_the_board=settings.over_the_board,
        hidden=settings.hidden,
        publish_names=settings.publish_names,
        official=settings.official and not finished,
        cancelled=tournament.is_cancelled,
        ended_early=tournament.end_called_ms is not None,
        trophy=settings.trophy or None,
        series=settings.series or None,
        winner=_winner(tournament, finished.winner, sight)
        if finished and finished.winner
        else None,
    )


def _winner(tournament: Tournament, name: str, sight: Sight) -> schemas.Winner:
    by_lot = tournament.format.lot(name) is not None
    return schemas.Winner(
        id=name.lower(), name=name, display_name=sight.real_name(name), by_lot=by_lot
    )


def _duels(tournament: Tournament) -> list[schemas.Duel]:
    duels: dict[str, schemas.Duel] = {}
    for name in tournament.ranked(0, _DUELLISTS) if tournament.in_play else ():
        record = tournament.entrants[name].playing
        if record and (game := record.created).id not in duels:
            sides = [_duellist(tournament, game.white), _duellist(tournament, game.black)]
            duels[game.id] = schemas.Duel(game.id, sides)
            if len(duels) == _DUELS:
                break
    return list(duels.values())


def _duellist(tournament: Tournament, player: Player) -> schemas.Duellist:
    rank = tournament.rank(player.name) if player.name in tournament.entrants else None
    return schemas.Duellist(player.name, player.rating, rank, games.title(player))
