"""Team battles: their teams, their standings, and a team's tournaments."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.accounts.caller import Caller
from app.api import organising
from app.api.access import Organised, Seen, Visible
from app.api.auth import NodeDep, SignedIn, Visitor
from app.api.forms.teams import TournamentFormWithTeams
from app.api.lichess.filters import TournamentFilter
from app.api.listings import listings
from app.api.params import params
from app.api.resends import Once
from app.api.streaming import NDJSON
from app.api.views import tournament as views
from app.api.views.battle import team_standing
from app.api.views.json import Json, text
from app.node import Node
from arena.errors import Refused
from arena.formats.battle import TeamBattle
from arena.teams import MAX_LEADERS, MAX_TEAMS
from arena.tournament.settings import System
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Teams"])

_MOST_LISTED = 1_000


class Lineup(BaseModel):
    teams: list[str] | None = Field(None, max_length=2 * MAX_TEAMS, description="Ids, all of them")
    leaders: int | None = Field(None, alias="nbLeaders", ge=1, le=MAX_LEADERS)


Wanted = Annotated[TournamentFilter, params(TournamentFilter)]


@router.post("/api/tournament/team-battle/{id}")
async def set_teams(
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    sight: Seen,
    form: Annotated[Lineup, params(Lineup)],
    once: Once,
) -> Json:
    """Set a battle's teams, or how many of each team's players score."""
    _as_battle(live.state)
    edit = TournamentFormWithTeams.model_validate(form.model_dump(by_alias=True))
    live = await organising.edit(node, live, caller, edit, once)
    return views.head(live.state, node.time.now_ms(), sight)


@router.get("/api/tournament/{id}/teams")
async def get_team_standings(live: Visible) -> Json:
    """Every team of a battle, best first, each with the players whose scores count."""
    return {"id": live.id, "teams": team_standing(_as_battle(live.state))}


@router.get("/api/team/{id}/arena")
async def list_team_arenas(id: str, node: NodeDep, caller: Visitor, query: Wanted) -> Response:
    """A team's battles and the arenas kept for its members, as ndjson, the latest first."""
    listings = await _listings(node, caller, id, query)
    return _ndjson([line for line in listings if line["system"] == System.ARENA][: query.most])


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


def _as_battle(tournament: Tournament) -> TeamBattle:
    if not isinstance(tournament, TeamBattle):
        raise Refused("This tournament is not a team battle", code="notATeamBattle")
    return tournament
