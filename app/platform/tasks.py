"""Tasks that nobody awaits: kept alive, logged when they fail, cancelled together."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, Generic, NoReturn, TypeVar

from app.platform.errors import Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")
#: Called once, with a result or with what went wrong, where a task would cost too much.
Done = Callable[[T | Exception], None]

_AT_ONCE = 8
_SHORTEST_TURN_S = 0.000_2
_SHARE = 0.15


class Tasks:
    def __init__(self) -> None:
        # In order, so that a simulation stops them alike each time.
        self._tasks: dict[asyncio.Task[Any], None] = {}

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run `work` once. It must be of a kind that is tried again if a store is away."""
        task = asyncio.create_task(work)
        self._tasks[task] = None
        task.add_done_callback(self._forget)
        return task

    def report(self, work: Awaitable[T], done: Done[T]) -> None:
        """Run `work`, and tell `done` how it went."""

        async def run() -> None:
            try:
                result = await work
            except Exception as error:
                done(error)
            else:
                done(result)

        self.spawn(run())

    def _forget(self, task: asyncio.Task[Any]) -> None:
        del self._tasks[task]
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Unavailable):
            log.error("A background task failed", exc_info=error)

    async def stop(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.1)


class Duties(Tasks):
    """What a node does unasked, which ends when it starts to drain."""


def outcome_of(start: Callable[[Done[T]], None]) -> asyncio.Future[T]:
    """For a task that waits on something which takes a `Done`."""
    outcome = asyncio.get_running_loop().create_future()
    start(partial(_settle, outcome))
    return outcome


def _settle(future: asyncio.Future[T], outcome: T | Exception) -> None:
    if future.done():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)


class Rota(Generic[T]):
    """Goes round a changing collection a few at a time, so that a round's cost has a limit."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._left: list[T] = []

    def next(self, items: Iterable[T]) -> list[T]:
        """Some may have left the collection by now."""
        self._left = self._left or list(items)
        some = self._left[-self._at_once :]
        del self._left[-self._at_once :]
        return some


async def for_each(items: Iterable[T], step: Callable[[T], Awaitable[object]]) -> None:
    """A few at a time. One whose store is away is passed over, and does not stop the rest."""
    waiting = list(items)[::-1]

    async def work() -> None:
        while waiting:
            with suppress(Unavailable):
                await step(waiting.pop())

    await asyncio.gather(*(work() for _ in waiting[:_AT_ONCE]))


async def unhurried(items: Iterable[T]) -> AsyncIterator[T]:
    """The items as they are now, with a turn for moves after every few.

    On a busy loop those turns are long, and ours grow with them so that we still finish.
    """
    turn_ends_s = time.monotonic() + _SHORTEST_TURN_S
    for item in list(items):
        yield item
        if (left_s := time.monotonic()) > turn_ends_s:
            await asyncio.sleep(0)
            back_s = time.monotonic()
            turn_ends_s = back_s + max(_SHORTEST_TURN_S, (back_s - left_s) * _SHARE)


async def repeat(step: Callable[[], Awaitable[object]], every_s: float) -> NoReturn:
    """Run `step` for ever, through outages and its own faults."""
    while True:
        try:
            await step()
        except Unavailable:
            pass
        except Exception:
            log.exception("%s failed", getattr(step, "__qualname__", step))
            await asyncio.sleep(1)
        # A library that swallowed our cancellation must not keep the loop alive.
        if _is_cancelled():
            raise asyncio.CancelledError
        await asyncio.sleep(every_s)


async def until_done(step: Callable[[], Awaitable[object]], every_s: float = 0.2) -> None:
    """Run `step` until its store is no longer away."""
    while True:
        with suppress(Unavailable):
            await step()
            return
        await asyncio.sleep(every_s)


def _is_cancelled() -> bool:
    """A frame that held its own task would be a cycle, and keep a whole tournament in memory."""
    task = asyncio.current_task()
    return bool(task and task.cancelling())
