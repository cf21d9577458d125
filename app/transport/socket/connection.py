"""An open WebSocket: frames in, frames out, pings and the close.

Short texts, which are all that our clients send, are read without the library's parser. With it,
a move in the `cpu` benchmark costs 14% more.
"""

import asyncio
import struct
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import uvicorn
from websockets import protocol
from websockets.frames import Close, CloseCode, Frame, Opcode
from websockets.utils import apply_mask

from app.platform import metrics
from app.platform.limits import Allowance
from app.transport.outbox import Outbox

_FINAL = _MASKED = 0x80
_WHOLE_TEXT = _FINAL | 1
_SHORT = 126
#: What comes before the body of a client's short frame: its kind, its size and its mask.
_MASKED_HEAD = 6
_BYTES_A_WRITE = 16_384
#: The parser answers every ping in what it is given, before we can count them.
_BYTES_A_PARSE = 2_048
_GOODBYE_S = 10
_PING = Frame(Opcode.PING, b"").serialize(mask=False)
_short_head = struct.Struct("!BB").pack
_medium_head = struct.Struct("!BBH").pack
_long_head = struct.Struct("!BBQ").pack


class Connection(asyncio.Protocol):
    __slots__ = (
        "_allowance",
        "_awaits_pong",
        "_config",
        "_everyone",
        "_has_said_goodbye",
        "_heard",
        "_message",
        "_parser",
        "_timer",
        "is_writable",
        "on_frame",
        "on_lost",
        "on_writable",
        "transport",
    )

    def __init__(
        self, transport: asyncio.Transport, config: uvicorn.Config, everyone: set[Any]
    ) -> None:
        """`everyone` holds the server's connections, which it ends when it stops."""
        self.transport, self._config, self._everyone = transport, config, everyone
        #: Called with each text frame, or with None for a binary one.
        self.on_frame: Callable[[str | None], None] | None = None
        self.on_writable: Callable[[], None] | None = None
        self.on_lost: Callable[[], None] | None = None
        self.is_writable = True
        self._heard = self._awaits_pong = self._has_said_goodbye = False
        #: From the first frame that is long, cut or malformed, it has all that follows.
        self._parser: protocol.Protocol | None = None
        self._message: list[Frame] | None = None
        self._allowance: Allowance | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._call_later(config.ws_ping_interval, self._keep_alive)
        transport.set_protocol(self)
        everyone.add(self)

    # Reading.

    def data_received(self, data: bytes) -> None:
        start, size = 0, len(data)
        while start + _MASKED_HEAD <= size and not self._parser:
            kind, body_size, body = data[start], data[start + 1] - _MASKED, start + _MASKED_HEAD
            if not (kind & _FINAL and 0 <= body_size < _SHORT and body + body_size <= size):
                break
            if self.transport.is_closing():
                return
            end = body + body_size
            if kind == _WHOLE_TEXT:
                self._hear(apply_mask(data[body:end], data[start + 2 : body]))
            else:
                self._parse(data[start:end])
                self._drop_parser()
            start = end
        while start < size and not self.transport.is_closing():
            self._parse(data[start : start + _BYTES_A_PARSE])
            start += _BYTES_A_PARSE

    def _parse(self, data: bytes) -> None:
        parser = self._parser = self._parser or protocol.Protocol(
            protocol.SERVER, max_size=self._config.ws_max_size
        )
        parser.receive_data(data)
        answers = b"".join(parser.data_to_send())
        for frame in parser.events_received():
            if isinstance(frame, Frame) and not self.transport.is_closing():
                self._take(frame)
        if answers and not (self._has_said_goodbye or self.transport.is_closing()):
            self.transport.write(answers)
        if parser.state is not protocol.OPEN:
            self._hang_up()

    def _drop_parser(self) -> None:
        if self._parser:
            # It is a cycle until then.
            self._parser.parser.close()
        self._parser = None

    def _take(self, frame: Frame) -> None:
        if frame.opcode in (Opcode.PING, Opcode.PONG):
            self._awaits_pong &= frame.opcode is Opcode.PING
            self._count_idle_frame()
        elif frame.opcode is not Opcode.CLOSE:
            pieces = self._message or []
            pieces.append(frame)
            self._message = None if frame.fin else pieces
            if frame.fin:
                is_text = pieces[0].opcode is Opcode.TEXT
                self._hear(b"".join(piece.data for piece in pieces) if is_text else None)
            elif not frame.data:
                self._count_idle_frame()

    def _hear(self, body: bytes | None) -> None:
        try:
            text = None if body is None else body.decode()
        except UnicodeDecodeError:
            return self._fail(CloseCode.INVALID_DATA, "A text frame must be UTF-8")
        self._heard = True
        if self.on_frame and not self._has_said_goodbye:
            self.on_frame(text)
        return None

    def _count_idle_frame(self) -> None:
        """One that brings no message nearer, and so meets no other limit."""
        self._allowance = allowance = self._allowance or Allowance()
        allowance.spend(now_ms := int(asyncio.get_running_loop().time() * 1000))
        if allowance.is_flooded(now_ms):
            metrics.CUT_OFF.labels("flood").inc()
            self._fail(CloseCode.POLICY_VIOLATION, "Too many control frames")

    # Staying open, and closing.

    def _keep_alive(self) -> None:
        """A client that has spoken since the last look is alive, and need not be asked."""
        if self._awaits_pong:
            self._fail(CloseCode.INTERNAL_ERROR, "keepalive ping timeout")
            return
        if not ((self._heard and self.is_writable) or self.transport.is_closing()):
            self._awaits_pong = True
            self.transport.write(_PING)
        self._heard = False
        self._call_later(self._config.ws_ping_interval, self._keep_alive)

    def close(self, code: int, reason: str = "") -> None:
        """Say goodbye, and wait a while for the client's."""
        if self._has_said_goodbye or self.transport.is_closing():
            return
        self._has_said_goodbye, self.is_writable = True, False
        goodbye = Frame(Opcode.CLOSE, Close(code, reason).serialize())
        self.transport.write(goodbye.serialize(mask=False))
        self.transport.resume_reading()
        self._call_later(_GOODBYE_S, self.transport.abort)

    def _fail(self, code: int, reason: str = "") -> None:
        self.close(code, reason)
        self._hang_up()

    def _hang_up(self) -> None:
        """Closing waits for what is unsent, which a client that has stalled would never take."""
        if not self.transport.is_closing():
            self.is_writable = False
            self.transport.close()
            self._call_later(_GOODBYE_S, self.transport.abort)

    def _call_later(self, seconds: float | None, callback: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(seconds, callback) if seconds else None

    # What the transport and the server tell us.

    def shutdown(self) -> None:
        self._fail(CloseCode.SERVICE_RESTART)

    def eof_received(self) -> None:
        self._hang_up()

    def pause_writing(self) -> None:
        self.is_writable = False

    def resume_writing(self) -> None:
        self.is_writable = not (self._has_said_goodbye or self.transport.is_closing())
        if self.on_writable:
            self.on_writable()

    def connection_lost(self, exc: Exception | None) -> None:
        self._everyone.discard(self)
        self._drop_parser()
        if self._timer:
            self._timer.cancel()
        on_lost, self.is_writable = self.on_lost, False
        self._timer = self.on_frame = self.on_writable = self.on_lost = None
        if on_lost:
            on_lost()


@lru_cache(maxsize=32)
def _frame(text: str) -> bytes:
    """Cached, since the same text goes to both players, or to a whole audience."""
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
        wire = self._wire
        if wire.is_writable and not (self._queue or self.closed or wire.transport.is_closing()):
            wire.transport.write(_frame(text))
        else:
            super().put(text)

    def flush(self) -> None:
        wire = self._wire
        while wire.is_writable and not wire.transport.is_closing() and (data := self._gather()):
            wire.transport.write(data)
        if self.closed and not self._queue and (on_end := self.on_end):
            self.on_end = None
            on_end()

    def _gather(self) -> bytes:
        """Several frames at once, since a write costs the same whatever its size."""
        data = b""
        while len(data) < _BYTES_A_WRITE and (text := self._next()) is not None:
            data += _frame(text)
        return data
