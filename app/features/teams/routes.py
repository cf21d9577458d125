"""Finding, creating, joining and leading teams."""

from typing import Annotated

from pydantic import BaseModel, Field

from app.features.community.service import Community
from app.features.teams import membership, schemas
from app.features.teams.pages import TeamPages
from app.features.teams.service import Teams
from app.platform.identity.caller import INSIDE
from app.transport.auth import SignedIn, Visitor
from app.transport.params import params
from app.transport.routing import Use, router_for
from app.transport.wire import OK, Ok

router = router_for("Teams")


class Details(BaseModel):
    description: str | None = Field(None, max_length=2000)
    password: str | None = Field(
        None, max_length=100, description="Empty for none. Spaces around it do not count"
    )
    open: bool | None = Field(
        None, description="If false, a leader accepts each newcomer. True at first"
    )


class NewTeam(Details):
    name: str = Field(max_length=60)


class Joining(BaseModel):
    password: str = Field("", max_length=100)
    message: str = Field("", max_length=2000, description="For the leaders of a closed team")


class Search(BaseModel):
    text: str = Field("", max_length=100)
    page: int = Field(1, ge=1, le=1_000_000)


@router.get("/api/team/all")
@router.get("/api/team/search")
async def search_teams(
    caller: Visitor, query: Annotated[Search, params(Search)], pages: Use[TeamPages]
) -> schemas.FoundTeams:
    """A page of 15 teams whose name has every word of `text`, the largest first."""
    return await pages.search(caller, query.text, query.page)


@router.post("/api/team")
async def create_team(
    caller: SignedIn,
    form: Annotated[NewTeam, params(NewTeam)],
    community: Use[Community],
    teams: Use[Teams],
    pages: Use[TeamPages],
) -> schemas.TeamDetails:
    """Its creator is its first leader. Needs `team:write`. Refusal: `teamNameTaken`."""
    community.require_teams(caller)
    community.require_clean(name=form.name, description=form.description)
    team = await teams.create(
        caller,
        form.name,
        description=form.description or "",
        password=form.password or "",
        open=form.open is not False,
    )
    return await pages.page_of(caller, team)


@router.get("/api/team/{id}")
async def get_team(id: str, caller: Visitor, pages: Use[TeamPages]) -> schemas.TeamDetails:
    """An unknown or closed team is refused with `noSuchTeam`."""
    return await pages.page(caller, id)


@router.post("/api/team/{id}")
async def edit_team(
    id: str,
    caller: SignedIn,
    form: Annotated[Details, params(Details)],
    community: Use[Community],
    teams: Use[Teams],
    pages: Use[TeamPages],
) -> schemas.TeamDetails:
    """A field that is left out keeps its value.

    Like all that is for leaders, it needs `team:lead`, and refuses others with `notTeamLeader`.
    """
    community.require_clean(description=form.description)
    return await pages.page_of(caller, await teams.edit(caller, id, **form.model_dump()))


@router.post("/team/{id}/join")
async def join_team(
    id: str, caller: SignedIn, form: Annotated[Joining, params(Joining)], teams: Use[Teams]
) -> schemas.TeamJoined:
    """Join an open team, or ask to join another. Needs `team:write`.

    Refusals: `wrongPassword`, `tooManyAttempts`, `teamBarred`.
    """
    role = await teams.join(caller, id, password=form.password, message=form.message)
    return schemas.TeamJoined(True, role in INSIDE)


@router.post("/team/{id}/quit")
async def leave_team(id: str, caller: SignedIn, teams: Use[Teams]) -> Ok:
    """Leave, or take back a request. A team closes when its last member leaves.

    Needs `team:write`. Refusal: `lastLeader`.
    """
    await teams.leave(caller, id)
    return OK


@router.post("/api/team/{id}/request/{name}/accept")
async def accept_request(id: str, name: str, caller: SignedIn, teams: Use[Teams]) -> Ok:
    """For leaders: let in someone who asked, or was turned away. Refusal: `noSuchRequest`."""
    await teams.change_role(caller, id, name, membership.accept)
    return OK


@router.post("/api/team/{id}/request/{name}/decline")
async def decline_request(id: str, name: str, caller: SignedIn, teams: Use[Teams]) -> Ok:
    """For leaders: turn away someone who asked. Refusal: `noSuchRequest`."""
    await teams.change_role(caller, id, name, membership.decline)
    return OK


@router.post("/api/team/{id}/kick/{name}")
async def kick_member(id: str, name: str, caller: SignedIn, teams: Use[Teams]) -> Ok:
    """For leaders: put a member out until a leader accepts them again.

    Refusals: `notInTeam`, `teamLeader`.
    """
    await teams.change_role(caller, id, name, membership.kick)
    return OK


@router.post("/api/team/{id}/leader/{name}")
async def add_leader(id: str, name: str, caller: SignedIn, teams: Use[Teams]) -> Ok:
    """For leaders: make a member a leader. Refusal: `notInTeam`."""
    await teams.change_role(caller, id, name, membership.promote)
    return OK


@router.delete("/api/team/{id}/leader/{name}")
async def remove_leader(id: str, name: str, caller: SignedIn, teams: Use[Teams]) -> Ok:
    """For leaders: make a leader a plain member. Refusals: `notInTeam`, `lastLeader`."""
    await teams.change_role(caller, id, name, membership.demote)
    return OK
