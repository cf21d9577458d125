"""The event stream, and who is online or playing."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from app.accounts.caller import Caller
from app.accounts.scopes import PLAY_SCOPES, SEE_SCOPES
from app.api.auth import NodeDep, SignedIn, Visitor
from app.api.lichess import views
from app.api.lichess.event_stream import EventStream
from app.api.lichess.switchboard import SwitchboardDep
from app.api.params import params
from app.api.profiles import light_user, profiles
from app.api.streaming import NDJSON
from app.api.views.json import Json, present, text
from app.node import Node
from app.policy import may_see
from arena.tournament.ids import tournament_of

router = APIRouter(tags=["Presence"])


class Playing(BaseModel):
    nb: int = Field(50, ge=1)


class Statuses(BaseModel):
    ids: list[str] = Field(max_length=100)
    with_game_ids: bool = Field(False, alias="withGameIds")


class OnlineBots(BaseModel):
    nb: int = Field(100, ge=1)


@router.get("/api/stream/event")
async def stream_events(
    caller: SignedIn, switchboard: SwitchboardDep, request: Request
) -> Response:
    """ndjson: your games and challenges. While it is open, your arena pairs you again and again."""
    caller.require("challenge:read", *PLAY_SCOPES)
    return EventStream(switchboard, request, caller)


@router.get("/api/account/playing")
async def now_playing(
    node: NodeDep, caller: SignedIn, query: Annotated[Playing, params(Playing)]
) -> Json:
    """Your games in play, those in which it is your turn first."""
    caller.require("challenge:read", *SEE_SCOPES)
    name, now_ms = caller.user.name, node.time.now_ms()
    games = [(await node.games.get(g)).state for g in list(node.tournaments.playing.get(name, ()))]
    rows = [views.own_game(game, name, now_ms) for game in games if not game.ended]
    rows.sort(key=lambda row: (not row["isMyTurn"], row["secondsLeft"]))
    return {"nowPlaying": rows[: query.nb]}


@router.get("/api/users/status")
async def statuses(
    node: NodeDep, caller: Visitor, query: Annotated[Statuses, params(Statuses)]
) -> list[Json]:
    """Whether each of these users is online and playing. Unknown names are left out."""
    rows = []
    for user in await node.accounts.find_many(query.ids):
        game = _game_in_view(node, user.name, caller)
        status = present(playing=game and True, playingId=game if query.with_game_ids else None)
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


def _game_in_view(node: Node, name: str, caller: Caller | None) -> str | None:
    for game in node.tournaments.playing.get(name, ()):
        if may_see(caller, node.tournaments.live[tournament_of(game)].state):
            return game
    return None
