"""Public profiles."""

from typing import Annotated

from pydantic import BaseModel, Field

from app.features.accounts.schemas import LightUser
from app.features.profiles import schemas
from app.features.profiles.search import UserSearch
from app.features.profiles.service import Profiles
from app.transport.auth import Visitor
from app.transport.fields import OnlyFalse
from app.transport.params import RawText, params
from app.transport.routing import Use, router_for

router = router_for("Users")


class Search(BaseModel):
    term: str = Field(min_length=1, description="The start of a username")
    as_objects: bool = Field(False, alias="object", description="Answer `result`, not names")
    exists: bool = Field(False, description="Answer only whether `term` is a user's whole name")
    team: str = Field("", description="Only this team's members")
    tour: str = Field("", description="Only this tournament's players")
    swiss: str = Field("", description="The same as `tour`")
    friend: bool = Field(False, description="It changes nothing: nobody follows others here")
    teacher: OnlyFalse = False


class Extras(BaseModel):
    trophies: OnlyFalse = False
    rank: OnlyFalse = False
    fide_id: OnlyFalse = Field(False, alias="fideId")


@router.get("/api/user/{name}", dependencies=[params(Extras)])
async def get_user(name: str, caller: Visitor, profiles: Use[Profiles]) -> schemas.FullProfile:
    """A user's ratings at each speed, and how many games they have won, drawn and lost."""
    return await profiles.public(caller, name)


@router.post("/api/users", dependencies=[params(Extras)])
async def get_users(body: RawText, profiles: Use[Profiles]) -> list[schemas.Profile]:
    """The body is up to 300 names, with commas between. Unknown names are left out."""
    return await profiles.named(body.replace(",", " ").split())


@router.get("/api/player/autocomplete")
async def autocomplete(
    query: Annotated[Search, params(Search)], caller: Visitor, search: Use[UserSearch]
) -> bool | list[str] | schemas.FoundUsers:
    """Up to 12 usernames that start with `term`. An unknown `team` is refused with `noSuchTeam`."""
    tournaments = [id for id in (query.tour, query.swiss) if id]
    found = await search.suggest(caller, query.term, team=query.team, tournaments=tournaments)
    if query.exists:
        return any(user.id == query.term.lower() for user in found)
    if query.as_objects:
        return schemas.FoundUsers([LightUser.of(user) for user in found])
    return [user.name for user in found]
