"""An ndjson answer that stays open."""

import asyncio
import itertools
from abc import ABC, abstractmethod
from contextlib import suppress

from fastapi import Request, Response
from starlette.types import Receive, Scope, Send

from app.platform.errors import Forbidden, Unauthenticated, Unavailable
from app.platform.identity.caller import Caller
from app.transport.auth import identify
from app.transport.capacity import Capacity
from app.transport.frames import Frame
from app.transport.open_connections import OpenConnections
from app.transport.outbox import Outbox
from app.transport.routing import part_of
from app.transport.streaming import NDJSON
from app.transport.wire import text

#: lichess-bot gives up after 15 s of silence, and runs its own timers only when a line arrives.
KEEP_ALIVE_S = 3

_HEADERS = [
    (b"content-type", NDJSON.encode()),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]


class LineStream(Response, ABC):
    """It ends when it is closed, the client goes, its token is revoked or the node drains."""

    #: Whose stream it is and, unless it is their event stream, of which game.
    name: str
    game = ""

    def __init__(self, request: Request) -> None:
        super().__init__()
        self._request, self._connections = request, part_of(request, OpenConnections)
        self._outbox = Outbox()

    @abstractmethod
    async def arrive(self) -> None:
        """Queue the first lines. Nothing has been sent yet, so this may still refuse."""

    @abstractmethod
    def leave(self) -> None:
        """Undo `arrive`, however far it got."""

    def renew(self, caller: Caller) -> None:
        """Called each second with the account as it is now. `Forbidden` ends the stream."""

    def put(self, line: Frame) -> None:
        self._outbox.put(text(line) + "\n")

    def close(self) -> None:
        self._outbox.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._connections.draining:
            raise Unavailable("The server is restarting; try again")
        with part_of(self._request, Capacity).stream(self.name, self.game):
            await self._serve(receive, send)

    async def _serve(self, receive: Receive, send: Send) -> None:
        self._connections.closers.add(self.close)
        try:
            await self.arrive()
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            await self._run(receive, send)
        finally:
            self._connections.closers.discard(self.close)
            self.close()
            self.leave()
        with suppress(OSError):
            await send({"type": "http.response.body", "body": b""})

    async def _run(self, receive: Receive, send: Send) -> None:
        jobs = (self._write(send), self._await_departure(receive), self._keep_alive())
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        for task in done:
            task.result()

    async def _write(self, send: Send) -> None:
        with suppress(OSError):
            while (line := await self._outbox.take()) is not None:
                await send({"type": "http.response.body", "body": line.encode(), "more_body": True})

    async def _await_departure(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    async def _keep_alive(self) -> None:
        for seconds in itertools.count(1):
            await asyncio.sleep(1)
            if self._outbox.overflowed or await self._is_revoked():
                return
            if seconds % KEEP_ALIVE_S == 0:
                self._outbox.put_latest("keepAlive", "\n")

    async def _is_revoked(self) -> bool:
        try:
            caller = await identify(self._request)
            if caller is None or caller.user.name != self.name:
                return True
            self.renew(caller)
        except (Unauthenticated, Forbidden):
            return True
        except Unavailable:
            pass
        return False
