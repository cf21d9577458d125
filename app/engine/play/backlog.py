"""Lets a backlog through a little in each turn of the loop.

Done all at once it would delay the heartbeat, and so be an outage that leaves a new backlog.
"""

import asyncio
from collections import deque

MOST_A_TURN = 100


class Backlog:
    def __init__(self) -> None:
        self._passed = 0
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def enter(self) -> None:
        """First come, first served. It does not yield while this turn has room."""
        if self._passed == MOST_A_TURN:
            self._waiting.append(admitted := asyncio.get_running_loop().create_future())
            await admitted
        else:
            self._count()

    def _count(self) -> None:
        if not self._passed:
            asyncio.get_running_loop().call_soon(self._turn)
        self._passed += 1

    def _turn(self) -> None:
        self._passed = 0
        while self._waiting and self._passed < MOST_A_TURN:
            if not (admitted := self._waiting.popleft()).cancelled():
                admitted.set_result(None)
                self._count()
