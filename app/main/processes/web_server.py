"""Runs the application under uvicorn in this process."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import uvicorn
from fastapi import FastAPI

from app.main.application import create_app
from app.main.processes import proxies
from app.main.processes.bounded_http import BoundedHttp
from app.main.processes.collector import collect_garbage
from app.main.processes.listener import BACKLOG
from app.platform.limits import MAX_FRAME_BYTES
from app.platform.settings import Settings
from app.transport.socket.handshake import Handshake

log = logging.getLogger(__name__)

DRAIN_SECONDS = 5
#: The loop accepts one connection a turn from each descriptor, and under load turns are long.
_ACCEPTS_A_TURN = 8


@asynccontextmanager
async def web_server(
    settings: Settings, listener: socket.socket, *, first: bool = True
) -> AsyncIterator[str | None]:
    """Serves for the length of the block, then drains.

    The `first` process of a server is given the path of the admin's one-time link, if one is due.
    """
    app = create_app(settings)
    async with _lifespan(app):
        node = app.state.node
        admin_path = await node.accounts.first_admin_path() if first else None
        server = _Uvicorn(_configure(app, settings))
        doors = [listener, *(listener.dup() for _ in range(_ACCEPTS_A_TURN - 1))]
        serving = asyncio.create_task(server.serve(doors))
        connections = server.server_state.connections
        node.duties.spawn(collect_garbage(lambda: not node.games.live, connections))
        try:
            while not server.started:
                if (await asyncio.wait([serving], timeout=0.005))[0]:
                    serving.result()
            yield admin_path
        finally:
            await server.drain(node.drain)
            await serving


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # Not left to uvicorn, which would turn a refusal to start into a traceback.
    lifespan = app.router.lifespan_context(app)
    await lifespan.__aenter__()
    try:
        yield
    finally:
        # As under any ASGI server, the application sees a plain shutdown whatever caused it.
        await lifespan.__aexit__(None, None, None)


def _configure(app: FastAPI, settings: Settings) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="off",
        http=BoundedHttp,
        forwarded_allow_ips=proxies.trusted(settings.trusted_proxies),
        ws=Handshake,
        ws_max_size=MAX_FRAME_BYTES,
        # Compression costs about 50 KB a connection, and our frames are tiny.
        ws_per_message_deflate=False,
        backlog=BACKLOG,
        # Longer than a proxy keeps an idle connection, or it would reuse one as we close it.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2 * DRAIN_SECONDS,
        server_header=False,
        log_config=None,
        log_level=logging.WARNING,
        access_log=False,
    )


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the process's business: Redis must be stopped after uvicorn."""
        yield

    async def drain(self, end_streams: Callable[[], Awaitable[None]]) -> None:
        """Stops accepting first, so that a client who is sent away cannot come straight back."""
        for accepting in self.servers if self.started else []:
            accepting.close()
        asyncio.get_running_loop().call_later(DRAIN_SECONDS, self._cut_off)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(end_streams(), DRAIN_SECONDS)
        finally:
            self.should_exit = True

    def _cut_off(self) -> None:
        """A reader who has stalled would never take our goodbye."""
        if connections := list(self.server_state.connections):
            log.warning("%d connections did not close in %d s", len(connections), DRAIN_SECONDS)
        for connection in connections:
            connection.transport.abort()
