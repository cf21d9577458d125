"""Work that may have to wait for SQL, such as a `join`, must not keep a player's moves waiting."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

SideJob = Callable[[], Awaitable[None]]

_PATIENCE_S = 0.1
_MOST_WAITING = 32


class SideJobs:
    """One socket's, run in order. Its moves wait for them only a moment, then go ahead."""

    __slots__ = ("_running", "_waiting")

    def __init__(self) -> None:
        self._running: asyncio.Task[None] | None = None
        self._waiting: deque[SideJob] | None = None

    @property
    def are_late(self) -> bool:
        return self._running is not None

    async def run(self, job: SideJob) -> None:
        if self._waiting is None:
            self._waiting = deque([job])
            self._running = asyncio.create_task(self._work(self._waiting))
            await asyncio.wait([self._running], timeout=_PATIENCE_S)
        else:
            self._waiting.append(job)
            if len(self._waiting) >= _MOST_WAITING:
                await self.finish()

    async def finish(self) -> None:
        if self._running:
            await self._running

    def cancel(self) -> None:
        if self._running:
            self._running.cancel()

    async def _work(self, waiting: deque[SideJob]) -> None:
        try:
            while waiting:
                await waiting.popleft()()
        finally:
            self._running = self._waiting = None
