"""Lets a backlog through a little in each turn of the loop.

Done all at once it would delay the heartbeat, and so be an outage that leaves a new backlog.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

MOST_A_TURN = 100


class Backlog(Generic[T]):
    def __init__(self, handle: Callable[[T], None]) -> None:
        self._handle = handle
        self._passed = 0
        self._waiting: deque[T] = deque()

    def enter(self, item: T) -> None:
        """First come, first served. It is handled at once while this turn has room."""
        if self._passed == MOST_A_TURN or self._waiting:
            self._waiting.append(item)
        else:
            self._pass(item)

    def _pass(self, item: T) -> None:
        if not self._passed:
            asyncio.get_running_loop().call_soon(self._turn)
        self._passed += 1
        self._handle(item)

    def _turn(self) -> None:
        self._passed = 0
        while self._waiting and self._passed < MOST_A_TURN:
            self._pass(self._waiting.popleft())
