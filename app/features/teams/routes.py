"""Finding, creating, joining and leading teams."""

from collections.abc import AsyncIterator, Sequence
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from app.features.accounts.profiles import light_user, profiles
from app.features.entries.follow_up import FOLLOWED_BY_UPKEEP
from app.features.teams import membership
from app.features.teams.service import PAGE_SIZE, Rule, require_leader
from app.features.teams.store import Seat, Team
from app.main.node import Node
from app.platform.identity.caller import INSIDE, Caller, Role
from app.transport.auth import NodeDep, SignedIn, Visitor
from app.transport.json import Json
from app.transport.params import params
from app.transport.streaming import NDJSON, stream
from app.transport.wire import text

router = APIRouter(tags=["Teams"], dependencies=[FOLLOWED_BY_UPKEEP])

_PROFILES_AT_ONCE = 200


class Details(BaseModel):
    description: str | None = Field(None, max_length=2000)
    password: str | None = Field(None, max_length=100, description="Empty for none")
    open: bool | None = Field(None, description="If false, a leader accepts each newcomer")


class NewTeam(Details):
    name: str = Field(max_length=60)


class Joining(BaseModel):
    password: str = Field("", max_length=100)
    message: str = Field("", max_length=2000, description="For the leaders of a closed team")


class Search(BaseModel):
    text: str = Field("", max_length=100)
    page: int = Field(1, ge=1, le=1_000_000)


class Requests(BaseModel):
    declined: bool = False


async def _led(id: str, node: NodeDep, caller: SignedIn) -> Team:
    caller.require("team:lead")
    team = await node.teams.get(id)
    if not caller.is_admin:
        require_leader(team, caller.user)
    return team


Led = Annotated[Team, Depends(_led)]


