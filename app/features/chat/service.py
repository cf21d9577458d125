"""A tournament's chat. It is no part of the record: Redis keeps the latest lines for a while."""

import secrets

import msgspec

from app.features.watch.leaderboards import Leaderboards
from app.main.node import Node
from app.platform.errors import Forbidden
from app.platform.rate_limit import RateLimit
from app.platform.redis import keys
from app.transport.json import Json
from app.transport.wire import text

LINES_A_MINUTE = 30
_KEPT_LINES = 200
_KEPT_S = 90 * 24 * 3600


class Chat:
    def __init__(self, node: Node, leaderboards: Leaderboards) -> None:
        self._node, self._store = node, node.store
        self._said = RateLimit(
            "Too many chat messages; try again in {minutes} min",
            LINES_A_MINUTE,
            60_000,
            node.time.now_ms,
            code="tooManyAttempts.chat",
        )
        node.bus.subscribe("chat", leaderboards.tell)

    async def read(self, tournament: str) -> Json:
        """The latest lines, oldest first, less those of muted players."""
        redis, prefix = self._store.redis, keys.prefix(tournament)
        muted = await self._store.call(redis.smembers(prefix + "muted"))
        stored = await self._store.call(redis.lrange(prefix + "chat", 0, -1))
        lines = [line for line in map(msgspec.json.decode, stored) if line["name"] not in muted]
        return {"lines": lines, "muted": sorted(muted)}

    async def say(self, tournament: str, name: str, words: str) -> None:
        self._said.count(name)
        now_ms = self._node.time.now_ms()
        line = {"id": secrets.token_urlsafe(6), "name": name, "text": words, "at": now_ms}
        argument = (name, text(line), _KEPT_LINES, _KEPT_S)
        if not await self._store.run("say", keys.prefix(tournament), argument):
            raise Forbidden("The organiser has muted you", code="muted")
        self._tell(tournament, {"type": "chat", **line})

    async def mute(self, tournament: str, name: str, *, muted: bool) -> None:
        redis, key = self._store.redis, keys.prefix(tournament) + "muted"
        await self._store.call(redis.sadd(key, name) if muted else redis.srem(key, name))
        await self._store.call(redis.expire(key, _KEPT_S))
        self._tell(tournament, {"type": "mute", "name": name, "muted": muted})

    def _tell(self, tournament: str, frame: Json) -> None:
        self._node.bus.broadcast("chat", tournament, text({**frame, "tournament": tournament}))
