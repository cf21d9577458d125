"""Who may act in a game."""

from app.platform.errors import Forbidden
from app.platform.identity.caller import Caller
from arena.game.events import GameCreated


def require_player(caller: Caller, game: GameCreated) -> None:
    if caller.user.name not in (game.white.name, game.black.name):
        raise Forbidden("This is not your game", code="notYourGame")
