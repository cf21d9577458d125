"""Who may act in a game, and who may see its evaluations."""

from app.platform.errors import Forbidden
from app.platform.identity.caller import Caller
from arena.game.events import Evaluated, GameCreated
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
