"""The Bot and Board APIs. They differ only in their paths."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from app.engine.cluster.time import ServerTime
from app.features.chat.game_chat import GameChat
from app.features.chat.schemas import GameChatMessage, Room
from app.features.play.service import Play
from app.lichess.streams import GameLine, GameStreams
from app.platform.errors import Forbidden, NotFound, Unavailable
from app.platform.tasks import outcome_of
from app.transport.auth import SignedIn
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Sends, TypedRoute, Use, part_of
from app.transport.wire import OK, Ok
from arena.errors import Refused

games = APIRouter(route_class=TypedRoute)


class Moving(BaseModel):
    offering_draw: bool = Field(
        False, alias="offeringDraw", description="Offers a draw, or accepts the one on offer"
    )


class Saying(BaseModel):
    room: Room = "player"
    text: str = Field("", description="Cut at 280 characters")


async def _arrival_ms(request: Request) -> int:
    return part_of(request, ServerTime).now_ms()


#: It comes before the caller in a handler, so that checking a token is never charged to a clock.
Arrival = Annotated[int, Depends(_arrival_ms)]


@games.get("/stream/{id}")
async def stream_game(
    id: str, caller: SignedIn, streams: Use[GameStreams], request: Request
) -> Annotated[Response, Sends(lines=GameLine)]:
    """One of your games: `gameFull`, then the other lines until it ends.

    Opening it closes your older stream of the same game. A blank line comes every 3 s.
    """
    return await streams.open(caller, id, request)


@games.post("/{id}/move/{uci}")
async def move(
    now_ms: Arrival,
    id: str,
    uci: str,
    caller: SignedIn,
    play: Use[Play],
    request: Request,
    form: Annotated[Moving, params(Moving)],
) -> Ok:
    """Play a move. If it is refused, the game's stream repeats the state."""
    try:
        await outcome_of(partial(play.move, caller, id, uci, now_ms, with_draw=form.offering_draw))
    except Refused as refusal:
        if not isinstance(refusal, Unavailable | Forbidden | NotFound):
            part_of(request, GameStreams).repeat_state(id, caller.user.name)
        raise
    return OK


@games.post("/{id}/draw/{accept}")
async def draw(now_ms: Arrival, id: str, accept: bool, caller: SignedIn, play: Use[Play]) -> Ok:
    """`yes` offers or accepts a draw, and `no` declines one."""
    await (play.draw if accept else play.decline_draw)(caller, id, now_ms)
    return OK


@games.post("/{id}/takeback/{accept}")
async def takeback(now_ms: Arrival, id: str, accept: bool, caller: SignedIn, play: Use[Play]) -> Ok:
    """`yes` asks for or grants a takeback, and `no` declines one. `moves` is then shorter.

    Only the casual game of a challenge has takebacks.
    """
    await (play.takeback if accept else play.decline_takeback)(caller, id, now_ms)
    return OK


@games.post("/{id}/resign")
async def resign(now_ms: Arrival, id: str, caller: SignedIn, play: Use[Play]) -> Ok:
    """Give up the game."""
    await play.resign(caller, id, now_ms)
    return OK


@games.post("/{id}/abort")
async def abort(now_ms: Arrival, id: str, caller: SignedIn, play: Use[Play]) -> Ok:
    """Only the game of a challenge, and only until both sides have moved."""
    await play.abort(caller, id, now_ms)
    return OK


@games.post("/{id}/berserk")
async def berserk(now_ms: Arrival, id: str, caller: SignedIn, play: Use[Play]) -> Ok:
    """In an arena, give up time for the chance of an extra point."""
    await play.berserk(caller, id, now_ms)
    return OK


@games.post("/{id}/claim-victory")
@games.post("/{id}/claim-victory/", include_in_schema=False)
async def claim_victory(now_ms: Arrival, id: str, caller: SignedIn, play: Use[Play]) -> Ok:
    """Win a game whose opponent has been gone for long enough."""
    await play.claim(caller, id, now_ms, draw=False)
    return OK


@games.post("/{id}/claim-draw")
@games.post("/{id}/claim-draw/", include_in_schema=False)
async def claim_draw(now_ms: Arrival, id: str, caller: SignedIn, play: Use[Play]) -> Ok:
    """Draw a game whose opponent has been gone for long enough."""
    await play.claim(caller, id, now_ms, draw=True)
    return OK


@games.post("/{id}/chat")
async def write_chat(
    id: str,
    caller: SignedIn,
    chat: Use[GameChat],
    form: Annotated[Saying, params(Saying)],
    once: Once,
) -> Ok:
    """A line is dropped if it is empty, one too many, or the tournament has no chat."""
    await chat.say_or_drop(caller, id, form.room, form.text, once)
    return OK


@games.get("/{id}/chat")
async def read_game_chat(id: str, caller: SignedIn, chat: Use[GameChat]) -> list[GameChatMessage]:
    """The players' latest lines, oldest first."""
    return await chat.read(caller, id)


router = APIRouter()
router.include_router(games, prefix="/api/bot/game", tags=["Bot"])
router.include_router(games, prefix="/api/board/game", tags=["Board"])
