"""The server: everything that touches a socket, a disk or the time of day."""
