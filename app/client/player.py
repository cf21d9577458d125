"""Plays one account's games through the socket, whatever happens to the connection."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from app.client.connection import Connection, Frame
from app.client.game import GameView
from app.client.strategy import Strategy
from arena.errors import Refused

log = logging.getLogger(__name__)

_RETRY_S = 0.5
_GAME_EVENTS = ("move", "berserk", "drawOffer", "drawDecline", "takebackOffer", "clock")
#: What comes of crossing frames in the ordinary course of play.
_HARMLESS = ("gameOver", "berserkTooLate", "tournamentOver")


@dataclass(slots=True)
class _Seat:
    game: GameView
    thinking: asyncio.Task[None] | None = None
    #: Our move or resignation, until the server has told of it.
    unanswered: Frame | None = None


class Player:
    """With no `tournament`, it plays whatever games it is given until it is cancelled."""

    def __init__(
        self,
        url: str,
        token: str,
        tournament: str | None,
        strategy: Strategy,
        *,
        password: str | None = None,
        patient: bool = False,
    ) -> None:
        self._connection = Connection(url, token, patient=patient)
        self._tournament, self._strategy, self._password = tournament, strategy, password
        self._seats: dict[str, _Seat] = {}
        self._latest_sent: dict[tuple[str, str | None], Frame] = {}
        self._tasks = asyncio.TaskGroup()
        self._chores: set[asyncio.Task[None]] = set()
        self._join_refusal: Refused | None = None
        #: A join was put off, so not being entered is no news.
        self._is_joining = False
        self._may_have_missed_a_game = False
        self._is_over = False
        self._winner: str | None = None

    async def run(self) -> str | None:
        """Gives the winner's name, once the tournament and our last game are both over.

        Raises `Refused` if we cannot connect or enter, or are removed, and whatever the strategy
        raises.
        """
        try:
            async with self._tasks, aclosing(self._connection.frames()) as frames:
                async for frame in frames:
                    await self._take(frame)
                    self._strategy.hear(frame)
                    if self._is_over and not self._seats:
                        break
                for task in self._chores:
                    task.cancel()
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        return self._winner

    async def _take(self, frame: Frame) -> None:
        seat = self._seats.get(frame.get("game", ""))
        ours = self._tournament is not None and frame.get("tournament") == self._tournament
        match frame["type"]:
            case "connected":
                await self._resume()
            case "gameStart":
                await self._sit_down(GameView(frame), seat)
            case "gameEnd" | "game" if seat and frame["status"] != "started":
                await self._stand_up(seat, frame)
            case kind if kind in _GAME_EVENTS and seat and seat.game.apply(frame):
                self._follow(seat, frame)
            case "error":
                self._handle_error(frame, seat)
            case "me" if ours and not (self._is_over or self._is_joining):
                await self._check_entry(frame)
            case "tournament" | "tournamentEnd" if ours and frame.get("isFinished", True):
                self._is_over, self._winner = True, frame.get("winner", {}).get("name")

    # The tournament.

    async def _resume(self) -> None:
        # One of our games may have ended while we were away.
        for game in list(self._seats):
            await self._send({"type": "watch", "game": game})
        if self._tournament:
            self._may_have_missed_a_game = True
            await self._join()

    async def _join(self) -> None:
        self._join_refusal, self._is_joining = None, False
        await self._send(
            {"type": "join", "tournament": self._tournament, "password": self._password}
        )
        await self._send({"type": "watch", "tournament": self._tournament, "size": 1})

    async def _check_entry(self, me: Frame) -> None:
        if not me["entered"]:
            raise self._join_refusal or Refused("No longer in this tournament", code="removed")
        if self._join_refusal:
            # Entry may have closed behind us while we were away.
            self._join_refusal = None
            await self._send({"type": "ready", "tournament": self._tournament})
        # Any other pause was asked for by the account's owner, and is theirs to end.
        if me["withdraw"] and self._may_have_missed_a_game:
            self._may_have_missed_a_game = False
            await self._join()

    def _handle_error(self, error: Frame, seat: _Seat | None) -> None:
        request, code = error.get("request", ""), error.get("code", "")
        refusal = Refused(error["error"], code=code)
        if code in ("tryAgain", "pauseNotOver"):
            self._is_joining |= request == "join"
            self._spawn(self._send_again(request, error.get("game")))
        elif request == "join":
            self._join_refusal = refusal
        elif request == "watch" and "game" in error:
            if seat:
                self._leave(seat)
        elif request == "watch":
            if not self._is_joining:
                raise self._join_refusal or refusal
        elif code not in _HARMLESS:
            log.warning("The server refused our %s: %r", request, error["error"])

    # Games.

    async def _sit_down(self, game: GameView, earlier: _Seat | None) -> None:
        if earlier and earlier.game.ply == game.ply:
            seat = earlier
            seat.game.catch_up(game)
            if seat.unanswered:
                await self._send(seat.unanswered)
        else:
            if earlier:
                self._leave(earlier)
            seat = self._seats[game.id] = _Seat(game)
            may_berserk = game.start["berserkable"] and game.color not in game.berserk
            if may_berserk and game.ply < 2 and self._strategy.wants_berserk(game):
                await self._send({"type": "berserk", "game": game.id})
            self._think(seat)
        if game.start.get("drawOffer") == game.opponent_color:
            self._spawn(self._answer_draw(seat.game))

    def _follow(self, seat: _Seat, event: Frame) -> None:
        if event["type"] == "move":
            seat.unanswered = None
            if seat.game.ply > 2:
                self._may_have_missed_a_game = False
            self._think(seat)
        elif event["type"] == "drawOffer" and event["color"] != seat.game.color:
            self._spawn(self._answer_draw(seat.game))
        elif event["type"] == "takebackOffer" and event["color"] != seat.game.color:
            self._spawn(self._send({"type": "declineTakeback", "game": seat.game.id}))

    def _think(self, seat: _Seat) -> None:
        if seat.thinking:
            seat.thinking.cancel()
        # The frame that ends the game comes just after the move that does.
        if seat.game.is_my_turn and any(seat.game.board.legal_moves):
            seat.thinking = self._spawn(self._move(seat))

    async def _move(self, seat: _Seat) -> None:
        game, since_s = seat.game, time.monotonic()
        ply = game.ply + 1
        move = await self._strategy.choose_move(game)
        if evaluation := game.evaluation:
            game.evaluation = None
            await self._connection.send({"type": "evaluation", "game": game.id, **evaluation})
        frame: Frame = {"type": "resign", "game": game.id}
        if move is not None:
            think_ms = round((time.monotonic() - since_s) * 1000)
            frame |= {"type": "move", "uci": move.uci(), "ply": ply, "thinkMs": think_ms}
        seat.unanswered = frame
        await self._send(frame)

    async def _answer_draw(self, game: GameView) -> None:
        ply = game.ply
        accepts = await self._strategy.accepts_draw(game)
        # Our own move has ended the offer, and `draw` would now make a new one.
        seat = self._seats.get(game.id)
        has_moved = game.ply > ply + game.is_my_turn or (seat and seat.unanswered)
        if seat and not has_moved:
            await self._send({"type": "draw" if accepts else "declineDraw", "game": game.id})

    async def _stand_up(self, seat: _Seat, end: Frame) -> None:
        seat.game.end = end
        self._leave(seat)
        if end["status"] == "noStart":
            self._may_have_missed_a_game = True
        if self._tournament and not self._is_over:
            await self._send({"type": "ready", "tournament": self._tournament})

    def _leave(self, seat: _Seat) -> None:
        if seat.thinking:
            seat.thinking.cancel()
        del self._seats[seat.game.id]
        self._latest_sent = {k: f for k, f in self._latest_sent.items() if k[1] != seat.game.id}

    # Sending.

    async def _send(self, frame: Frame) -> None:
        self._latest_sent[frame["type"], frame.get("game")] = frame
        await self._connection.send(frame)

    async def _send_again(self, request: str, game: str | None) -> None:
        await asyncio.sleep(_RETRY_S)
        if request == "join":
            await self._join()
        elif frame := self._latest_sent.get((request, game)):
            await self._connection.send(frame)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = self._tasks.create_task(work)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)
        return task
