"""A chat is no part of the record: Redis keeps its latest lines for a while."""

from collections import deque
from dataclasses import dataclass

import msgspec

from app.platform.redis import keys
from app.platform.redis.resends import Attempt
from app.platform.redis.store import Store
from arena.tournament.ids import is_game_id, tournament_of

_ID_LETTERS = 8
_REMEMBERED_IDS = 1_000


def chat_of(tournament_or_game: str) -> str:
    prefix = keys.prefix(tournament_of(tournament_or_game))
    return f"{prefix}talk:{tournament_or_game}:" if is_game_id(tournament_or_game) else prefix


def author_and_text(line: str) -> tuple[str, str]:
    """Of a stored line of either kind of chat."""
    fields = msgspec.json.decode(line)
    return fields.get("name") or fields["user"], fields["text"]


def line_id(attempt: Attempt) -> str:
    """The same for a line that is sent again."""
    return attempt.id[:_ID_LETTERS]


@dataclass(frozen=True, slots=True)
class Keeping:
    lines: int
    seconds: int


class ChatStore:
    """Each chat is named by the prefix of its keys."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._announced: deque[str] = deque(maxlen=_REMEMBERED_IDS)

    async def add(self, chat: str, id: str, name: str, line: str, kept: Keeping) -> str | None:
        """`line` is JSON that begins with its id. Gives it as first stored, or None if muted."""
        argument = (id, name, line, kept.lines, kept.seconds)
        stored: str | None = await self._store.run("say", chat, argument)
        return stored

    def claim_announcement(self, id: str) -> bool:
        """True once for a line. That it was stored before does not say that anybody heard it."""
        if id in self._announced:
            return False
        self._announced.append(id)
        return True

    async def lines(self, chat: str) -> list[str]:
        lines: list[str] = await self._store.call(self._store.redis.lrange(chat + "chat", 0, -1))
        return lines

    async def live_ids(self) -> list[str]:
        """Of the events that are not archived yet."""
        return list(await self._store.call(self._store.redis.zrange(keys.LIVE, 0, -1)))

    async def muted(self, chat: str) -> set[str]:
        return set(await self._store.call(self._store.redis.smembers(chat + "muted")))

    async def mute(self, chat: str, name: str, kept: Keeping, *, muted: bool) -> None:
        redis, key = self._store.redis, chat + "muted"
        await self._store.call(redis.sadd(key, name) if muted else redis.srem(key, name))
        await self._store.call(redis.expire(key, kept.seconds))
