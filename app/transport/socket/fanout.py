"""Serves what can wait a moment a few sockets at a time, so that moves never queue behind it.

A crowd is served evenly over a span of time. Served as fast as we could, it would fill the machine
for a moment, and keep Redis and the players waiting for a core.
"""

import asyncio
import logging
import math
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable

from app.transport.outbox import Outbox

log = logging.getLogger(__name__)

#: Queues the snapshots that an outbox lacks.
Refresh = Callable[[Outbox], None]

_TICK_S = 0.001
#: Readers answer what they are sent, so with no limit a long turn would breed a longer one.
MOST_A_TURN = 100


class _Pace:
    """How many of a queue to serve now, so that it is empty within `span_s`."""

    def __init__(self, span_s: float, fewest_a_tick: int, most: int) -> None:
        self._span_s, self._fewest, self._most = span_s, fewest_a_tick, most
        self._longest = 0

    def share(self, waiting: int, elapsed_s: float) -> int:
        self._longest = max(self._longest, waiting)
        even = math.ceil(self._longest * elapsed_s / self._span_s)
        share = min(max(self._fewest, even), self._most, waiting)
        if share == waiting:
            self._longest = 0
        return share


class Fanout:
    def __init__(self) -> None:
        self._due: OrderedDict[Outbox, tuple[Refresh, ...]] = OrderedDict()
        self._requests: deque[asyncio.Future[None]] = deque()
        self._writing = _Pace(0.5, 8, MOST_A_TURN)
        self._admitting = _Pace(3, 1, MOST_A_TURN // 4)
        self._is_awake, self._turn_s = False, 0.0

    def put(self, outboxes: Iterable[Outbox], frame: str) -> None:
        for outbox in outboxes:
            outbox.hold(frame)
            self._due.setdefault(outbox, ())
        self._wake()

    def refresh_soon(self, outboxes: Iterable[Outbox], refresh: Refresh) -> None:
        """`refresh` is called when an outbox's turn comes, so that what leaves is never old."""
        alone = (refresh,)
        for outbox in outboxes:
            if refresh not in (due := self._due.get(outbox, ())):
                self._due[outbox] = due + alone
        self._wake()

    async def admit(self) -> None:
        """For a request that a whole crowd may make at once, such as to see the new top game."""
        self._requests.append(admitted := asyncio.get_running_loop().create_future())
        self._wake()
        await admitted

    def _wake(self) -> None:
        if not self._is_awake and (self._due or self._requests):
            self._is_awake, self._turn_s = True, time.monotonic()
            asyncio.get_running_loop().call_soon(self._take_turn)

    def _take_turn(self) -> None:
        last_s, self._turn_s = self._turn_s, time.monotonic()
        elapsed_s = self._turn_s - last_s
        for _ in range(self._writing.share(len(self._due), elapsed_s)):
            _serve(*self._due.popitem(last=False))
        for _ in range(self._admitting.share(len(self._requests), elapsed_s)):
            if not (admitted := self._requests.popleft()).cancelled():
                admitted.set_result(None)
        self._is_awake = bool(self._due or self._requests)
        if self._is_awake:
            asyncio.get_running_loop().call_later(_TICK_S, self._take_turn)


def _serve(outbox: Outbox, refreshes: tuple[Refresh, ...]) -> None:
    for refresh in refreshes:
        try:
            refresh(outbox)
        except Exception:
            log.exception("A reader could not be brought up to date")
    outbox.flush()
