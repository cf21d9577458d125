"""Limits on guessing and on signing up, which all nodes count together."""

import hashlib
from collections.abc import Callable, Hashable
from contextlib import suppress

from app.platform.errors import Unavailable
from app.platform.rate_limit import RateLimit
from app.platform.redis import keys
from app.platform.redis.store import Store


class SharedLimit:
    """A `RateLimit` kept in Redis. Without Redis, or while it is away, the process counts alone."""

    def __init__(
        self,
        sentence: str,
        limit: int,
        window_ms: int,
        now_ms: Callable[[], int],
        store: Store | None,
        *,
        code: str,
    ) -> None:
        self._alone = RateLimit(sentence, limit, window_ms, now_ms, code=code)
        self._store, self._code, self._terms = store, code, (limit, window_ms)

    async def count(self, key: Hashable) -> None:
        if self._store:
            with suppress(Unavailable):
                if left_ms := await self._store.run("count", self._key(key), self._terms):
                    raise self._alone.refusal(left_ms)
                return
        self._alone.count(key)

    async def forget(self, key: Hashable) -> None:
        self._alone.forget(key)
        if self._store:
            with suppress(Unavailable):
                await self._store.call(self._store.redis.unlink(self._key(key)))

    def _key(self, key: Hashable) -> str:
        """A digest, so that Redis holds no name or address."""
        return keys.attempts(hashlib.sha256(repr((self._code, key)).encode()).hexdigest()[:32])
