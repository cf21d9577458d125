"""What the supervisor and each worker set up alike: signals and the event loop."""

import asyncio
import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import uvloop

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def on_stop_signal(action: Callable[[], object]) -> None:
    """Calls `action` for the first request to stop. Later ones do not disturb the shutdown."""
    asked = False

    def handle(*_: object) -> None:
        nonlocal asked
        if not asked:
            asked = True
            action()

    for number in STOP_SIGNALS:
        under_nohup = number == signal.SIGHUP and signal.getsignal(number) == signal.SIG_IGN
        if not under_nohup:
            signal.signal(number, handle)


def run_until_stopped(work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Runs `work` on uvloop. A request to stop cancels it, and it may then take time to end."""

    async def main() -> None:
        loop = asyncio.get_running_loop()
        task = asyncio.create_task(work())
        on_stop_signal(lambda: loop.call_soon_threadsafe(task.cancel))
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        try:
            with suppress(asyncio.CancelledError):
                await task
        finally:
            on_stop_signal(lambda: None)

    uvloop.run(main())
