"""A stream of the Bot API, read line by line."""

import json
import socket
from contextlib import suppress
from http.client import HTTPConnection

from tests.support.servers import PATIENCE_SECONDS


class Stream:
    def __init__(self, port, path, token):
        self._connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        self._connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
        self._socket = self._connection.sock
        self.response = self._connection.getresponse()
        assert self.response.status == 200, self.response.read()

    def line(self):
        """The next line as it came: a newline for a keep-alive, and nothing at the end."""
        return self.response.readline()

    def expect(self, type, **fields):
        """The next line of this type with these fields. Those before it are dropped."""
        keep_alives = 0
        while text := self.line():
            line = json.loads(text) if text.strip() else {}
            if {"type": type, **fields}.items() <= line.items():
                return line
            keep_alives += not line
            assert keep_alives < 15, f"No {type} with {fields} came"
        raise AssertionError(f"The stream ended with no {type} with {fields}")

    def rest(self):
        """All that comes until the server ends the stream."""
        texts = []
        while text := self.line():
            texts.append(text)
            assert texts.count(b"\n") < 10, "The stream stays open"
        return [json.loads(text) for text in texts if text.strip()]

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self.response.close()
        self._connection.close()
