"""One socket, from accept to close: frames in, frames out."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from typing import TypeGuard

from fastapi import WebSocket, WebSocketDisconnect

from app.engine.cluster.time import ServerTime
from app.features.socket import requests
from app.features.socket.frames import AckFrame, PongFrame, error_frame
from app.features.socket.player import SocketPlayer
from app.features.socket.requests import Request
from app.features.socket.spectator import Spectator
from app.platform import metrics
from app.platform.errors import Unauthenticated, Unavailable
from app.platform.limits import Allowance
from app.transport.auth import identify
from app.transport.open_connections import OpenConnections
from app.transport.socket.connection import Connection, WireOutbox
from app.transport.socket.pings import next_ping_ms
from app.transport.socket.side_jobs import SideJobs
from app.transport.wire import text
from arena.errors import Refused

log = logging.getLogger(__name__)

_RESTARTING = (1012, "The server is restarting")
_BEHIND = (1013, "Too far behind; connect again")
_SIGNED_OUT = (1008, "Signed out, or the token was revoked")
_FLOODING = (1008, "Too many refused frames")
#: A burst gives others a turn after this many frames, and no more are read until it is over.
_FRAMES_A_TURN = 32
_NEWEST_PING_WEIGHT = 0.1


class Session:
    def __init__(
        self,
        connections: OpenConnections,
        time: ServerTime,
        websocket: WebSocket,
        outbox: WireOutbox,
        spectator: Spectator,
        player: SocketPlayer | None,
    ) -> None:
        self._connections, self._time = connections, time
        self._websocket, self._wire, self._outbox = websocket, Connection.under(websocket), outbox
        self.spectator, self._player = spectator, player
        self.user_id = player.caller.user.id if player else None
        self._received: list[tuple[Request | Refused, int]] = []
        self._answered_ms = 0
        self._working: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[None] | None = None
        self._side_jobs = SideJobs()
        self._allowance = Allowance()
        self._ending: tuple[int, str] | None = None
        self._pings = 0
        self._pinged_ms: int | None = None

    async def run(self) -> None:
        connections, outbox = self._connections, self._outbox
        self._wire.on_frame, outbox.on_end = self._receive, self._close_soon
        connections.closers.add(outbox.close)
        try:
            if connections.draining:
                outbox.close()
            elif self._player:
                self._working = asyncio.create_task(self._work(self._player.arrive()))
            # Only the close comes this way, and any frame sent before the handshake had ended.
            while (message := await self._websocket.receive())["type"] == "websocket.receive":
                self._receive(message.get("text"))
            if self._working:
                await self._working
            await self._side_jobs.finish()
        finally:
            self._side_jobs.cancel()
            for task in filter(None, (self._working, self._closing)):
                task.cancel()
            self._wire.on_frame = outbox.on_end = None
            if outbox.overflowed:
                metrics.CUT_OFF.labels("behind").inc()
            connections.closers.discard(outbox.close)
            outbox.close()
            self.spectator.leave()
            if self._player:
                self._player.leave()

    def _receive(self, received: str | None) -> None:
        """A frame is stamped now, even if it must wait for those before it."""
        frame, now_ms = requests.read_request(received), self._time.now_ms()
        # One a millisecond at most, so that a burst takes its turns like any other.
        if not self._working and now_ms != self._answered_ms and self._is_quick(frame):
            self._answered_ms = now_ms
            return self._answer(frame, now_ms)
        self._received.append((frame, now_ms))
        if self._working is None:
            self._working = self._wire.loop.create_task(self._work())
        elif len(self._received) == _FRAMES_A_TURN:
            self._wire.transport.pause_reading()
        return None

    def _is_quick(self, frame: Request | Refused) -> TypeGuard[requests.Quick]:
        return isinstance(frame, requests.Quick) and not (self._side_jobs.are_late or self._ending)

    async def _work(self, first: Awaitable[None] | None = None) -> None:
        """Handle frames in order, until none is left."""
        try:
            if first:
                await first
            while frames_now := self._received:
                self._received = []
                for count, (frame, now_ms) in enumerate(frames_now, 1):
                    if not self._ending:
                        await self._take(frame, now_ms)
                    if count % _FRAMES_A_TURN == 0:
                        await asyncio.sleep(0)
                if len(frames_now) >= _FRAMES_A_TURN > len(self._received):
                    self._wire.transport.resume_reading()
        finally:
            self._working = None

    async def check_credentials(self) -> None:
        """End the socket unless the token or cookie that opened it is still as good."""
        caller = None
        with suppress(Unauthenticated):
            caller = await identify(self._websocket)
        if (player := self._player) is None:
            return
        if not (caller and caller.is_admin >= player.caller.is_admin):
            self._end(_SIGNED_OUT, "revoked")
        elif caller != player.caller:
            player.caller = caller
            self.spectator.become(caller)

    def _end(self, ending: tuple[int, str], reason: str) -> None:
        """From now on nothing is obeyed or queued, even if the client never reads the close."""
        if not self._ending:
            self._ending = ending
            self._outbox.close()
            metrics.CUT_OFF.labels(reason).inc()

    def _close_soon(self) -> None:
        self._closing = asyncio.create_task(self._close())

    async def _close(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            usual = _BEHIND if self._outbox.overflowed else _RESTARTING
            await self._websocket.close(*self._ending or usual)

    async def _take(self, frame: Request | Refused, now_ms: int) -> None:
        if isinstance(frame, Refused):
            return self._refuse(None, frame)
        if isinstance(frame, requests.GameRequest) or self._is_quick(frame) or not self._player:
            return await self._obey(frame, now_ms)
        return await self._side_jobs.run(partial(self._obey, frame, now_ms))

    async def _obey(self, frame: Request, now_ms: int) -> None:
        try:
            if not self._ending:
                await self._handle(frame, now_ms)
        except Refused as refusal:
            self._refuse(frame, refusal)
        except Exception:
            log.exception("A frame could not be handled")
            self._refuse(frame, Refused("The server failed to handle this frame", code="fault"))

    async def _handle(self, frame: Request, now_ms: int) -> None:
        match frame:
            case requests.MoveRequest() if self._player:
                if not await self._player.move(frame, now_ms) and frame.ply is not None:
                    self._outbox.put(text(AckFrame(frame.game, frame.ply)))
            case requests.GameRequest() if self._player:
                await self._player.play(frame, now_ms)
            case requests.PingRequest() | requests.EchoRequest() | requests.UnwatchRequest():
                self._answer(frame, now_ms)
            case requests.WatchRequest():
                self._pay(now_ms)
                await self.spectator.watch(frame)
            case _ if self._player:
                if isinstance(frame, requests.JoinTournamentRequest | requests.PauseRequest):
                    self._pay(now_ms)
                await self._player.attend(frame)
            case _:
                raise Unauthenticated("Sign in to play", code="signIn.play")

    def _answer(self, frame: requests.Quick, now_ms: int) -> None:
        match frame:
            case requests.PingRequest():
                self._pings, self._pinged_ms = self._pings + 1, now_ms
                again_ms = next_ping_ms(len(self._connections.closers))
                self._outbox.put(text(PongFrame(self._pings, now_ms, again_ms)))
            case requests.EchoRequest():
                self._measure(frame.id, now_ms)
            case requests.UnwatchRequest():
                self.spectator.unwatch(frame)

    def _pay(self, now_ms: int) -> None:
        self._allowance.require(now_ms)
        self._allowance.spend(now_ms)

    def _measure(self, ping: int, now_ms: int) -> None:
        """The round trip from our pong to its echo, which is all the lag we believe in."""
        visit = self._player and self._player.visit
        if visit and ping == self._pings and self._pinged_ms is not None:
            trip_ms, self._pinged_ms = now_ms - self._pinged_ms, None
            known_ms = trip_ms if visit.ping_ms is None else visit.ping_ms
            visit.ping_ms = round(known_ms + _NEWEST_PING_WEIGHT * (trip_ms - known_ms))

    def _refuse(self, frame: Request | None, refusal: Refused) -> None:
        self._outbox.put(text(error_frame(refusal, frame)))
        # A client that is told to try again is right to.
        if not isinstance(refusal, Unavailable):
            now_ms = self._time.now_ms()
            self._allowance.spend(now_ms)
            if self._allowance.is_flooded(now_ms):
                self._end(_FLOODING, "flood")
