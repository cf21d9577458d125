"""Starts a server's parts in order, and stops them in reverse."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, ExitStack

from app.main.processes.collector import take_over_collecting
from app.main.processes.embedded_redis import embedded_redis
from app.main.processes.folder import hold_folder
from app.main.processes.listener import bound_stalls, listen, raise_open_file_limit
from app.main.processes.log_format import configure_logging
from app.main.processes.process import on_stop_signal, run_until_stopped
from app.main.processes.workers import workers
from app.platform.disk import naming_a_full_disk, require_room
from app.platform.settings import Settings

Alongside = Callable[[Settings], Awaitable[None]]


def serve(settings: Settings, alongside: Alongside | None = None) -> None:
    """Serves until Ctrl-C or SIGTERM. Raises `Refused` if it cannot start.

    `alongside` runs once the server is healthy, with the real port and Redis URL in its settings,
    and is cancelled before the server drains. If it returns, the server goes on; if it raises,
    the server stops. With one worker it shares the server's event loop, so it must not block.
    """
    configure_logging(settings.log_format)
    raise_open_file_limit()
    on_stop_signal(sys.exit)
    with naming_a_full_disk(settings.data_dir), ExitStack() as stack:
        stack.enter_context(hold_folder(settings.data_dir, alone=settings.redis_url is None))
        listener = stack.enter_context(listen(settings.host, settings.port))
        bound_stalls(listener, settings.stall_seconds)
        settings = settings.but(port=listener.getsockname()[1])
        if settings.redis_url is None:
            require_room(settings.data_dir)
            redis_url = stack.enter_context(embedded_redis(settings.data_dir))
            settings = settings.but(redis_url=redis_url)
        serving = _processes(settings, listener)
        run_until_stopped(lambda: _run(settings, serving, alongside))


def _processes(
    settings: Settings, listener: socket.socket
) -> AbstractAsyncContextManager[str | None]:
    if settings.workers > 1:
        return workers(settings, listener)
    take_over_collecting()
    # Imported late: a supervisor of several workers has no use for the application.
    from app.main.processes.web_server import web_server

    return web_server(settings, listener)


async def _run(
    settings: Settings,
    serving: AbstractAsyncContextManager[str | None],
    alongside: Alongside | None,
) -> None:
    async with serving as admin_path:
        _announce(settings, admin_path)
        if alongside is not None:
            await alongside(settings)
        await asyncio.Future()


def _announce(settings: Settings, admin_path: str | None) -> None:
    lines = [f"Flambeau is serving at {settings.base_url} (Ctrl-C stops it)"]
    if settings.public_url:
        lines.append(f"On this machine: {settings.local_url}")
    elif settings.host in ("0.0.0.0", "::"):
        lines.append("Give --public-url so that links and QR codes work on other devices")
    lines.append(f"Data folder: {settings.data_dir}")
    if admin_path:
        lines.append(f"To become the admin, open this link once: {settings.base_url}{admin_path}")
    print("\n".join(lines), flush=True)
