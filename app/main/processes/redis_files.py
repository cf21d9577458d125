"""What the embedded Redis keeps in the data folder, and how to reach it there."""

import hashlib
import os
import re
import socket
import stat
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from arena.errors import Refused

SOCKET_NAME = "redis.sock"
PID_NAME = "redis.pid"
_LONGEST_SOCKET_PATH = 103  # bytes, on macOS; Linux takes 107


class RedisFiles:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "redis"
        self.lock = self.folder / "redis.lock"
        self.log = self.folder / "redis.log"

    def url(self) -> str:
        return f"unix://{quote(os.fsencode(self.socket_path()))}"

    def socket_path(self) -> Path:
        """The socket, through a short link if its own path is too long to connect to."""
        direct = self.folder / SOCKET_NAME
        if len(os.fsencode(direct)) <= _LONGEST_SOCKET_PATH:
            return direct
        link = self._link()
        link.parent.mkdir(mode=0o700, exist_ok=True)
        status = link.parent.lstat()
        if status.st_uid != os.getuid() or status.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            raise Refused(f"{link.parent} is not private. Remove it, or use a shorter --data-dir")
        with suppress(FileExistsError):
            link.symlink_to(direct)
        return link

    def remove_link(self) -> None:
        with suppress(OSError):
            self._link().unlink()

    def _link(self) -> Path:
        # Not TMPDIR, which may itself be too long, and differs between a service and a shell.
        name = hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:24]
        return Path(f"/tmp/flambeau-{os.getuid()}/{name}.sock")

    def pid(self) -> int | None:
        """The process that last ran here, unless it stopped cleanly. It may be long dead."""
        try:
            return int((self.folder / PID_NAME).read_text())
        except (OSError, ValueError):
            return None

    def ask(self, command: str) -> bytes:
        """The start of the reply to a command, or nothing if Redis does not answer."""
        with socket.socket(socket.AF_UNIX) as connection, suppress(OSError):
            connection.settimeout(1)
            connection.connect(os.fsencode(self.socket_path()))
            connection.sendall(f"{command}\r\n".encode())
            return connection.recv(256)
        return b""

    def trim_unwritten_tail(self) -> None:
        """Cuts the zeros that a power failure leaves where a last write never reached the disk.

        Redis drops a half-written command by itself, but takes zeros for corruption. A whole
        command ends in a line break, so nothing that was acknowledged is cut.
        """
        for path in self.folder.glob("appendonlydir/*.incr.aof"):
            with path.open("r+b") as file:
                size = end = file.seek(0, os.SEEK_END)
                while end:
                    start = file.seek(max(0, end - 65536))
                    end = start + len(file.read(end - start).rstrip(b"\0"))
                    if end > start:
                        break
                if end < size:
                    file.truncate(end)

    def last_words(self) -> str:
        lines = self.log.read_text(errors="replace").strip().splitlines() or ["it logged nothing"]
        return re.sub(r"^\d+:\w .*? [#*] ", "", lines[-1])
