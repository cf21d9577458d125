"""Team battles: their teams, their standings, and a team's tournaments."""

from dataclasses import replace
from typing import Annotated

import msgspec
from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.api.access import Organised, Visible, may_see
from app.api.auth import Caller, NodeDep, Visitor
from app.api.params import params
from app.api.streaming import NDJSON
from app.api.views import tournament as views
from app.api.views.battle import team_standing
from app.api.views.json import Json, text
from app.db.teams import listings_naming
from app.errors import NotFound
from app.node import Node
from arena.errors import Refused
from arena.formats.battle import TeamBattle
from arena.teams import MAX_LEADERS, MAX_TEAMS
from arena.tournament.events import Fact
from arena.tournament.settings import Battle, System
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Teams"])

_MOST_LISTED = 1_000


class Lineup(BaseModel):
    teams: list[str] | None = Field(None, max_length=2 * MAX_TEAMS, description="Ids, all of them")
    leaders: int | None = Field(None, alias="nbLeaders", ge=1, le=MAX_LEADERS)


class Listed(BaseModel):
    max: int = Field(100, ge=1)


@router.post("/api/tournament/team-battle/{id}")
async def set_teams(
    node: NodeDep, live: Organised, form: Annotated[Lineup, params(Lineup)]
) -> Json:
    """Set a battle's teams, or how many of each team's players score."""
    _as_battle(live.state)
    names = None
    if form.teams is not None:
        ids = list(dict.fromkeys(" ".join(form.teams).lower().split()))
        if not 2 <= len(ids) <= MAX_TEAMS:
            raise Refused(f"teams: a battle has 2 to {MAX_TEAMS} teams", code="badField")
        try:
            names = {team.id: team.name for team in await node.teams.get_many(ids)}
        except NotFound as missing:
            raise Refused(f"teams: {missing}", code="badField") from None

    def edit(tournament: Tournament, now_ms: int) -> list[Fact]:
        old = _as_battle(tournament).battle
        battle = Battle(names or old.teams, form.leaders or old.leaders)
        return tournament.edit(replace(tournament.settings, battle=battle), now_ms)

    await node.tournaments.submit(live, edit)
    return views.head(live.state, node.time.now_ms())


@router.get("/api/tournament/{id}/teams")
async def get_team_standings(live: Visible) -> Json:
    """Every team of a battle, best first, each with the players whose scores count."""
    return {"id": live.id, "teams": team_standing(_as_battle(live.state))}


@router.get("/api/team/{id}/arena")
async def list_team_arenas(
    id: str, node: NodeDep, caller: Visitor, query: Annotated[Listed, params(Listed)]
) -> Response:
    """A team's battles and the arenas kept for its members, as ndjson, the latest first."""
    listings = await _listings(node, caller, id)
    return _ndjson([line for line in listings if line["system"] == System.ARENA][: query.max])


@router.get("/api/team/{id}/tournaments")
async def list_team_tournaments(
    id: str, node: NodeDep, caller: Visitor, query: Annotated[Listed, params(Listed)]
) -> Response:
    """The same for every system."""
    return _ndjson((await _listings(node, caller, id))[: query.max])


async def _listings(node: Node, caller: Caller | None, team_id: str) -> list[Json]:
    team, live = await node.teams.get(team_id), node.tournaments.listed()
    archived = await node.database.read(lambda c: listings_naming(c, team.id, limit=_MOST_LISTED))
    lines = {line["id"]: line for line in map(msgspec.json.decode, archived)}
    lines |= {t.id: views.listing(t) for t in live if may_see(t, caller)}
    theirs = [
        line
        for line in lines.values()
        if team.id in (line.get("teamMember"), *line.get("teamBattle", {}).get("teams", ()))
    ]
    return sorted(theirs, key=lambda line: line["startsAt"], reverse=True)


def _ndjson(lines: list[Json]) -> Response:
    return Response("".join(text(line) + "\n" for line in lines), media_type=NDJSON)


def _as_battle(tournament: Tournament) -> TeamBattle:
    if not isinstance(tournament, TeamBattle):
        raise Refused("This tournament is not a team battle", code="notATeamBattle")
    return tournament
