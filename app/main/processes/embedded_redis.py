"""A private, durable Redis in the data folder, for a server that was given none."""

import logging
import os
import re
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from app.main.processes.folder import try_lock
from app.main.processes.redis_files import PID_NAME, SOCKET_NAME, RedisFiles
from app.platform.disk import require_room
from app.platform.programs import find_or_install
from arena.errors import Refused

log = logging.getLogger(__name__)

OLDEST_VERSION = 7
STOP_SECONDS = 20
_RETRY_SECONDS = 1
_POLL_SECONDS = 0.01
_OPTIONS = {
    "port": "0",
    # Relative to Redis's working folder, so that it binds however long that path is.
    "unixsocket": SOCKET_NAME,
    "unixsocketperm": "600",
    "pidfile": PID_NAME,
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    # Plain commands load in any Redis or Valkey; a snapshot only in versions as new as its writer.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "maxmemory-policy": "noeviction",
    "loglevel": "warning",
}


def redis_program() -> Path:
    return find_or_install("redis-server", f"redis-server>={OLDEST_VERSION}", suitable=_is_recent)


def _is_recent(program: Path) -> bool:
    try:
        banner = subprocess.run([program, "--version"], capture_output=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return False
    version = re.search(rb"\bv=(\d+)", banner)
    return version is not None and int(version[1]) >= OLDEST_VERSION


@contextmanager
def embedded_redis(data_dir: Path) -> Iterator[str]:
    """Keeps Redis running for the length of the block, and gives its URL.

    The caller holds the data folder alone, so any Redis found there is a dead server's orphan.
    """
    program = redis_program()
    files = RedisFiles(data_dir)
    with ExitStack() as stack:
        try:
            files.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = stack.enter_context(files.lock.open("a"))
            stack.callback(files.remove_link)
            _stop_orphan(files, lock)
            process = _RedisProcess(program, files, lock)
            stack.callback(process.stop)
            process.start()
        except OSError as error:
            raise Refused(f"Cannot start Redis in {files.folder}: {error}") from None
        yield files.url()


def _stop_orphan(files: RedisFiles, lock: IO[str]) -> None:
    # Asked through its socket, never signalled: the recorded pid may be another program's by now.
    deadline = time.monotonic() + STOP_SECONDS
    while not try_lock(lock):
        if time.monotonic() > deadline:
            raise Refused(
                f"A Redis left by an earlier server (process {files.pid()}) still holds "
                f"{files.folder} and does not answer. End it and start again"
            )
        files.ask("SHUTDOWN NOSAVE")
        time.sleep(_POLL_SECONDS)


class _RedisProcess:
    """Restarts Redis from a thread, so that a busy event loop does not prolong an outage."""

    def __init__(self, program: Path, files: RedisFiles, lock: IO[str]) -> None:
        self._program = program
        self._files = files
        self._lock = lock
        self._process: subprocess.Popen[bytes] | None = None
        self._stopping = threading.Event()
        self._spawning = threading.Lock()

    def start(self) -> None:
        self._launch()
        threading.Thread(target=self._keep_running, name="redis restarter", daemon=True).start()

    def stop(self) -> None:
        with self._spawning:
            self._stopping.set()
        if self._process is None:
            return
        self._process.terminate()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _keep_running(self) -> None:
        while self._process is not None:
            status = self._process.wait()
            if self._stopping.is_set():
                return
            log.warning("Redis stopped (status %d); starting it again", status)
            try:
                # On a full disk Redis may well start, only to stop at its first write.
                require_room(self._files.folder)
                self._launch()
            except (Refused, OSError) as error:
                if not self._stopping.is_set():
                    log.error("%s", error)
                    self._stopping.wait(_RETRY_SECONDS)

    def _launch(self) -> None:
        """Returns once Redis has loaded its data, however long that takes."""
        self._files.trim_unwritten_tail()
        options = [word for name, value in _OPTIONS.items() for word in (f"--{name}", value)]
        with self._spawning, self._files.log.open("ab") as output:
            if self._stopping.is_set():
                return
            self._process = subprocess.Popen(
                [self._program, *options],
                cwd=self._files.folder,
                # Redis will not start under a locale that is named but not installed.
                env=os.environ | {"LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                # Redis holds the lock as long as it lives, even if we are killed.
                pass_fds=[self._lock.fileno()],
                # Out of reach of Ctrl-C, which would stop it while the server still needs it.
                start_new_session=True,
            )
        while not self._files.ask("PING").startswith(b"+PONG"):
            if self._process.poll() is not None:
                reason = self._files.last_words()
                raise Refused(f"Redis did not start: {reason} (see {self._files.log})")
            time.sleep(_POLL_SECONDS)
