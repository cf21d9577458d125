"""A team's tournaments."""

from typing import Annotated

from fastapi import APIRouter, Response

from app.features.history.filters import TournamentFilter
from app.features.history.listings import listings
from app.main.node import Node
from app.platform.identity.caller import Caller
from app.transport.auth import NodeDep, Visitor
from app.transport.json import Json
from app.transport.params import params
from app.transport.streaming import NDJSON
from app.transport.wire import text

router = APIRouter(tags=["Teams"])

_MOST_LISTED = 1_000


Wanted = Annotated[TournamentFilter, params(TournamentFilter)]


@router.get("/api/team/{id}/arena")
async def list_team_arenas(id: str, node: NodeDep, caller: Visitor, query: Wanted) -> Response:
    """A team's battles and the arenas kept for its members, as ndjson, the latest first."""
    listings = await _listings(node, caller, id, query)
    return _ndjson([line for line in listings if line["system"] == "arena"][: query.most])


@router.get("/api/team/{id}/tournaments")
async def list_team_tournaments(id: str, node: NodeDep, caller: Visitor, query: Wanted) -> Response:
    """The same for every system."""
    return _ndjson((await _listings(node, caller, id, query))[: query.most])


async def _listings(
    node: Node, caller: Caller | None, team_id: str, wanted: TournamentFilter
) -> list[Json]:
    team, live = await node.teams.get(team_id), node.tournaments.listed()
    archived = await node.archive.tournaments_naming(team.id, limit=_MOST_LISTED)
    return [
        line
        for line in listings(caller, node.roster, live, archived)
        if team.id in (line.get("teamMember"), *line.get("teamBattle", {}).get("teams", ()))
        and wanted.admits(line)
    ]


def _ndjson(lines: list[Json]) -> Response:
    return Response("".join(text(line) + "\n" for line in lines), media_type=NDJSON)
