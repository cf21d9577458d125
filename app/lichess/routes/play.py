"""The Bot and Board APIs. They differ only in their paths, and run the socket's commands."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from app.features.tournaments.service import Finder
from app.lichess.game_stream import GameStream
from app.lichess.streams import StreamsDep
from app.main.node import Node
from app.platform.errors import Forbidden, Unavailable
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import PLAY_SCOPES
from app.transport.auth import NodeDep, SignedIn
from app.transport.json import Json
from app.transport.params import params
from arena.errors import Refused
from arena.game.events import GameCreated, GameEnded, GameEvent, Moved
from arena.game.game import Game, refuse_late_move
from arena.tournament.tournament import Tournament
from clocks.color import Color

games = APIRouter()


class Moving(BaseModel):
    offering_draw: bool = Field(False, alias="offeringDraw", description="Or accepting one")


class ChatLine(BaseModel):
    room: Literal["player", "spectator"] = "player"
    text: str = ""


@dataclass(frozen=True, slots=True)
class _Seat:
    """A request of a player about a game, and when it arrived."""

    node: Node
    game: str
    caller: Caller
    now_ms: int

    @property
    def name(self) -> str:
        return self.caller.user.name

    async def play(
        self, command: Callable[[Game, Color, int], Sequence[GameEvent]]
    ) -> Sequence[GameEvent]:
        _, events = await self.node.games.play(
            self.game, self.name, self.now_ms, lambda game, color: command(game, color, self.now_ms)
        )
        return events

    async def claim(self, *, draw: bool) -> None:
        def command(game: Game, color: Color, now_ms: int) -> Sequence[GameEvent]:
            absent_ms = self.node.games.absent_ms(game, color.other, now_ms)
            return game.claim(color, now_ms, absent_ms=absent_ms, draw=draw)

        await self.play(command)

    def require_own(self, game: GameCreated) -> None:
        if self.name not in (game.white.name, game.black.name):
            raise Forbidden("This is not your game", code="notYourGame")


async def _arrival_ms(node: NodeDep) -> int:
    return node.time.now_ms()


# The stamp comes first, so that checking a token is never charged to a clock.
async def _seat(
    now_ms: Annotated[int, Depends(_arrival_ms)], id: str, node: NodeDep, caller: SignedIn
) -> _Seat:
    caller.require(*PLAY_SCOPES)
    if id not in node.hosts.playing.get(caller.user.name, ()):
        await node.parts.get(Finder).host_of_game(caller, id)
    return _Seat(node, id, caller, now_ms)


Seat = Annotated[_Seat, Depends(_seat)]


@games.get("/stream/{id}")
async def stream_game(seat: Seat, streams: StreamsDep, request: Request) -> Response:
    """ndjson: `gameFull`, then `gameState`, `chatLine` and `opponentGone` until the game ends."""
    live = await seat.node.games.get(seat.game)
    seat.require_own(live.state.created)
    return GameStream(streams, request, seat.name, live)


@games.post("/{id}/move/{uci}")
async def move(
    seat: Seat, uci: str, streams: StreamsDep, form: Annotated[Moving, params(Moving)]
) -> Json:
    """A move that is refused is followed by the state on the game's stream."""

    def command(game: Game, color: Color, now_ms: int) -> Sequence[GameEvent]:
        moved = game.move(color, uci, now_ms)
        return _with_draw(game, color, now_ms, moved) if form.offering_draw else moved

    try:
        events = await seat.play(command)
    except Refused as refusal:
        if not isinstance(refusal, Unavailable):
            streams.repeat_state(seat.game, seat.name)
        raise
    refuse_late_move(events[0])
    return {"ok": True}


@games.post("/{id}/draw/{accept}")
async def draw(seat: Seat, accept: bool) -> Json:
    """`yes` offers or accepts a draw, and `no` declines one."""
    await seat.play(Game.draw if accept else Game.decline_draw)
    return {"ok": True}


@games.post("/{id}/takeback/{accept}")
async def takeback(seat: Seat, accept: bool) -> Json:
    """Moves are never taken back, so only `no` succeeds."""
    seat.require_own((await seat.node.games.get(seat.game)).state.created)
    if accept:
        raise Refused("Moves cannot be taken back here", code="noTakeback")
    return {"ok": True}


@games.post("/{id}/resign")
async def resign(seat: Seat) -> Json:
    await seat.play(Game.resign)
    return {"ok": True}


@games.post("/{id}/abort")
async def abort(seat: Seat) -> Json:
    """Only the game of a challenge, and only until both sides have moved."""
    await seat.play(Game.abort)
    return {"ok": True}


@games.post("/{id}/berserk")
async def berserk(seat: Seat) -> Json:
    await seat.play(Game.berserk)
    return {"ok": True}


@games.post("/{id}/claim-victory")
@games.post("/{id}/claim-victory/", include_in_schema=False)
async def claim_victory(seat: Seat) -> Json:
    """Win a game whose opponent has been gone for long enough."""
    await seat.claim(draw=False)
    return {"ok": True}


@games.post("/{id}/claim-draw")
@games.post("/{id}/claim-draw/", include_in_schema=False)
async def claim_draw(seat: Seat) -> Json:
    """Draw a game whose opponent has been gone for long enough."""
    await seat.claim(draw=True)
    return {"ok": True}


@games.post("/{id}/chat")
async def write_chat(
    seat: Seat, streams: StreamsDep, line: Annotated[ChatLine, params(ChatLine)]
) -> Json:
    """A line is dropped if it is empty, one too many, or the tournament has no chat."""
    tournament = (await seat.node.parts.get(Finder).host_of_game(seat.caller, seat.game)).state
    seat.require_own(created := tournament.games[seat.game].created)
    if not isinstance(tournament, Tournament) or tournament.settings.has_chat:
        await streams.chat.say(created, seat.name, line.room, line.text)
    return {"ok": True}


@games.get("/{id}/chat")
async def read_chat(seat: Seat, streams: StreamsDep) -> list[Json]:
    """The players' latest lines, oldest first."""
    seat.require_own((await seat.node.games.get(seat.game)).state.created)
    return await streams.chat.read(seat.game)


def _with_draw(
    game: Game, color: Color, now_ms: int, moved: Sequence[GameEvent]
) -> Sequence[GameEvent]:
    """Offer a draw along with a move, or accept one in its place. A last move stands as it is."""
    if isinstance(moved[-1], Moved):
        with suppress(Refused):
            drawn = game.draw(color, now_ms)
            return drawn if drawn and isinstance(drawn[-1], GameEnded) else [*drawn, *moved]
    return moved


router = APIRouter()
router.include_router(games, prefix="/api/bot/game", tags=["Bot"])
router.include_router(games, prefix="/api/board/game", tags=["Board"])
