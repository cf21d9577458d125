"""A tournament as a line in a list, and as the head of its own page."""

from app.api.views import formats
from app.api.views.game import clock_json
from app.api.views.json import Json, plain, present, text
from app.api.views.sight import Sight
from app.db.archive import TournamentSummary
from arena.game.events import Player
from arena.tournament.tournament import Tournament

CREATED, STARTED, FINISHED = 10, 20, 30

_DUELS = 6
#: Top games are sought among this many leaders.
_DUELLISTS = 100


def listing(tournament: Tournament, sight: Sight) -> Json:
    settings, finished = tournament.settings, tournament.finished
    control, started_ms = settings.time_control, tournament.started_ms
    clock = clock_json(control)
    winner = finished and finished.winner
    return present(
        id=tournament.id,
        fullName=settings.name,
        createdBy=tournament.creator,
        system=settings.system,
        status=FINISHED if finished else CREATED if started_ms is None else STARTED,
        startsAt=settings.starts_ms if started_ms is None else started_ms,
        clock={"limit": clock["initial"], **clock},
        armageddon=control.is_armageddon,
        rated=settings.rated,
        variant={"key": "standard", "short": "Std", "name": "Standard"},
        perf={"key": control.speed, "name": control.speed[0].upper() + control.speed[1:]},
        nbPlayers=len(tournament.entrants),
        private=settings.private,
        teamMember=settings.entry.team,
        overTheBoard=settings.over_the_board or None,
        timeZone=settings.time_zone,
        hidden=settings.hidden or None,
        publishNames=settings.publish_names or None,
        cancelled=tournament.is_cancelled or None,
        endedEarly=tournament.end_called_ms is not None or None,
        counts=tournament.counts,
        trophy=settings.trophy or None,
        winner=_winner(tournament, winner, sight) if winner else None,
    ) | formats.listing_fields(tournament)


def head(tournament: Tournament, now_ms: int, sight: Sight) -> Json:
    """The same for every reader with this sight, and unchanged by the mere passing of time."""
    settings, entry = tournament.settings, tournament.settings.entry
    duels = _duels(tournament)
    return (
        listing(tournament, sight)
        | present(
            variant="standard",
            description=settings.description,
            isStarted=tournament.started_ms is not None and not tournament.finished,
            isFinished=tournament.finished is not None,
            firstMoveSeconds=plain(settings.first_move_ms / 1000),
            hasChat=settings.has_chat,
            chatFor=settings.chat_for if settings.teams else None,
            mayCancel=not (tournament.has_play or tournament.is_cancelled),
            conditions=present(
                password=bool(entry.password),
                allowList=bool(entry.allow_list),
                minRating=entry.min_rating,
                maxRating=entry.max_rating,
                bots=entry.bots,
                membersOnly=entry.members_only,
            ),
            maxPlayers=tournament.most_players,
            nbRulings=len(tournament.rulings),
            nbGames=len(tournament.games),
            nbPlaying=len(tournament.in_play),
            duels=duels,
            featured={"id": duels[0]["id"]} if duels else None,
        )
        | formats.live_fields(tournament, now_ms, sight)
    )


def summary(tournament: Tournament) -> TournamentSummary:
    finished, line = tournament.finished, listing(tournament, Sight())
    assert finished
    return TournamentSummary(
        id=tournament.id,
        name=tournament.settings.name,
        system=tournament.settings.system,
        creator=tournament.creator,
        starts_ms=line["startsAt"],
        finished_ms=finished.at_ms,
        private=tournament.settings.private
        or tournament.settings.hidden
        or tournament.is_cancelled,
        winner=finished.winner,
        players=len(tournament.entrants),
        listing=text(line),
    )


def _winner(tournament: Tournament, name: str, sight: Sight) -> Json:
    by_lot = tournament.lot(name) is not None or None
    return present(id=name.lower(), name=name, displayName=sight.real_name(name), byLot=by_lot)


def _duels(tournament: Tournament) -> list[Json]:
    """The games in play of the best-placed players."""
    duels: dict[str, Json] = {}
    for name in tournament.ranked(0, _DUELLISTS) if tournament.in_play else ():
        record = tournament.entrants[name].playing
        if record and (game := record.created).id not in duels:
            sides = [_duellist(tournament, game.white), _duellist(tournament, game.black)]
            duels[game.id] = {"id": game.id, "p": sides}
            if len(duels) == _DUELS:
                break
    return list(duels.values())


def _duellist(tournament: Tournament, player: Player) -> Json:
    rank = tournament.rank(player.name) if player.name in tournament.entrants else None
    return present(n=player.name, r=player.rating, k=rank, t="BOT" if player.bot else None)
