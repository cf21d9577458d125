"""The event stream, and who is online or playing."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from app.features.accounts.profiles import games_in_view, light_user, profiles
from app.features.games.views import source
from app.lichess import views
from app.lichess.event_stream import EventStream
from app.lichess.streams import StreamsDep
from app.platform.identity.scopes import PLAY_SCOPES, SEE_SCOPES
from app.transport.auth import NodeDep, SignedIn, Visitor
from app.transport.json import Json, present
from app.transport.params import params
from app.transport.streaming import NDJSON
from app.transport.wire import text
from arena.tournament.ids import tournament_of

router = APIRouter(tags=["Presence"])

#: A signal has one bar, and one more for each of these that its lag is within.
_SIGNAL_STEPS_MS = (150, 300, 500)


class Playing(BaseModel):
    nb: int = Field(50, ge=1)


class Statuses(BaseModel):
    ids: list[str] = Field(max_length=100)
    with_game_ids: bool = Field(False, alias="withGameIds")
    with_game_metas: bool = Field(False, alias="withGameMetas", description="Overrides the above")
    with_signal: bool = Field(False, alias="withSignal", description="1 to 4, where it is known")


class OnlineBots(BaseModel):
    nb: int = Field(100, ge=1)


@router.get("/api/stream/event")
async def stream_events(caller: SignedIn, streams: StreamsDep, request: Request) -> Response:
    """ndjson: your games and challenges. While it is open, your arena pairs you again and again."""
    caller.require("challenge:read", *PLAY_SCOPES)
    return EventStream(streams, request, caller)


@router.get("/api/account/playing")
async def now_playing(
    node: NodeDep, caller: SignedIn, query: Annotated[Playing, params(Playing)]
) -> Json:
    """Your games in play, those in which it is your turn first."""
    caller.require("challenge:read", *SEE_SCOPES)
    name, now_ms = caller.user.name, node.time.now_ms()
    rows = []
    for id in list(node.hosts.playing.get(name, ())):
        host = await node.hosts.find(tournament_of(id))
        if host and not (game := (await node.games.get(id)).state).ended:
            rows.append(views.own_game(game, source(host.state), name, now_ms))
    rows.sort(key=lambda row: (not row["isMyTurn"], row["secondsLeft"]))
    return {"nowPlaying": rows[: query.nb], "nbMyTurn": sum(row["isMyTurn"] for row in rows)}


@router.get("/api/users/status")
async def statuses(
    node: NodeDep, caller: Visitor, query: Annotated[Statuses, params(Statuses)]
) -> list[Json]:
    """Whether each of these users is online and playing. Unknown names are left out."""
    rows = []
    for user in await node.accounts.find_many(query.ids):
        status: Json = {}
        if games := games_in_view(node, user.name, caller):
            if query.with_game_metas:
                status["playing"] = views.game_meta(games[0])
            else:
                status = present(
                    playing=True, playingId=games[0].id if query.with_game_ids else None
                )
        if query.with_signal and (lag_ms := node.presence.ping_ms(user.name)) is not None:
            status["signal"] = 1 + sum(lag_ms <= step_ms for step_ms in _SIGNAL_STEPS_MS)
        rows.append(light_user(user) | {"online": node.presence.is_online(user.name)} | status)
    return rows


@router.get("/api/bot/online")
async def online_bots(node: NodeDep, query: Annotated[OnlineBots, params(OnlineBots)]) -> Response:
    """The profiles of the bots that have an event stream open, and so hear challenges; ndjson."""
    presence = node.presence
    names = [n for n in presence.online() if any(a.streaming for a in presence.attendances(n))]
    bots = [user for user in await node.accounts.find_many(sorted(names)) if user.bot]
    lines = [text(profile) + "\n" for profile in await profiles(node, bots[: query.nb])]
    return Response("".join(lines), media_type=NDJSON)
