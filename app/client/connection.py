"""One socket to a server, opened again whenever it is lost."""

import asyncio
import json
import random
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from arena.errors import Refused

Frame = dict[str, Any]

_PING_S = 5
_FIRST_RETRY_S, _SLOWEST_RETRY_S = 0.1, 2.0
_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}


def server_url(url: str) -> str:
    """Where the server is, from the address of any of its pages or of its socket."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _SCHEMES and parts.hostname and parts.port != 0 and url.isprintable():
            return f"{_SCHEMES[parts.scheme]}://{parts.netloc.rpartition('@')[2]}"
    raise Refused(f"{url[:80]!r} is not a server's address, such as http://127.0.0.1:8000")


def is_loopback(url: str) -> bool:
    """A proxy could not reach it."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def authorization(token: str | None) -> dict[str, str]:
    if token and not (token.isascii() and token.isprintable()):
        raise Refused("This is not a token: it has characters that no token has")
    return {"Authorization": f"Bearer {token.strip()}"} if token else {}


class Connection:
    """A server that has never answered is an error, unless we are `patient`."""

    def __init__(self, url: str, token: str | None = None, *, patient: bool = False) -> None:
        self._url = f"ws{server_url(url).removeprefix('http')}/ws"
        self._headers = authorization(token)
        self._patient = patient
        self._socket: ClientConnection | None = None
        self._server_ahead_ms = time.time() * 1000 - time.monotonic() * 1000

    def now_ms(self) -> int:
        """The server's time."""
        return round(time.monotonic() * 1000 + self._server_ahead_ms)

    async def send(self, frame: Frame) -> None:
        """Dropped while we are away: on `connected`, send again whatever still matters."""
        if self._socket:
            with suppress(ConnectionClosed):
                await self._socket.send(json.dumps(frame))

    async def frames(self) -> AsyncGenerator[Frame, None]:
        """The server's frames for ever, each socket's between `connected` and `disconnected`."""
        while True:
            socket = self._socket = await self._open()
            pinging = asyncio.create_task(self._ping())
            try:
                yield {"type": "connected"}
                with suppress(ConnectionClosed):
                    async for text in socket:
                        frame = self._read(text)
                        if frame["type"] == "pong":
                            self._server_ahead_ms = frame["now"] - time.monotonic() * 1000
                            await self.send({"type": "echo", "id": frame["id"]})
                        else:
                            yield frame
            finally:
                self._socket = None
                pinging.cancel()
                await socket.close()
            yield {"type": "disconnected"}
            await asyncio.sleep(_FIRST_RETRY_S)

    def _read(self, text: str | bytes) -> Frame:
        with suppress(ValueError):
            if isinstance(frame := json.loads(text), dict) and "type" in frame:
                return frame
        raise Refused(f"What answers at {self._url} is not a Flambeau server")

    async def _open(self) -> ClientConnection:
        wait_s = _FIRST_RETRY_S
        while True:
            try:
                socket = await connect(
                    self._url,
                    additional_headers=self._headers,
                    compression=None,
                    proxy=None if is_loopback(self._url) else True,
                    ping_interval=_PING_S,
                    ping_timeout=_PING_S,
                    close_timeout=1,
                )
            except (OSError, EOFError, UnicodeError, WebSocketException) as error:
                if isinstance(error, InvalidStatus) and error.response.status_code == 401:
                    raise Refused("The server does not know this token", code="badToken") from None
                if not self._patient:
                    is_closed = isinstance(error, ConnectionRefusedError)
                    cause = "nothing listens there" if is_closed else str(error)
                    raise Refused(
                        f"Cannot reach a Flambeau server at {self._url}: {cause or 'no answer'}",
                        code="unreachable",
                    ) from None
            else:
                self._patient = True
                return socket
            # At random, so that a restarted server's clients do not all come back at once.
            await asyncio.sleep(wait_s * random.uniform(0.5, 1))
            wait_s = min(2 * wait_s, _SLOWEST_RETRY_S)

    async def _ping(self) -> None:
        while True:
            await self.send({"type": "ping"})
            await asyncio.sleep(_PING_S)
