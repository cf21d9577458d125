"""The data folder, and the lock that keeps a second server out of it."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from arena.errors import Refused


class FolderInUse(Refused):
    """A live server holds the data folder."""


@contextmanager
def hold_folder(folder: Path, *, alone: bool = True) -> Iterator[None]:
    """Creates the folder and holds it until the block ends or this process dies.

    A server with its own Redis holds it alone. Servers on an outside Redis may share it.
    """
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / "server.lock").open("a")
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise Refused(
            f"Cannot write to the data folder {folder}: {reason}. Choose another with --data-dir"
        ) from None
    with lock:
        if not os.access(folder, os.W_OK):
            raise Refused(f"Cannot write to the data folder {folder}: Permission denied")
        if not try_lock(lock, alone=alone):
            raise FolderInUse(
                f"Another Flambeau server is already using the data folder {folder}. "
                "Stop it, or choose another folder with --data-dir"
            )
        yield


def try_lock(file: IO[str], *, alone: bool = True) -> bool:
    try:
        fcntl.flock(file, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError as error:
        raise Refused(f"Cannot lock {file.name}: {error.strerror}. Use a local disk") from None
    return True
