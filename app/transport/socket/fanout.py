"""Serves what can wait a moment a few sockets at a time, so that moves never queue behind it."""

import asyncio
import time
from collections import OrderedDict, deque
from collections.abc import Iterable

from app.transport.outbox import Outbox

_FEWEST_A_TURN = 4
#: On a busy loop turns are far apart, and one more socket is served for each such span.
_SHARE_S = 0.000_150
#: Readers answer what they are sent, so with no limit a long turn would breed a longer one.
MOST_A_TURN = 40
#: What a request costs to answer, in writes.
_WRITES_A_REQUEST = 3


class Fanout:
    def __init__(self) -> None:
        self._due: OrderedDict[Outbox, None] = OrderedDict()
        self._requests: deque[asyncio.Future[None]] = deque()
        self._is_awake, self._turn_s = False, 0.0

    def put(self, outboxes: Iterable[Outbox], frame: str) -> None:
        for outbox in outboxes:
            outbox.hold(frame)
            self._due[outbox] = None
        self._wake()

    def flush_soon(self, outbox: Outbox) -> None:
        self._due[outbox] = None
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
        share = min(max(_FEWEST_A_TURN, int((self._turn_s - last_s) / _SHARE_S)), MOST_A_TURN)
        writes = min(share, len(self._due))
        for _ in range(writes):
            self._due.popitem(last=False)[0].flush()
        requests = max(1, (share - writes) // _WRITES_A_REQUEST)
        for _ in range(min(requests, len(self._requests))):
            if not (admitted := self._requests.popleft()).cancelled():
                admitted.set_result(None)
        self._is_awake = bool(self._due or self._requests)
        if self._is_awake:
            asyncio.get_running_loop().call_soon(self._take_turn)
