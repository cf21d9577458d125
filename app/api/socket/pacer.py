"""Sends what can wait a moment to a few sockets at a time, so that moves never queue behind it."""

import asyncio
import time
from collections import OrderedDict

from app.api.outbox import Outbox

_FEWEST_A_TURN = 4
#: On a busy loop turns are far apart, and one more socket is served for each such span.
_SHARE_S = 0.000_150
#: Readers answer what they are sent, so with no limit a long turn would breed a longer one.
MOST_A_TURN = 400


class Pacer:
    def __init__(self) -> None:
        self._due: OrderedDict[Outbox, None] = OrderedDict()
        self._turn_s = 0.0

    def put(self, outbox: Outbox, frame: str) -> None:
        outbox.put(frame, flush=False)
        self.flush_soon(outbox)

    def flush_soon(self, outbox: Outbox) -> None:
        if not self._due:
            self._turn_s = time.monotonic()
            asyncio.get_running_loop().call_soon(self._take_turn)
        self._due[outbox] = None

    def _take_turn(self) -> None:
        last_s, self._turn_s = self._turn_s, time.monotonic()
        share = max(_FEWEST_A_TURN, int((self._turn_s - last_s) / _SHARE_S))
        for _ in range(min(share, MOST_A_TURN, len(self._due))):
            self._due.popitem(last=False)[0].flush()
        if self._due:
            asyncio.get_running_loop().call_soon(self._take_turn)
