"""Who may act in a game, and who may see its evaluations."""

from collections.abc import Sequence
from itertools import takewhile

from app.platform.errors import Forbidden
from app.platform.identity.caller import Caller
from arena.game.events import Evaluated, GameCreated, GameEnded, GameEvent
from arena.game.game import Game

EVALUATIONS_BEHIND_PLIES = 6


def require_player(caller: Caller, game: GameCreated) -> None:
    if caller.user.name not in (game.white.name, game.black.name):
        raise Forbidden("This is not your game", code="notYourGame")


def evaluations_for(caller: Caller | None, game: Game) -> list[Evaluated]:
    """An opponent could watch without signing in, so nobody is shown what could still help."""
    if game.ended:
        return [each for each in game.evaluations if each.ply <= game.ply]
    players = (game.created.white, game.created.black)
    if any(not player.bot or (caller and caller.user.name == player.name) for player in players):
        return []
    return [each for each in game.evaluations if each.ply <= game.ply - EVALUATIONS_BEHIND_PLIES]


def shown_at(events: Sequence[GameEvent], until_ms: int) -> Sequence[GameEvent]:
    """What a delayed reader may have of a game's log. Once it is over, that is all of it."""
    if any(isinstance(event, GameEnded) for event in events[-2:]):
        return events
    return [events[0], *takewhile(lambda event: event.at_ms <= until_ms, events[1:])]
