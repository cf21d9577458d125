"""A game's chat. It is not in the game's log, so it neither renumbers nor delays a move."""

import msgspec

from app.main.node import Node
from app.platform.errors import TooMany
from app.platform.rate_limit import RateLimit
from app.platform.redis import keys
from app.transport.json import Json
from app.transport.wire import text
from arena.game.events import GameCreated
from arena.tournament.ids import tournament_of

TOPIC = "gameChat"
LONGEST_LINE = 280
LINES_A_MINUTE = 20
_KEPT_LINES = 100
_KEPT_S = 24 * 3600


class GameChat:
    def __init__(self, node: Node) -> None:
        self._node, self._store = node, node.store
        self._said = RateLimit(
            "Too many chat lines; try again in {minutes} min",
            LINES_A_MINUTE,
            60_000,
            node.time.now_ms,
            code="tooManyAttempts.gameChat",
        )

    async def say(self, game: GameCreated, name: str, room: str, words: str) -> None:
        """An empty line or one too many is dropped: a refusal would cost lichess-bot its move."""
        if not (words := " ".join(words.split())[:LONGEST_LINE]):
            return
        try:
            self._said.count((game.id, name))
        except TooMany:
            return
        if room == "player":
            kept = text({"user": name, "text": words})
            await self._store.run("say", _prefix(game.id), (name, kept, _KEPT_LINES, _KEPT_S))
        line = {"type": "chatLine", "game": game.id, "room": room, "username": name, "text": words}
        self._node.bus.broadcast(TOPIC, game.id, [game.white.name, game.black.name], line)

    async def read(self, game: str) -> list[Json]:
        """The latest lines of the players' room, oldest first."""
        lines = await self._store.call(self._store.redis.lrange(_prefix(game) + "chat", 0, -1))
        return [msgspec.json.decode(line) for line in lines]


def _prefix(game: str) -> str:
    return f"{keys.prefix(tournament_of(game))}talk:{game}:"
