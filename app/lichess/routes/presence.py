"""The event stream, and who is online or playing."""

from typing import Annotated

from fastapi import Request, Response
from pydantic import BaseModel, Field

from app.engine.cluster.time import ServerTime
from app.features.play.service import Play
from app.features.profiles.schemas import Profile
from app.lichess import views
from app.lichess.online import Online
from app.lichess.schemas import NowPlaying, UserStatus
from app.lichess.streams import EventLine, EventStreams
from app.transport.auth import SignedIn, Visitor
from app.transport.params import params
from app.transport.routing import Sends, Use, router_for
from app.transport.streaming import NDJSON
from app.transport.wire import text

router = router_for("Presence")


class Playing(BaseModel):
    nb: int = Field(50, ge=1)


class Statuses(BaseModel):
    ids: list[str] = Field(max_length=100)
    with_game_ids: bool = Field(False, alias="withGameIds")
    with_game_metas: bool = Field(False, alias="withGameMetas", description="Overrides the above")
    with_signal: bool = Field(
        False, alias="withSignal", description="For a player with a socket on the node that answers"
    )


class OnlineBots(BaseModel):
    nb: int = Field(100, ge=1)


@router.get("/api/stream/event")
async def stream_events(
    caller: SignedIn, streams: Use[EventStreams], request: Request
) -> Annotated[Response, Sends(lines=EventLine)]:
    """Your games and challenges. While it is open, your arena pairs you again and again.

    A blank line comes every 3 s.
    """
    return streams.open(caller, request)


@router.get("/api/account/playing")
async def now_playing(
    play: Use[Play],
    time: Use[ServerTime],
    caller: SignedIn,
    query: Annotated[Playing, params(Playing)],
) -> NowPlaying:
    """Your games in play, those in which it is your turn first."""
    games = await play.own_games(caller)
    return views.now_playing(games, caller.user.name, query.nb, time.now_ms())


@router.get("/api/users/status")
async def statuses(
    online: Use[Online], caller: Visitor, query: Annotated[Statuses, params(Statuses)]
) -> list[UserStatus]:
    """Whether each of these users is online and playing. Unknown names are left out."""
    return await online.statuses(
        caller,
        query.ids,
        game_ids=query.with_game_ids,
        game_metas=query.with_game_metas,
        signal=query.with_signal,
    )


@router.get("/api/bot/online")
async def online_bots(
    online: Use[Online], query: Annotated[OnlineBots, params(OnlineBots)]
) -> Annotated[Response, Sends(lines=Profile)]:
    """The bots that have an event stream open, and so hear challenges."""
    lines = [text(profile) + "\n" for profile in await online.bots(query.nb)]
    return Response("".join(lines), media_type=NDJSON)
