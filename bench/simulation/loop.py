"""An event loop in virtual time, on which several processes run, and can be frozen."""

import asyncio
import heapq
from collections import deque
from contextvars import ContextVar, copy_context
from itertools import count


class Process:
    def __init__(self, name):
        self.name = name
        self.is_frozen = False
        self.held = []
        self.context = copy_context()
        self.context.run(_PROCESS.set, self)


_PROCESS = ContextVar("process", default=None)


class _Handle:
    __slots__ = ("arguments", "callback", "context")

    def __init__(self, callback, arguments, context):
        self.callback, self.arguments = callback, arguments
        self.context = copy_context() if context is None else context

    def cancel(self):
        self.callback = self.arguments = None


class VirtualLoop(asyncio.AbstractEventLoop):
    """Callbacks take no time. When none is ready, the clock jumps to the next timer."""

    def __init__(self):
        self.now = 0.0
        self.errors = []
        self._ready, self._timers, self._order = deque(), [], count()

    def run_until_complete(self, work):
        asyncio._set_running_loop(self)
        try:
            task, ready, timers = self.create_task(work), self._ready, self._timers
            while not task.done():
                if ready:
                    handle = ready.popleft()
                else:
                    self.now, _, handle = heapq.heappop(timers)
                if handle.callback is None:
                    continue
                if (process := handle.context.get(_PROCESS)) and process.is_frozen:
                    process.held.append(handle)
                else:
                    handle.context.run(handle.callback, *handle.arguments)
            return task.result()
        finally:
            asyncio._set_running_loop(None)

    def thaw(self, process):
        process.is_frozen = False
        self._ready.extend(process.held)
        process.held.clear()

    def time(self):
        return self.now

    def call_soon(self, callback, *arguments, context=None):
        self._ready.append(handle := _Handle(callback, arguments, context))
        return handle

    def call_later(self, delay, callback, *arguments, context=None):
        return self.call_at(self.now + delay, callback, *arguments, context=context)

    def call_at(self, when, callback, *arguments, context=None):
        handle = _Handle(callback, arguments, context)
        heapq.heappush(self._timers, (max(when, self.now), next(self._order), handle))
        return handle

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, work, *, name=None, context=None, **options):
        return asyncio.Task(work, loop=self, name=name, context=context)

    def run_in_executor(self, executor, function, *arguments):
        async def run():
            await asyncio.sleep(0.001)
            return function(*arguments)

        return self.create_task(run())

    def call_exception_handler(self, context):
        """Only the collector calls this, at a moment that no seed fixes."""

    def get_debug(self):
        return False

    def is_running(self):
        return True

    def is_closed(self):
        return False
