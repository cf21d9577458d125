"""Loopback ports for programs that cannot choose their own."""

import socket
import sys
from contextlib import contextmanager


@contextmanager
def reserved_port():
    """A port that nobody else is given, even while the server that listens on it is down.

    Linux lets a server that sets SO_REUSEADDR bind beside a socket that does not listen. Other
    systems do not, so there the port is only known to have been free.
    """
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        if sys.platform != "linux":
            holder.close()
        yield port
