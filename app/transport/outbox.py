"""What is waiting to go down one connection. Whoever adds to it never waits for the reader."""

import asyncio
from collections.abc import Hashable

from app.platform.limits import MAX_WAITING_FRAMES


class Outbox:
    __slots__ = ("_latest", "_queue", "_waiter", "closed", "overflowed")

    def __init__(self) -> None:
        # Not a deque, which takes 700 bytes when empty.
        self._queue: list[str] = []
        self._latest: dict[Hashable, str] = {}
        self._waiter: asyncio.Future[None] | None = None
        self.closed = False
        self.overflowed = False

    def put(self, text: str) -> None:
        """Send something that must arrive. A reader too far behind is dropped, and can resume."""
        self.hold(text)
        self.flush()

    def hold(self, text: str) -> None:
        """As `put`, but it waits for the next flush."""
        if self.closed:
            return
        if len(self._queue) >= MAX_WAITING_FRAMES:
            self.closed = self.overflowed = True
            self._queue.clear()
            self._latest.clear()
        else:
            self._queue.append(text)

    def put_latest(self, key: Hashable, text: str, *, flush: bool = True) -> None:
        """Queue a snapshot, in place of any with the same key that has not left yet."""
        if not self.closed:
            self._latest[key] = text
        if flush:
            self.flush()

    def close(self) -> None:
        """What is already queued still leaves."""
        self.closed = True
        self.flush()

    async def take(self) -> str | None:
        """The next text, or None once closed and empty."""
        while (text := self._next()) is None and not self.closed:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        return text

    def _next(self) -> str | None:
        if self._queue:
            return self._queue.pop(0)
        return self._latest.pop(next(iter(self._latest))) if self._latest else None

    def flush(self) -> None:
        """Wake the writer, for what was queued without doing so."""
        waiter, self._waiter = self._waiter, None
        if waiter and not waiter.done():
            waiter.set_result(None)
