"""One socket, from accept to close: frames in, frames out."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import ExitStack, suppress
from functools import partial
from typing import TypeGuard

from fastapi import WebSocket
from starlette.requests import HTTPConnection
from starlette.types import Scope

from app.engine.cluster.time import ServerTime
from app.features.socket import requests
from app.features.socket.frames import AckFrame, PongFrame, error_frame
from app.features.socket.player import SocketPlayer
from app.features.socket.requests import Request
from app.features.socket.spectator import Spectator
from app.platform import metrics
from app.platform.errors import Unauthenticated, Unavailable
from app.platform.limits import Allowance
from app.platform.tasks import Tasks, outcome_of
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
_IDENTITY = (b"authorization", b"cookie", b"origin", b"host", b"sec-fetch-site")


class Session:
    def __init__(
        self,
        connections: OpenConnections,
        time: ServerTime,
        background: Tasks,
        wire: Connection,
        outbox: WireOutbox,
        spectator: Spectator,
        player: SocketPlayer | None,
    ) -> None:
        self._connections, self._time, self._background = connections, time, background
        self._wire, self._outbox = wire, outbox
        self.spectator, self._player = spectator, player
        self.user_id = player.caller.user.id if player else None
        self._identity: Scope = {}
        self._held: ExitStack | None = None
        self._received: list[tuple[Request | Refused, int]] = []
        self._answered_ms = 0
        #: A move is on its way to the log, or a task is working through `_received`.
        self._is_busy = False
        self._moving: requests.MoveRequest | None = None
        self._is_lost = False
        self._side_jobs = SideJobs()
        self._allowance = Allowance()
        self._ending: tuple[int, str] | None = None
        self._pings = 0
        self._pinged_ms: int | None = None

    def begin(self, websocket: WebSocket, held: ExitStack) -> None:
        self._identity, self._held = _what_identifies(websocket) if self._player else {}, held
        self._wire.on_frame, self._wire.on_lost = self._receive, self._lose
        self._outbox.on_end = self._close
        self._connections.closers.add(self._outbox.close)
        if self._connections.draining:
            self._outbox.close()
        elif self._player:
            self._start_work(self._player.arrive())

    def _lose(self) -> None:
        """What the client sent before it left is still obeyed."""
        self._is_lost = True
        if not self._is_busy:
            self._start_work()

    def _leave(self) -> None:
        outbox = self._outbox
        outbox.on_end = None
        if outbox.overflowed:
            metrics.CUT_OFF.labels("behind").inc()
        self._connections.closers.discard(outbox.close)
        outbox.close()
        self.spectator.leave()
        if self._player:
            self._player.leave()
        if self._held:
            self._held.close()

    def _receive(self, received: str | None) -> None:
        """A frame is stamped now, even if it must wait for those before it."""
        frame, now_ms = requests.read_request(received), self._time.now_ms()
        # One a millisecond at most, so that a burst takes its turns like any other.
        if not self._is_busy and now_ms != self._answered_ms:
            if type(frame) is requests.MoveRequest and self._player and not self._ending:
                # With no task, which would cost a fifth of the move.
                self._answered_ms, self._is_busy, self._moving = now_ms, True, frame
                return self._player.move(frame, now_ms, self._moved)
            if self._is_quick(frame):
                self._answered_ms = now_ms
                return self._answer(frame, now_ms)
        self._received.append((frame, now_ms))
        if not self._is_busy:
            self._start_work()
        elif len(self._received) == _FRAMES_A_TURN:
            self._wire.transport.pause_reading()
        return None

    def _moved(self, outcome: bool | Exception) -> None:
        frame, self._moving, self._is_busy = self._moving, None, False
        if outcome is not True and frame:
            self._answer_move(frame, outcome)
        if self._received or self._is_lost:
            self._start_work()

    def _answer_move(self, frame: requests.MoveRequest, outcome: bool | Exception) -> None:
        if isinstance(outcome, Exception):
            self._fail(frame, outcome)
        elif not outcome and frame.ply is not None:
            self._outbox.put(text(AckFrame(frame.game, frame.ply)))

    def _start_work(self, first: Awaitable[None] | None = None) -> None:
        self._is_busy = True
        self._background.spawn(self._work(first))

    def _is_quick(self, frame: Request | Refused) -> TypeGuard[requests.Quick]:
        return isinstance(frame, requests.Quick) and not (self._side_jobs.are_late or self._ending)

    async def _work(self, first: Awaitable[None] | None) -> None:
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
                if len(frames_now) >= _FRAMES_A_TURN > len(self._received) and not self._is_lost:
                    self._wire.transport.resume_reading()
            if self._is_lost:
                await self._side_jobs.finish()
        finally:
            self._is_busy = False
            if self._is_lost:
                self._side_jobs.cancel()
                self._leave()

    async def check_credentials(self) -> None:
        """End the socket unless the token or cookie that opened it is still as good."""
        caller = None
        with suppress(Unauthenticated):
            caller = await identify(HTTPConnection(self._identity))
        if (player := self._player) is None:
            return
        if not (
            caller
            and caller.user.name == player.caller.user.name
            and caller.is_moderator >= player.caller.is_moderator
        ):
            self.sign_out()
        elif caller != player.caller:
            player.caller = caller
            self.spectator.become(caller)

    def sign_out(self) -> None:
        self._end(_SIGNED_OUT, "revoked")

    def _end(self, ending: tuple[int, str], reason: str) -> None:
        """From now on nothing is obeyed or queued, even if the client never reads the close."""
        if not self._ending:
            self._ending = ending
            self._outbox.close()
            metrics.CUT_OFF.labels(reason).inc()

    def _close(self) -> None:
        usual = _BEHIND if self._outbox.overflowed else _RESTARTING
        self._wire.close(*self._ending or usual)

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
        except Exception as error:
            self._fail(frame, error)

    def _fail(self, frame: Request, error: Exception) -> None:
        if not isinstance(error, Refused):
            log.error("A frame could not be handled", exc_info=error)
            error = Refused("The server failed to handle this frame", code="fault")
        self._refuse(frame, error)

    async def _handle(self, frame: Request, now_ms: int) -> None:
        match frame:
            case requests.MoveRequest() if self._player:
                move = partial(self._player.move, frame, now_ms)
                self._answer_move(frame, await outcome_of(move))
            case requests.GameRequest() if self._player:
                await self._player.play(frame, now_ms)
            case requests.PingRequest() | requests.EchoRequest() | requests.UnwatchRequest():
                self._answer(frame, now_ms)
            case requests.WatchRequest():
                self._pay(now_ms)
                await self.spectator.watch(frame)
            case _ if self._player:
                if not isinstance(frame, requests.ReadyRequest | requests.UnreadyRequest):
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


def _what_identifies(websocket: WebSocket) -> Scope:
    """The little of a handshake that must be kept, to ask again whose it is."""
    scope = {key: websocket.scope[key] for key in ("type", "app", "client")}
    return scope | {
        "headers": [each for each in websocket.scope["headers"] if each[0] in _IDENTITY]
    }
