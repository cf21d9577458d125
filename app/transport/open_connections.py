"""A node's open sockets and streams."""

from collections.abc import Callable


class OpenConnections:
    def __init__(self) -> None:
        #: One callback for each, which ends it politely.
        self.closers: set[Callable[[], None]] = set()
        #: The node is stopping, and takes no new ones.
        self.draining = False

    def close_all(self) -> None:
        for close in tuple(self.closers):
            close()
