"""A mock of a chat's webhook, on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue


@contextmanager
def mock_channel():
    """It gives what is posted to it, and answers only when `may_answer` is set."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            mock.posts.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            mock.may_answer.wait(30)
            self.send_response(204)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.posts, mock.may_answer = Queue(), threading.Event()
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        try:
            yield mock
        finally:
            mock.may_answer.set()
            mock.shutdown()
