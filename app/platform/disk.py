"""Tells a full disk from the failures that it causes. Redis cannot even log why it stopped."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.errors import Refused

#: More than a process that has just failed can have given back.
_ROOM_BYTES = 256 << 10


def require_room(folder: Path) -> None:
    """By writing, since free blocks say nothing of quotas or inodes."""
    try:
        existing = next(each for each in (folder, *folder.parents) if each.exists())
        with tempfile.TemporaryFile(dir=existing) as probe:
            probe.write(os.urandom(_ROOM_BYTES))
            probe.flush()
            os.fsync(probe.fileno())
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise Refused(
                f"The disk that holds {folder} is full ({error.strerror}). "
                "Nothing that was stored is lost: free some space, and try again"
            ) from None


@contextmanager
def naming_a_full_disk(folder: Path) -> Iterator[None]:
    """If the block fails and the disk is full, that is the refusal."""
    try:
        yield
    except (Refused, OSError):
        require_room(folder)
        raise
