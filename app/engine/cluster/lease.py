"""The right to direct one tournament. It lapses unless renewed, and its token fences appends."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from app.platform.errors import Unavailable
from app.platform.redis import keys
from app.platform.redis.store import Store

DURATION_MS = 2_500
RENEW_S = 0.5
_RELEASE_S = 0.5


class Lease:
    def __init__(self, store: Store, tournament: str, token: str = "") -> None:
        self._store = store
        self._key = keys.prefix(tournament) + "lease"
        self.token = token or secrets.token_hex(8)

    async def take(self) -> bool:
        return await self._set(DURATION_MS, taking=True)

    async def renew(self) -> bool:
        return await self._set(DURATION_MS, taking=False)

    async def release(self) -> None:
        await self._set(0, taking=False)

    async def hold(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """If the lease is free, do `work` until it ends or the lease is lost."""
        if not await self.take():
            return
        running = asyncio.create_task(work())
        try:
            while not (await asyncio.wait([running], timeout=RENEW_S))[0]:
                with suppress(Unavailable):
                    if not await self.renew():
                        return
            running.result()
        finally:
            running.cancel()
            await asyncio.wait([running], timeout=_RELEASE_S)
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(_RELEASE_S):
                    await self.release()

    async def _set(self, duration_ms: int, *, taking: bool) -> bool:
        return bool(await self._store.run("lease", self._key, (self.token, duration_ms, taking)))
