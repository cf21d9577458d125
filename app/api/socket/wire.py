"""uvicorn's WebSocket connection, with a direct way in and out for frames.

The handshake and the close go through ASGI as usual. A frame that did so too would wake two tasks
and cross some twenty layers each way, which costs more than the chess.
"""

import struct
from collections.abc import Callable

from fastapi import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from app.api.outbox import Outbox

_EXTENSION = "flambeau.wire"
_WHOLE_TEXT = 0x81
_BYTES_A_WRITE = 16_384
_short_head = struct.Struct("!BB").pack
_medium_head = struct.Struct("!BBH").pack
_long_head = struct.Struct("!BBQ").pack


class Wire(WebSocketsSansIOProtocol):
    #: Called with each text frame, or with None for a binary one.
    on_frame: Callable[[str | None], None] | None = None
    on_writable: Callable[[], None] | None = None
    _heard = False

    @staticmethod
    def under(websocket: WebSocket) -> "Wire":
        wire: Wire = websocket.scope["extensions"][_EXTENSION]["wire"]
        return wire

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = {"wire": self}
        try:
            await super().run_asgi()
        finally:
            # Left in place, these cycles would hold a connection's memory until a full collection.
            del self.scope["extensions"][_EXTENSION]
            self.on_frame = self.on_writable = None

    def send_receive_event_to_app(self) -> None:
        if self.on_frame is None or self.close_sent:
            return super().send_receive_event_to_app()
        try:
            text = b"".join(self.frames).decode() if self.curr_msg_data_type == "text" else None
        except UnicodeDecodeError:
            text = None
        self.frames.clear()
        self._heard = True
        return self.on_frame(text)

    def send_keepalive_ping(self) -> None:
        """A client that has spoken since the last one is alive, and need not be asked."""
        if self._heard and self.is_writable:
            self._heard = False
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def resume_writing(self) -> None:
        super().resume_writing()
        if self.on_writable:
            self.on_writable()

    @property
    def is_writable(self) -> bool:
        return self.writable.is_set() and not (self.close_sent or self.transport.is_closing())


def _frame(text: str) -> bytes:
    body = text.encode()
    if (size := len(body)) < 126:
        return _short_head(_WHOLE_TEXT, size) + body
    if size < 1 << 16:
        return _medium_head(_WHOLE_TEXT, 126, size) + body
    return _long_head(_WHOLE_TEXT, 127, size) + body


class WireOutbox(Outbox):
    """Writes at once unless the reader is behind. `on_end` is called when closed and empty."""

    __slots__ = ("_wire", "on_end")

    def __init__(self, wire: Wire) -> None:
        super().__init__()
        self._wire = wire
        self.on_end: Callable[[], None] | None = None
        wire.on_writable = self.flush

    def put(self, text: str, *, flush: bool = True) -> None:
        if flush and not (self._queue or self.closed) and self._wire.is_writable:
            self._wire.transport.write(_frame(text))
        else:
            super().put(text, flush=flush)

    def flush(self) -> None:
        while self._wire.is_writable and (data := self._gather()):
            self._wire.transport.write(data)
        if self.closed and not self._queue and (on_end := self.on_end):
            self.on_end = None
            on_end()

    def _gather(self) -> bytes:
        """Several frames at once, since a write costs the same whatever its size."""
        data = b""
        while len(data) < _BYTES_A_WRITE and (text := self._next()) is not None:
            data += _frame(text)
        return data