@router.get("/api/team/all")
@router.get("/api/team/search")
async def search_teams(
    node: NodeDep, caller: Visitor, query: Annotated[Search, params(Search)]
) -> Json:
    """A page of teams, the largest first."""
    found, total = await node.teams.search(query.text, query.page)
    pages = -(-total // PAGE_SIZE)
    return {
        "currentPage": query.page,
        "maxPerPage": PAGE_SIZE,
        "currentPageResults": await _teams_json(node, found, caller),
        "nbResults": total,
        "previousPage": query.page - 1 or None,
        "nextPage": query.page + 1 if query.page < pages else None,
        "nbPages": pages,
    }


@router.get("/api/team/of/{name}")
async def list_teams_of(name: str, node: NodeDep, caller: Visitor) -> list[Json]:
    return await _teams_json(node, await node.teams.of(await node.accounts.get(name)), caller)


@router.post("/api/team")
async def create_team(
    node: NodeDep, caller: SignedIn, form: Annotated[NewTeam, params(NewTeam)]
) -> Json:
    """Its creator is its first leader."""
    caller.require("team:write")
    team = await node.teams.create(
        caller.user,
        form.name,
        description=form.description or "",
        password=form.password or "",
        open=form.open is not False,
    )
    return (await _teams_json(node, [team], caller))[0]


@router.get("/api/team/{id}")
async def get_team(id: str, node: NodeDep, caller: Visitor) -> Json:
    return (await _teams_json(node, [await node.teams.get(id)], caller))[0]


@router.post("/api/team/{id}")
async def edit_team(
    node: NodeDep, caller: SignedIn, team: Led, form: Annotated[Details, params(Details)]
) -> Json:
    """A field that is left out keeps its value."""
    edited = await node.teams.edit(team, **form.model_dump())
    return (await _teams_json(node, [edited], caller))[0]


@router.get("/api/team/{id}/users")
async def list_members(id: str, node: NodeDep) -> Response:
    """Members' profiles as ndjson, the newest first."""
    seats = (await node.teams.seats(await node.teams.get(id), *INSIDE))[::-1]

    async def lines() -> AsyncIterator[str]:
        async for seat, profile in _with_profiles(node, seats):
            fields = {"name": profile["username"], "joinedTeamAt": seat.since_ms}
            yield text(profile | fields) + "\n"

    return await stream(lines(), NDJSON)


@router.post("/team/{id}/join")
async def join_team(
    id: str, node: NodeDep, caller: SignedIn, form: Annotated[Joining, params(Joining)]
) -> Json:
    """Join an open team, or ask to join another."""
    caller.require("team:write")
    team = await node.teams.get(id)
    role = await node.teams.join(team, caller.user, password=form.password, message=form.message)
    return {"ok": True, "joined": role in INSIDE}


@router.post("/team/{id}/quit")
async def leave_team(id: str, node: NodeDep, caller: SignedIn) -> Json:
    """Leave, or take back a request. A team closes when its last member leaves."""
    caller.require("team:write")
    await node.teams.change(await node.teams.get(id), caller.user, membership.leave)
    return {"ok": True}


@router.get("/api/team/{id}/requests")
async def list_requests(
    id: str, node: NodeDep, caller: SignedIn, query: Annotated[Requests, params(Requests)]
) -> list[Json]:
    """Who is waiting to be let in or, with `declined`, who was turned away or kicked."""
    caller.require("team:read", "team:lead")
    team = await node.teams.get(id)
    if not caller.is_admin:
        require_leader(team, caller.user)
    seats = await node.teams.seats(team, Role.BARRED if query.declined else Role.ASKING)
    return [
        {
            "request": {
                "teamId": team.id,
                "userId": seat.user_id,
                "date": seat.since_ms,
                "message": seat.message,
            },
            "user": profile,
        }
        async for seat, profile in _with_profiles(node, seats)
    ]


@router.post("/api/team/{id}/request/{name}/accept")
async def accept_request(name: str, node: NodeDep, team: Led) -> Json:
    return await _change(node, team, name, membership.accept)


@router.post("/api/team/{id}/request/{name}/decline")
async def decline_request(name: str, node: NodeDep, team: Led) -> Json:
    return await _change(node, team, name, membership.decline)


@router.post("/api/team/{id}/kick/{name}")
async def kick_member(name: str, node: NodeDep, team: Led) -> Json:
    """They cannot come back until a leader accepts them."""
    return await _change(node, team, name, membership.kick)


@router.post("/api/team/{id}/leader/{name}")
async def add_leader(name: str, node: NodeDep, team: Led) -> Json:
    return await _change(node, team, name, membership.promote)


@router.delete("/api/team/{id}/leader/{name}")
async def remove_leader(name: str, node: NodeDep, team: Led) -> Json:
    """They stay a member."""
    return await _change(node, team, name, membership.demote)


async def _change(node: Node, team: Team, name: str, rule: Rule) -> Json:
    await node.teams.change(team, await node.accounts.get(name), rule)
    return {"ok": True}


async def _with_profiles(node: Node, seats: Sequence[Seat]) -> AsyncIterator[tuple[Seat, Json]]:
    for start in range(0, len(seats), _PROFILES_AT_ONCE):
        batch = seats[start : start + _PROFILES_AT_ONCE]
        users = await node.accounts.find_many([seat.user_id for seat in batch])
        for pair in zip(batch, await profiles(node, users), strict=True):
            yield pair


async def _teams_json(node: Node, teams: Sequence[Team], caller: Caller | None) -> list[Json]:
    users = await node.accounts.find_many([leader for team in teams for leader in team.leaders])
    leaders = {user.id: light_user(user) for user in users}
    roles = (
        await node.teams.roles(caller.user.id)
        if caller and caller.has("team:read", "team:write", "team:lead")
        else {}
    )
    return [
        {
            "id": team.id,
            "name": team.name,
            "description": team.description,
            "open": team.open,
            "hasPassword": team.password_hash is not None,
            "leader": leaders[team.leaders[0]],
            "leaders": [leaders[leader] for leader in team.leaders],
            "nbMembers": team.size,
            "joined": roles.get(team.id) in INSIDE,
            "requested": roles.get(team.id) is Role.ASKING,
        }
        for team in teams
    ]
