"""Keeps Python's own housekeeping from delaying moves."""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import NoReturn

_LOOK_S = 5
#: The heap may grow by this factor before a collection: with no game in play, and with some.
_GROWTH_WHEN_QUIET = 1.1
_GROWTH_IN_PLAY = 2
_THREAD_TURN_S = 0.000_3


def take_over_collecting() -> None:
    """Play leaves almost no cycles, yet the automatic collector would take an eighth of its time.

    It would slow the imports as much, so call this before them.
    """
    gc.disable()


async def collect_when_quiet(is_quiet: Callable[[], bool]) -> NoReturn:
    """A collection stops everything for about 50 µs a socket, so we choose its moment."""
    # A thread that is pairing keeps the interpreter for this long each time the loop wants it.
    sys.setswitchinterval(_THREAD_TURN_S)
    gc.freeze()
    needed = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_S)
        blocks = sys.getallocatedblocks()
        needed = min(needed, blocks)
        if blocks > needed * (_GROWTH_WHEN_QUIET if is_quiet() else _GROWTH_IN_PLAY):
            gc.collect()
            needed = sys.getallocatedblocks()
