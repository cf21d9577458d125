"""Keeps several worker processes serving on one listening socket."""

import asyncio
import json
import logging
import os
import signal
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from app.main.processes.process import STOP_SIGNALS
from app.main.processes.worker_metrics import WorkerMetrics
from app.platform.settings import Settings
from arena.errors import Refused

log = logging.getLogger(__name__)

STOP_SECONDS = 20
_RETRY_SECONDS = 1


@asynccontextmanager
async def workers(settings: Settings, listener: socket.socket) -> AsyncIterator[str | None]:
    """Serves for the length of the block. Gives the path of the admin's link, if one is due."""
    metrics = WorkerMetrics(settings)
    pool = [_Worker(settings, listener, metrics) for _ in range(settings.workers)]
    tasks: list[asyncio.Task[object]] = []
    try:
        # One starts alone: it migrates the database, and a failure is reported once.
        admin_path = await pool[0].start(first=True)
        tasks += [asyncio.create_task(worker.start()) for worker in pool[1:]]
        await asyncio.gather(*tasks)
        tasks += [asyncio.create_task(worker.keep_running()) for worker in pool]
        yield admin_path
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        listener.close()
        await asyncio.gather(*(worker.stop() for worker in pool))
        metrics.remove()


class _Worker:
    """A process and a line to it. Each end learns of the other's death when the line closes."""

    def __init__(self, settings: Settings, listener: socket.socket, metrics: WorkerMetrics) -> None:
        self._metrics = metrics
        self._settings = settings
        self._listener = listener
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    async def start(self, *, first: bool = False) -> str | None:
        ours, theirs = socket.socketpair()
        with theirs:
            self._running = self._spawn(theirs), ours
        ours.setblocking(False)
        # Not on the command line, where any user could read a password.
        order = {"settings": self._settings.model_dump(mode="json"), "first": first}
        with suppress(ConnectionError):
            await asyncio.get_running_loop().sock_sendall(ours, json.dumps(order).encode() + b"\n")
        report = json.loads(await self._read_line() or '{"refused": "A worker died as it started"}')
        if "refused" in report:
            raise Refused(report["refused"])
        admin_path: str | None = report["admin_path"]
        return admin_path

    async def keep_running(self) -> None:
        while True:
            await self._read_line()
            log.warning("A worker stopped (status %s); starting another", await self.stop())
            try:
                await self.start()
            except (Refused, OSError) as error:
                log.error("%s", error)
                await asyncio.sleep(_RETRY_SECONDS)

    async def stop(self) -> int | None:
        if self._running is None:
            return None
        process, line = self._running
        process.terminate()
        try:
            async with asyncio.timeout(STOP_SECONDS):
                while await self._read_line():
                    pass
        except TimeoutError:
            process.kill()
        self._running = None
        line.close()
        self._metrics.forget(process.pid)
        return process.wait()

    async def _read_line(self) -> bytes:
        """The worker's next line, or nothing once it has ended."""
        received = b""
        while self._running and not received.endswith(b"\n"):
            try:
                more = await asyncio.get_running_loop().sock_recv(self._running[1], 65536)
            except ConnectionError:
                return b""
            if not more:
                return b""
            received += more
        return received

    def _spawn(self, line: socket.socket) -> subprocess.Popen[bytes]:
        descriptors = [self._listener.fileno(), line.fileno()]
        # The worker inherits this mask, so Ctrl-C waits until it is ready to handle it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            return subprocess.Popen(
                [sys.executable, "-P", "-m", "app.main.processes.worker", *map(str, descriptors)],
                # Our own import path, and not the working folder, which may hold another `app`.
                env=os.environ
                | self._metrics.environment
                | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                pass_fds=descriptors,
            )
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
