"""A user's teams, and a team's users."""

from typing import Annotated

from fastapi import Response
from pydantic import BaseModel, Field

from app.features.profiles import schemas
from app.features.profiles.service import Profiles
from app.features.teams.pages import TeamPages
from app.features.teams.schemas import TeamDetails
from app.transport.auth import SignedIn, Visitor
from app.transport.params import params
from app.transport.routing import Sends, Use, router_for
from app.transport.streaming import NDJSON, stream
from app.transport.wire import encode

router = router_for("Teams")


class Requests(BaseModel):
    declined: bool = Field(False, description="Those who were turned away or kicked instead")


# First, because a user may be named "users" or "requests".
@router.get("/api/team/of/{name}")
async def list_teams_of(name: str, caller: Visitor, pages: Use[TeamPages]) -> list[TeamDetails]:
    """The teams that a user is in, the largest first."""
    return await pages.of_user(caller, name)


@router.get("/api/team/{id}/users")
async def list_members(
    id: str, profiles: Use[Profiles]
) -> Annotated[Response, Sends(lines=schemas.TeamMember)]:
    """Its members, the newest first."""
    return await stream((encode(each) + b"\n" async for each in profiles.team_members(id)), NDJSON)


@router.get("/api/team/{id}/requests")
async def list_requests(
    id: str, caller: SignedIn, query: Annotated[Requests, params(Requests)], profiles: Use[Profiles]
) -> list[schemas.TeamApplicant]:
    """For leaders: who is waiting to be let in. Needs `team:read` or `team:lead`."""
    return await profiles.team_applicants(caller, id, declined=query.declined)
