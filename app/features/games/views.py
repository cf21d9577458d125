"""A game's players, clock and origin."""

from app.features.games import schemas
from app.transport.wire import plain
from arena.game.events import GameCreated, Player
from arena.game.start import Start, Variant
from arena.host import Host
from arena.tournament.ids import tournament_of
from arena.tournament.tournament import Tournament
from clocks.time_control import TimeControl

_SHORT_NAMES = {Variant.STANDARD: "Std", Variant.CHESS960: "960", Variant.FROM_POSITION: "FEN"}


def variant(key: Variant) -> schemas.Variant:
    return schemas.Variant(key, key.label, _SHORT_NAMES[key])


def position(start: Start) -> schemas.Position:
    return schemas.Position(fen=start.fen, name=start.name, eco=start.eco)


def side_clock(control: TimeControl) -> schemas.SideClock:
    return schemas.SideClock(plain(control.initial_ms / 1000), plain(control.increment_ms / 1000))


def clock(control: TimeControl) -> schemas.Clock:
    black_ms = control.black_initial_ms
    return schemas.Clock(
        initial=plain(control.initial_ms / 1000),
        increment=plain(control.increment_ms / 1000),
        black_initial=None if black_ms is None else plain(black_ms / 1000),
        increment_from_move=None if black_ms is None else control.increment_from_move,
        black=side_clock(control.black_odds) if control.black_odds else None,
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


def source(created: GameCreated, host: Host) -> str:
    return source_of(created, host.settings.system if isinstance(host, Tournament) else None)


def source_of(created: GameCreated, system: str | None) -> str:
    """Lichess's word for how a game came about. A challenge's game has no system."""
    if system is None:
        return "pool" if created.pooled else "friend"
    return system if system in ("arena", "swiss") else "tournament"
