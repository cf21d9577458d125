"""Tells a command that is sent again from a new one that only looks the same.

A command has an id from its arrival until it is answered. If it ends in `tryAgain`, or the node
dies, the id stays in Redis and the next identical command takes it over. A log stores an id once.
"""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from app.platform.errors import Unavailable
from app.platform.redis import keys
from app.platform.redis.store import Store
from app.platform.tasks import Duties, until_done
from arena.errors import Refused

_UNANSWERED_S = 600
_KEYED_S = 24 * 3600


@dataclass(slots=True)
class Attempt:
    """Set `is_unanswered` if the sender is known to have gone, and so may send it again."""

    id: str
    is_resend: bool = False
    is_unanswered: bool = False


class Resends:
    def __init__(self, store: Store, duties: Duties) -> None:
        self._store, self._duties = store, duties
        #: By fingerprint, the ids of the commands that this node is still working on.
        self._running: dict[str, list[str]] = {}

    @asynccontextmanager
    async def attempt(self, fingerprint: str, *, keyed: bool = False) -> AsyncIterator[Attempt]:
        """`keyed` says that the sender named the command, so an identical one is never new."""
        key, fresh = keys.attempts(fingerprint), secrets.token_urlsafe(12)
        if keyed:
            found = await self._store.run("attempt", key, (fresh, [], _KEYED_S))
            yield Attempt(found, found != fresh)
            return
        running = self._running.setdefault(key, [])
        running.append(held := fresh)
        is_answered = False
        try:
            held = await self._take(key, fresh, running)
            running[running.index(fresh)] = held
            attempt = Attempt(held, held != fresh)
            yield attempt
            is_answered = not attempt.is_unanswered
        except Refused as refusal:
            is_answered = not isinstance(refusal, Unavailable)
            raise
        finally:
            if is_answered:
                await self._close(key, held)
            else:
                self._leave(key, held)

    async def _take(self, key: str, fresh: str, running: list[str]) -> str:
        """An identical command that came after this one may reach Redis first, and is no resend."""
        while True:
            others = [each for each in running if each != fresh]
            found: str = await self._store.run("attempt", key, (fresh, others, _UNANSWERED_S))
            if found == fresh or found not in running:
                return found

    async def _close(self, key: str, attempt: str) -> None:
        """The command is done, so a failure here must not become a request to send it again."""

        async def forget() -> None:
            await self._store.call(self._store.redis.srem(key, attempt))
            self._leave(key, attempt)

        try:
            await forget()
        except Unavailable:
            self._duties.spawn(until_done(forget))

    def _leave(self, key: str, attempt: str) -> None:
        self._running[key].remove(attempt)
        if not self._running[key]:
            del self._running[key]
