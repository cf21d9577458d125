"""Keeps Python's own housekeeping from stopping the clocks' server."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable
from typing import NoReturn

_LOOK_S = 5
_WHEN_QUIET_S = 60
_AT_LATEST_S = 1_800
_NEVER = 2**31 - 1
_THREAD_TURN_S = 0.000_3


async def collect_when_quiet(is_quiet: Callable[[], bool]) -> NoReturn:
    """A full collection stops everything for about 30 µs a socket, so we choose its moment."""
    # A thread that is pairing keeps the interpreter for this long each time the loop wants it.
    sys.setswitchinterval(_THREAD_TURN_S)
    gc.freeze()
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    collected_s, was_quiet = time.monotonic(), True
    while True:
        await asyncio.sleep(_LOOK_S)
        quiet = is_quiet()
        waited_s = time.monotonic() - collected_s
        if waited_s > _AT_LATEST_S or (quiet and (waited_s > _WHEN_QUIET_S or not was_quiet)):
            gc.collect()
            collected_s = time.monotonic()
        was_quiet = quiet
