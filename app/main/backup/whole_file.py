"""A file that appears whole or not at all, and that only its owner may read."""

import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """On Linux it has no name until it is written, so that even `kill -9` leaves nothing.

    Elsewhere, and on disks that cannot do that, it has a name that says what it is.
    """
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
    with ExitStack() as stack:
        folder = os.open(path.parent, os.O_RDONLY | os.O_DIRECTORY)
        stack.callback(os.close, folder)
        stack.callback(partial.unlink, missing_ok=True)
        nameless = _open_nameless(path.parent)
        descriptor = nameless or os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        file = stack.enter_context(os.fdopen(descriptor, "wb"))
        yield file
        file.flush()
        os.fsync(descriptor)
        if nameless:
            os.link(f"/proc/self/fd/{descriptor}", partial.name, dst_dir_fd=folder)
        partial.replace(path)
        # Some network disks cannot sync a folder.
        with suppress(OSError):
            os.fsync(folder)


def _open_nameless(folder: Path) -> int | None:
    with suppress(AttributeError, OSError):
        return os.open(folder, os.O_WRONLY | os.O_TMPFILE, 0o600)
    return None
