"""Keeps Python's own housekeeping from delaying moves."""

import asyncio
import gc
import sys
from collections.abc import Callable, Sized
from typing import NoReturn

#: Each move replaces its game's state, so the young are as many as the moves since the last look.
_LOOK_S = 0.2
_LOOKS_A_ROUND = 25
#: The heap may outgrow its need by this factor: when few would notice a pause, and otherwise.
_GROWTH_WHEN_QUIET = 1.1
_GROWTH_IN_PLAY = 2
_FEW_CONNECTIONS = 500
#: About what a player's socket and place in a tournament hold.
BLOCKS_A_CONNECTION = 400
_THREAD_TURN_S = 0.000_3


def take_over_collecting() -> None:
    """Play leaves almost no cycles, yet the automatic collector would take an eighth of its time.

    It would slow the imports as much, so call this before them.
    """
    gc.disable()


class Heap:
    """Tells growth that may be garbage from growth that a crowd's arrival explains."""

    def __init__(self, blocks: int, connections: int) -> None:
        self._blocks, self._connections = blocks, connections

    def has_grown(self, factor: float, blocks: int, connections: int) -> bool:
        needed = self._blocks + BLOCKS_A_CONNECTION * max(0, connections - self._connections)
        if blocks < self._blocks:
            self._blocks, self._connections = blocks, connections
        return blocks > needed * factor


async def collect_garbage(is_quiet: Callable[[], bool], connections: Sized) -> NoReturn:
    """The young are collected often, so that it never takes long.

    A full collection stops everything, for seconds in a crowd. What lives long leaves no cycles,
    so that one can wait until nobody would notice.
    """
    # A thread that is pairing keeps the interpreter for this long each time the loop wants it.
    sys.setswitchinterval(_THREAD_TURN_S)
    gc.freeze()
    heap = Heap(sys.getallocatedblocks(), len(connections))
    while True:
        for _ in range(_LOOKS_A_ROUND):
            await asyncio.sleep(_LOOK_S)
            gc.collect(1)
        goes_unnoticed = is_quiet() and len(connections) <= _FEW_CONNECTIONS
        factor = _GROWTH_WHEN_QUIET if goes_unnoticed else _GROWTH_IN_PLAY
        if heap.has_grown(factor, sys.getallocatedblocks(), len(connections)):
            gc.collect()
            heap = Heap(sys.getallocatedblocks(), len(connections))
