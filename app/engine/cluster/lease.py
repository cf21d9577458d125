"""The right to direct one tournament. It lapses unless renewed, and its token fences appends."""

import secrets

from app.platform.redis import keys
from app.platform.redis.store import Store

DURATION_MS = 2_500
RENEW_S = 0.5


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

    async def _set(self, duration_ms: int, *, taking: bool) -> bool:
        return bool(await self._store.run("lease", self._key, (self.token, duration_ms, taking)))
