"""uvicorn's HTTP, mended: httptools would buffer a head without end, and skip some bodies."""

from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from app.platform.limits import MAX_HEAD_BYTES


class BoundedHttp(HttpToolsProtocol):
    _in_head = False
    _head_bytes = 0
    _answering: RequestResponseCycle | None = None

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        self._unset_keepalive_if_required()
        while data:
            data = self._feed(data)
        if self._in_head and self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(f"The headers are larger than {MAX_HEAD_BYTES} bytes")

    def _feed(self, data: bytes) -> bytes:
        """Gives what must be parsed again."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        except httptools.HttpParserUpgrade as upgrade:
            if self._should_upgrade():
                self.handle_websocket_upgrade()
                # We hear nothing more, and the parser would keep us in a cycle.
                del self.parser
            elif self._declines_upgrade():
                rest: bytes = data[upgrade.args[0] :]
                return self._start_again_without_upgrade() + rest
        return b""

    def _declines_upgrade(self) -> bool:
        """Such as `Upgrade: h2c`. The parser takes the body that follows for the new protocol."""
        return (
            self.parser.should_upgrade()
            and not self._should_upgrade()
            and self.parser.get_method() != b"CONNECT"
        )

    def _start_again_without_upgrade(self) -> bytes:
        """Gives the head of the same request, for a new parser."""
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        return b"\r\n".join([*lines, b"", b""])

    def on_message_begin(self) -> None:
        self._in_head = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._in_head = False
        if not self._declines_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        if not self._declines_upgrade():
            super().on_message_complete()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def connection_lost(self, exc: Exception | None) -> None:
        # Of pipelined requests uvicorn tells only the last, and the one being answered would fail.
        if self._answering and not self._answering.response_complete:
            self._answering.disconnected = True
            self._answering.message_event.set()
        super().connection_lost(exc)
