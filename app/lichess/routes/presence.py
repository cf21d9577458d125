"""The event stream, and who is online or playing."""

from typing import Annotated

from fastapi import Request, Response
from pydantic import BaseModel, Field

from app.engine.cluster.time import ServerTime
from app.features.play.service import Play
from app.features.profiles.service import Profiles
from app.lichess import views
from app.lichess.schemas import NowPlaying, UserStatus
from app.lichess.streams import EventLine, EventStreams
from app.transport.auth import NodeDep, SignedIn, Visitor
from app.transport.params import params
from app.transport.routing import Sends, Use, router_for
from app.transport.streaming import NDJSON
from app.transport.wire import text

router = router_for("Presence")

#: A signal has one bar, and one more for each of these that its lag is within.
_SIGNAL_STEPS_MS = (150, 300, 500)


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
    node: NodeDep, caller: Visitor, query: Annotated[Statuses, params(Statuses)]
) -> list[UserStatus]:
    """Whether each of these users is online and playing. Unknown names are left out."""
    rows = []
    for user in await node.accounts.find_many(query.ids):
        online = node.presence.is_online(user.name)
        status = UserStatus(
            id=user.id, name=user.name, title="BOT" if user.bot else None, online=online
        )
        if games := node.parts.get(Profiles).games_in_view(caller, user.name):
            status.playing = views.game_meta(games[0]) if query.with_game_metas else True
            if query.with_game_ids and not query.with_game_metas:
                status.playing_id = games[0].id
        if query.with_signal and (lag_ms := node.presence.ping_ms(user.name)) is not None:
            status.signal = 1 + sum(lag_ms <= step_ms for step_ms in _SIGNAL_STEPS_MS)
        rows.append(status)
    return rows


@router.get("/api/bot/online")
async def online_bots(
    node: NodeDep, query: Annotated[OnlineBots, params(OnlineBots)]
) -> Annotated[Response, Sends(text=(NDJSON,))]:
    """The profiles of the bots that have an event stream open, and so hear challenges; ndjson."""
    presence = node.presence
    names = [n for n in presence.online() if any(a.streaming for a in presence.attendances(n))]
    bots = [user for user in await node.accounts.find_many(sorted(names)) if user.bot]
    lines = [
        text(profile) + "\n" for profile in await node.parts.get(Profiles).of(bots[: query.nb])
    ]
    return Response("".join(lines), media_type=NDJSON)
