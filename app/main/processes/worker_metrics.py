"""The folder in which a server's workers pool their metrics."""

import shutil
import socket

from prometheus_client import multiprocess

from app.platform.metrics import FOLDER_VARIABLE
from app.platform.settings import Settings


class WorkerMetrics:
    def __init__(self, settings: Settings) -> None:
        # Servers on one Redis may share a data folder.
        name = f"{socket.gethostname()}-{settings.host}-{settings.port}"
        self._folder = settings.data_dir / "metrics" / name
        self.environment = {FOLDER_VARIABLE: str(self._folder)}
        self.remove()
        self._folder.mkdir(parents=True)

    def forget(self, pid: int) -> None:
        """A dead worker's counts stay in the totals, and its sockets do not."""
        multiprocess.mark_process_dead(pid, self._folder)  # type: ignore[no-untyped-call]

    def remove(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
