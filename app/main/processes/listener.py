"""The listening socket, and room for many connections."""

import errno
import resource
import socket
from contextlib import suppress

from app.platform.limits import MAX_UNSENT_BYTES
from arena.errors import Refused

# Everyone reconnects at once after a restart. The kernel lowers this to its own limit.
BACKLOG = 65535


def listen(host: str, port: int) -> socket.socket:
    try:
        # IPv4 first: where `localhost` has both, that is the one every client tries.
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        return socket.create_server(
            address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (socket.gaierror, ValueError):
        raise Refused(f"Cannot listen on {host!r}: no such address. Check --host") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} on {host} is already in use. Choose another with --port"
        elif error.errno == errno.EADDRNOTAVAIL:
            message = f"Cannot listen on {host}: it is not an address of this machine. Check --host"
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}"
        raise Refused(message) from None


def bound_stalls(listener: socket.socket, seconds: int) -> None:
    """Have the kernel hold little for a client that stops reading, and drop it after `seconds`.

    Every connection inherits this. Closing one ourselves would wait for it to be read.
    """
    options = {"TCP_NOTSENT_LOWAT": MAX_UNSENT_BYTES, "TCP_USER_TIMEOUT": seconds * 1000}
    for name, value in options.items():
        with suppress(AttributeError, OSError):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def raise_open_file_limit() -> None:
    """Each connection is an open file, and the usual soft limit is 1,024 or less."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, yet refuses anything above a limit of its own.
    for wanted in (hard, max(soft, 65536), max(soft, 10240)):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
