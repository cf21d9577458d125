"""One socket, from accept to close: frames in, frames out."""

import asyncio
import logging
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from app.api.auth import Caller
from app.api.outbox import Outbox
from app.api.refusals import refusal_json
from app.api.socket import frames
from app.api.socket.hub import Hub
from app.api.socket.player import SocketPlayer
from app.api.socket.spectator import Spectator
from app.api.views.json import present, text
from app.errors import Unauthenticated
from arena.errors import Refused

log = logging.getLogger(__name__)

_SERVICE_RESTART = 1012
_TRY_AGAIN_LATER = 1013
_NEWEST_PING_WEIGHT = 0.1


class Session:
    def __init__(self, hub: Hub, websocket: WebSocket, caller: Caller | None) -> None:
        self._node, self._websocket = hub.node, websocket
        self._outbox = Outbox()
        self._spectator = Spectator(hub, self._outbox, caller)
        self._player = caller and SocketPlayer(hub, self._outbox, caller)
        self._pings = 0
        self._pinged_ms: int | None = None

    async def run(self) -> None:
        node = self._node
        writing = asyncio.create_task(self._write())
        node.closers.add(self._outbox.close)
        try:
            if node.draining:
                self._outbox.close()
            elif self._player:
                await self._player.arrive()
            while (message := await self._websocket.receive())["type"] == "websocket.receive":
                await self._take(message.get("text"), node.time.now_ms())
        finally:
            writing.cancel()
            node.closers.discard(self._outbox.close)
            self._outbox.close()
            self._spectator.leave()
            if self._player:
                self._player.leave()

    async def _write(self) -> None:
        send = self._websocket.send
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while (frame := await self._outbox.take()) is not None:
                await send({"type": "websocket.send", "text": frame})
            if self._outbox.overflowed:
                await self._websocket.close(_TRY_AGAIN_LATER, "Too far behind; connect again")
            else:
                await self._websocket.close(_SERVICE_RESTART, "The server is restarting")

    async def _take(self, received: str | None, now_ms: int) -> None:
        frame = None
        try:
            frame = frames.read_frame(received)
            await self._handle(frame, now_ms)
        except Refused as refusal:
            self._refuse(frame, refusal)
        except Exception:
            log.exception("A frame could not be handled")
            self._refuse(frame, Refused("The server failed to handle this frame", code="fault"))

    async def _handle(self, frame: frames.Frame, now_ms: int) -> None:
        match frame:
            case frames.AboutGame() if self._player:
                await self._player.play(frame, now_ms)
            case frames.Ping():
                self._pings, self._pinged_ms = self._pings + 1, now_ms
                self._outbox.put(text({"type": "pong", "id": self._pings, "now": now_ms}))
            case frames.Echo():
                self._measure(frame.id, now_ms)
            case frames.Watch():
                await self._spectator.watch(frame)
            case frames.Unwatch():
                self._spectator.unwatch(frame)
            case _ if self._player:
                await self._player.attend(frame)
            case _:
                raise Unauthenticated("Sign in to play", code="signIn")

    def _measure(self, ping: int, now_ms: int) -> None:
        """The round trip from our pong to its echo, which is all the lag we believe in."""
        visit = self._player and self._player.visit
        if visit and ping == self._pings and self._pinged_ms is not None:
            trip_ms, self._pinged_ms = now_ms - self._pinged_ms, None
            known_ms = trip_ms if visit.ping_ms is None else visit.ping_ms
            visit.ping_ms = round(known_ms + _NEWEST_PING_WEIGHT * (trip_ms - known_ms))

    def _refuse(self, frame: frames.Frame | None, refusal: Refused) -> None:
        about = present(
            request=frame and frame.__struct_config__.tag,
            **{name: getattr(frame, name, None) for name in ("game", "tournament", "ply")},
        )
        self._outbox.put(text({"type": "error", **refusal_json(refusal), **about}))
