"""uvicorn's WebSocket protocol, for as long as the handshake lasts.

An open socket that stayed in ASGI would keep a task and some twenty layers alive, at 25 KB each,
and each of its frames would cost more than the chess.
"""

import asyncio

from fastapi import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from app.transport.socket.connection import Connection

_EXTENSION = "flambeau.handshake"


class Handshake(WebSocketsSansIOProtocol):
    #: What the client sent without waiting for our answer.
    _early = b""

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = {"protocol": self}
        try:
            await super().run_asgi()
        finally:
            # These are cycles, and would wait for the collector.
            del self.scope["extensions"][_EXTENSION]
            self.conn.parser.close()

    def data_received(self, data: bytes) -> None:
        if self.handshake_initiated:
            self._early += data
            self.transport.pause_reading()
        else:
            super().data_received(data)

    def start_keepalive(self) -> None:
        """That is left to the `Connection`."""

    def hand_over(self) -> Connection | None:
        if self.transport.is_closing():
            return None
        transport, self.transport = self.transport, _HandedOver()
        self.connections.remove(self)
        connection = Connection(transport, self.config, self.connections)
        if self._early:
            self.loop.call_soon(connection.data_received, self._early)
            self.loop.call_soon(transport.resume_reading)
        return connection


class _HandedOver(asyncio.Transport):
    def close(self) -> None:
        """uvicorn calls this when the route returns."""


async def accept(websocket: WebSocket) -> Connection | None:
    """The socket outlives the route, which should now return. None if the client has gone."""
    await websocket.accept()
    handshake: Handshake = websocket.scope["extensions"][_EXTENSION]["protocol"]
    return handshake.hand_over()
