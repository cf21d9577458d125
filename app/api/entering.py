"""Entering an account in a tournament, from a route or from a socket."""

from app.accounts import User
from app.live.followed import LiveTournament
from app.node import Node
from arena.game.events import Player
from clocks.time_control import Speed


async def player_of(node: Node, user: User, speed: Speed) -> Player:
    rating = await node.accounts.rating(user.name, speed)
    return Player(user.name, rating.shown, rating.provisional, user.bot)


async def enter(
    node: Node,
    live: LiveTournament,
    user: User,
    *,
    password: str | None = None,
    by_organiser: bool = False,
) -> None:
    # Coming back from a pause needs no rating, and so works while SQL is away.
    entrant = live.state.entrants.get(user.name)
    speed = live.state.settings.time_control.speed
    player = entrant.player if entrant else await player_of(node, user, speed)
    await node.tournaments.submit(
        live,
        lambda tournament, now_ms: tournament.join(
            player, now_ms, password=password, by_organiser=by_organiser
        ),
    )
