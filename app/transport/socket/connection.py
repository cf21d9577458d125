"""uvicorn's WebSocket connection, with a direct way in and out for frames.

The handshake and the close go through ASGI as usual. A frame that did so too would wake two tasks
and cross some twenty layers each way, which costs more than the chess. Reading short frames without
the library's parser matters too: with it, a move in the `cpu` benchmark costs 14% more.
"""

import struct
from collections.abc import Callable

from fastapi import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame
from websockets.protocol import OPEN
from websockets.utils import apply_mask

from app.platform import metrics
from app.platform.limits import Allowance
from app.transport.outbox import Outbox

_EXTENSION = "flambeau.wire"
_FINAL = _MASKED = 0x80
_WHOLE_TEXT = _FINAL | 1
_SHORT = 126
#: What comes before the body of a client's short frame: its kind, its size and its mask.
_MASKED_HEAD = 6
_BYTES_A_WRITE = 16_384
#: The parser answers every ping in what it is given, before we can count them.
_BYTES_A_PARSE = 2_048
_short_head = struct.Struct("!BB").pack
_medium_head = struct.Struct("!BBH").pack
_long_head = struct.Struct("!BBQ").pack


class Connection(WebSocketsSansIOProtocol):
    #: Called with each text frame, or with None for a binary one.
    on_frame: Callable[[str | None], None] | None = None
    on_writable: Callable[[], None] | None = None
    _heard = False
    #: Whether the library's parser is known to stand between two messages.
    _is_aligned = False
    _allowance: Allowance | None = None

    @staticmethod
    def under(websocket: WebSocket) -> "Connection":
        wire: Connection = websocket.scope["extensions"][_EXTENSION]["wire"]
        return wire

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = {"wire": self}
        try:
            await super().run_asgi()
        finally:
            # Left in place, these cycles would hold a connection's memory until a full collection.
            del self.scope["extensions"][_EXTENSION]
            self.on_frame = self.on_writable = None

    def data_received(self, data: bytes) -> None:
        """Short texts, which are all that our clients send, are read without the parser.

        From the first frame that is long, cut or malformed, the parser has all that follows.
        """
        if not self.handshake_initiated:
            self._is_aligned = data.endswith(b"\r\n\r\n")
            return super().data_received(data)
        start = 0
        while self._is_aligned and (end := _end_of_short_frame(data, start)):
            if data[start] == _WHOLE_TEXT and self.on_frame and self.conn.state is OPEN:
                body = start + _MASKED_HEAD
                self._hear(self.on_frame, apply_mask(data[body:end], data[start + 2 : body]))
            else:
                super().data_received(data[start:end])
            if self.transport.is_closing():
                return None
            start = end
        for piece in range(start, len(data), _BYTES_A_PARSE):
            if self.transport.is_closing():
                break
            self._is_aligned = False
            super().data_received(data[piece : piece + _BYTES_A_PARSE])
        return None

    def send_receive_event_to_app(self) -> None:
        if self.close_sent:
            return super().send_receive_event_to_app()
        body = b"".join(self.frames) if self.curr_msg_data_type == "text" else None
        self.frames.clear()
        return self._hear(self.on_frame or self._keep_for_app, body)

    def _keep_for_app(self, text: str | None) -> None:
        """For a frame that comes before anyone listens."""
        self.frames = [(text or "").encode()]
        super().send_receive_event_to_app()

    def _hear(self, on_frame: Callable[[str | None], None], body: bytes | None) -> None:
        try:
            text = None if body is None else body.decode()
        except UnicodeDecodeError:
            return self._fail(CloseCode.INVALID_DATA, "A text frame must be UTF-8")
        self._heard = True
        return on_frame(text)

    def handle_ping(self) -> None:
        if self._admits_idle_frame():
            super().handle_ping()

    def handle_pong(self, event: Frame) -> None:
        if self._admits_idle_frame():
            super().handle_pong(event)

    def handle_cont(self, event: Frame) -> None:
        if event.data or event.fin or self._admits_idle_frame():
            super().handle_cont(event)

    def _admits_idle_frame(self) -> bool:
        """Counts a frame that brings no message nearer, and so meets no other limit."""
        if self.transport.is_closing():
            return False
        self._allowance = allowance = self._allowance or Allowance()
        allowance.spend(now_ms := int(self.loop.time() * 1000))
        if is_flooded := allowance.is_flooded(now_ms):
            metrics.CUT_OFF.labels("flood").inc()
            self._fail(CloseCode.POLICY_VIOLATION, "Too many control frames")
        return not is_flooded

    def _fail(self, code: CloseCode, reason: str) -> None:
        self.conn.fail(code, reason)
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code, "reason": reason})
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.transport.close()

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


def _end_of_short_frame(data: bytes, start: int) -> int | None:
    """If a final, masked frame with a one-byte size begins at `start` and is all there."""
    if len(data) < start + _MASKED_HEAD or not data[start] & data[start + 1] & _FINAL:
        return None
    size = data[start + 1] - _MASKED
    end = start + _MASKED_HEAD + size
    return end if size < _SHORT and end <= len(data) else None


def _frame(text: str) -> bytes:
    body = text.encode()
    if (size := len(body)) < _SHORT:
        return _short_head(_WHOLE_TEXT, size) + body
    if size < 1 << 16:
        return _medium_head(_WHOLE_TEXT, 126, size) + body
    return _long_head(_WHOLE_TEXT, 127, size) + body


class WireOutbox(Outbox):
    """Writes at once unless the reader is behind. `on_end` is called when closed and empty."""

    __slots__ = ("_wire", "on_end")

    def __init__(self, wire: Connection) -> None:
        super().__init__()
        self._wire = wire
        self.on_end: Callable[[], None] | None = None
        wire.on_writable = self.flush

    def put(self, text: str) -> None:
        if not (self._queue or self.closed) and self._wire.is_writable:
            self._wire.transport.write(_frame(text))
        else:
            super().put(text)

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
