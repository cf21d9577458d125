"""A game's players, clock and origin, and the game as an export."""

from msgspec import to_builtins

from app.features.games import schemas
from app.transport.json import Json, present
from app.transport.wire import plain
from arena.game.events import GameCreated, Player
from arena.game.game import Game
from arena.host import Host
from arena.pgn.write import san_moves
from arena.tournament.ids import tournament_of
from arena.tournament.tournament import Tournament
from clocks.color import Color
from clocks.time_control import TimeControl

_TOUR_KEYS = {"arena": "arenaTour", "swiss": "swissTour"}


def clock(control: TimeControl) -> schemas.Clock:
    black_ms = control.black_initial_ms
    return schemas.Clock(
        initial=plain(control.initial_ms / 1000),
        increment=plain(control.increment_ms / 1000),
        black_initial=None if black_ms is None else plain(black_ms / 1000),
        increment_from_move=None if black_ms is None else control.increment_from_move,
    )


def title(player: Player) -> schemas.Title | None:
    return "BOT" if player.bot else None


def player(player: Player) -> schemas.Player:
    return schemas.Player(
        id=player.name.lower(),
        name=player.name,
        title=title(player),
        rating=player.rating,
        provisional=player.provisional,
        team=player.team,
    )


def tournament_id(created: GameCreated) -> str | None:
    """None for the game of a challenge, which is the only kind that can be aborted."""
    return None if created.abortable else tournament_of(created.id)


def source(host: Host) -> str:
    """Lichess's word for how a game came about."""
    if not isinstance(host, Tournament):
        return "friend"
    return host.settings.system if host.settings.system in _TOUR_KEYS else "tournament"


def origin_json(host: Host) -> Json:
    """What an exported game says of the event that it belongs to."""
    fields: Json = {"source": source(host)}
    if isinstance(host, Tournament):
        fields["tournament"] = host.id
        if key := _TOUR_KEYS.get(host.settings.system):
            fields[key] = {"id": host.id, "name": host.settings.name}
    return fields


def export_json(game: Game, *, moves: bool, clocks: bool) -> Json:
    """Lichess's game export, less what only the tournament knows."""
    created = game.created
    speed = created.time_control.speed
    return present(
        id=created.id,
        rated=game.is_rated,
        variant="standard",
        speed=speed,
        perf=speed,
        createdAt=created.at_ms,
        lastMoveAt=game.ended.at_ms if game.ended else game.last_move_ms,
        status=game.status,
        winner=game.winner,
        reason=game.ended and game.ended.reason,
        players={color.value: _seat_json(game, color) for color in Color},
        moves=" ".join(san_moves(game)) if moves else None,
        clocks=[clock_ms // 10 for clock_ms in game.clocks_ms] if clocks else None,
        clock=to_builtins(clock(created.time_control))
        | {"totalTime": created.time_control.estimated_ms // 1000},
    )


def _seat_json(game: Game, color: Color) -> Json:
    seat = to_builtins(player(game.created.player(color)))
    user = {key: seat.pop(key) for key in ("id", "name", "title") if key in seat}
    return present(user=user, **seat, berserk=game.is_berserk(color) or None)
