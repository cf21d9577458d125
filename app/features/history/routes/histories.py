"""What a user has played and organised, and games by their ids."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Header, Response
from msgspec import to_builtins
from pydantic import BaseModel, Field

from app.features.history import exports
from app.features.history.exports import ExportOptions
from app.features.history.histories import Found, History, games_by_id, games_of
from app.features.history.listings import listings
from app.features.tournaments import standings
from app.features.tournaments.sight import Sight
from app.features.tournaments.views import listing
from app.main.node import Node
from app.platform.errors import NotFound
from app.platform.identity.caller import Caller
from app.transport.auth import NodeDep, Visitor
from app.transport.json import Json
from app.transport.params import RawText, params
from app.transport.streaming import NDJSON, PGN, stream
from app.transport.wire import text
from arena.errors import Refused
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Exports"])

Accept = Annotated[str, Header(include_in_schema=False)]
Options = Annotated[ExportOptions, params(ExportOptions)]

MOST_IDS = 300
MOST_TOURNAMENTS = 1_000


class Tournaments(BaseModel):
    nb: int = Field(MOST_TOURNAMENTS, ge=1)


class CreatedTournaments(Tournaments):
    status: list[int] | None = Field(None, description="10 to come, 20 in play, 30 finished")


@router.get("/api/games/user/{name}")
async def user_games(
    name: str,
    node: NodeDep,
    caller: Visitor,
    query: Annotated[History, params(History)],
    accept: Accept = "",
) -> Response:
    """A user's games, newest first: PGN, or ndjson if `Accept` asks for it."""
    user = await node.accounts.get(name)
    return await _download(
        node, caller, games_of(node, user.name, query, caller), query, accept, user.id
    )


@router.post("/api/games/export/_ids")
async def some_games(
    body: RawText, node: NodeDep, caller: Visitor, query: Options, accept: Accept = ""
) -> Response:
    """The body is up to 300 ids, with commas between. Unknown ids are left out."""
    ids = dict.fromkeys(body.replace(",", " ").split())
    if len(ids) > MOST_IDS:
        raise Refused(f"Ask for at most {MOST_IDS} games at a time")
    return await _download(node, caller, games_by_id(node, ids, caller), query, accept, "games")


@router.get("/api/user/{name}/current-game")
async def current_game(
    name: str, node: NodeDep, caller: Visitor, query: Options, accept: Accept = ""
) -> Response:
    """The game that a user is playing, or else their last."""
    user, as_json = await node.accounts.get(name), exports.wants_json(accept)
    latest = History.model_validate({"ongoing": True, "max": 1})
    found = [each async for each in games_of(node, user.name, latest, caller)]
    if not found:
        raise NotFound(f"{user.name} has not played a game", code="noSuchGame")
    return Response(
        exports.game_line(node, caller, *found[0], query, as_json=as_json),
        media_type="application/json" if as_json else f"{PGN}; charset=utf-8",
    )


@router.get("/api/user/{name}/tournament/created")
async def created_tournaments(
    name: str,
    node: NodeDep,
    caller: Visitor,
    query: Annotated[CreatedTournaments, params(CreatedTournaments)],
) -> Response:
    """The tournaments that a user created, as ndjson, the latest to start first."""
    user = await node.accounts.get(name)
    live = [t for t in node.tournaments.listed() if t.creator == user.name]
    archived = await node.archive.finished_tournaments(
        limit=min(query.nb, MOST_TOURNAMENTS),
        creator=user.name,
        include_private=caller is not None and (caller.is_admin or caller.user.id == user.id),
    )
    lines = listings(caller, node.roster, live, archived)
    wanted = [line for line in lines if not query.status or line["status"] in query.status]
    return Response("".join(text(line) + "\n" for line in wanted[: query.nb]), media_type=NDJSON)


@router.get("/api/user/{name}/tournament/played")
async def played_tournaments(
    name: str, node: NodeDep, caller: Visitor, query: Annotated[Tournaments, params(Tournaments)]
) -> Response:
    """The tournaments in which a user has played, each with their result, as ndjson."""
    name = (await node.accounts.get(name)).name

    async def lines() -> AsyncIterator[str]:
        seen: set[str] = set()
        async for tournament, _ in games_of(node, name, History.model_validate({}), caller):
            if (
                isinstance(tournament, Tournament)
                and name in tournament.entrants
                and tournament.id not in seen
            ):
                seen.add(tournament.id)
                player: Json = {"games": len(tournament.entrants[name].games)}
                sight = Sight.of(caller, tournament, node.roster)
                player |= to_builtins(standings.result_row(tournament, name, sight, sheet=False))
                yield text({"tournament": listing(tournament, sight), "player": player}) + "\n"
                if len(seen) == query.nb:
                    return

    return await stream(lines(), NDJSON)


async def _download(
    node: Node,
    caller: Caller | None,
    games: AsyncIterator[Found],
    options: ExportOptions,
    accept: str,
    title: str,
) -> Response:
    as_json = exports.wants_json(accept)
    lines = (
        exports.game_line(node, caller, *found, options, as_json=as_json) async for found in games
    )
    filename = f"flambeau-{title}.{'ndjson' if as_json else 'pgn'}"
    return await stream(lines, NDJSON if as_json else PGN, filename=filename)
