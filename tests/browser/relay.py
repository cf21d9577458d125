"""A network between a browser and a test server, on loopback, that can swallow what it carries."""

import socket
import socketserver
import threading
from contextlib import suppress


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Line)
        self.upstream = ("127.0.0.1", server.port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        #: "up" to the server, "down" from it. Nothing is closed, so neither end is told.
        self.swallowing = set()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Line(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.upstream) as upstream:
            down = threading.Thread(target=self.carry, args=(upstream, self.request, "down"))
            down.start()
            self.carry(self.request, upstream, "up")
            down.join()

    def carry(self, source, target, direction):
        # A stream with a hole in it never recovers.
        is_cut = False
        with suppress(OSError):
            while data := source.recv(65536):
                is_cut = is_cut or direction in self.server.swallowing
                if not is_cut:
                    target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)
