"""Readers take turns with moves. However many wait, a turn of the loop serves only a few."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import TypeVar

from starlette.types import ASGIApp, Receive, Scope, Send

from app.transport.steps import Steps

T = TypeVar("T")

_SLICE_S, _BUSY_SLICE_S = 0.000_5, 0.005
#: On a busy loop turns are far apart, and one more reader is let in for each such span.
_SHARE_S = 0.01
_MOST_A_TURN = 10
#: A move needs several turns. After a long one the readers stand back, so that it pays for one.
_LONG_TURN_S, _LONGEST_REST_S = 0.001, 0.005
#: Players wait on these, and so do those who judge whether the server is alive.
_URGENT = ("/api/stream/", "/api/bot/game/", "/api/board/game/", "/health", "/metrics")


class Lane:
    """First come, first served."""

    def __init__(self) -> None:
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._awake_on: asyncio.AbstractEventLoop | None = None
        #: How long the loop last took to come round.
        self.turn_s = 0.0

    async def turn(self) -> None:
        loop = asyncio.get_running_loop()
        self._waiting.append(admitted := loop.create_future())
        if self._awake_on is not loop:
            self._awake_on = loop
            loop.call_soon(self._admit)
        await admitted

    def _admit(self) -> None:
        if not self._waiting:
            self._awake_on = None
            return
        share = min(1 + int(self.turn_s / _SHARE_S), _MOST_A_TURN, len(self._waiting))
        for _ in range(share):
            if not (admitted := self._waiting.popleft()).cancelled():
                admitted.set_result(None)
        asyncio.get_running_loop().call_soon(self._rest, time.monotonic())

    def _rest(self, since_s: float) -> None:
        """Runs just after those who were let in."""
        self.turn_s = time.monotonic() - since_s
        rest_s = min(self.turn_s, _LONGEST_REST_S) if self.turn_s > _LONG_TURN_S else 0
        asyncio.get_running_loop().call_later(rest_s, self._admit)


#: Two lanes, so that a crowd at the door cannot starve the document that it is waiting for.
requests, slices = Lane(), Lane()


async def in_slices(make: Callable[[], Steps[T]], version: Callable[[], object] = tuple) -> T:
    """Steps never go on across a change of `version`: they start again, in longer slices."""
    slice_s, steps, made_from = _SLICE_S, None, None
    while True:
        await slices.turn()
        if steps is None or version() != made_from:
            slice_s *= 1 if steps is None else 2
            steps, made_from = make(), version()
        ends_s = time.monotonic() + max(slice_s, min(slices.turn_s / 4, _BUSY_SLICE_S))
        try:
            next(steps)
            while time.monotonic() < ends_s:
                next(steps)
        except StopIteration as end:
            made: T = end.value
            return made


class ReadersTakeTurns:
    """Even finding a request's route takes too long to do for a whole hall at once."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in ("GET", "HEAD") and not scope["path"].startswith(_URGENT):
            await requests.turn()
        await self._app(scope, receive, send)
