"""Public profiles."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.features.accounts.profiles import full_profile, light_user, profiles
from app.features.tournaments.service import Finder
from app.main.node import Node
from app.platform.identity.caller import INSIDE, Caller
from app.transport.auth import Admin, NodeDep, Visitor
from app.transport.fields import OnlyFalse
from app.transport.params import RawText, params
from arena.errors import Refused

router = APIRouter(tags=["Users"])

MAX_USERS = 300
SUGGESTIONS = 12


class Trust(BaseModel):
    trusted: bool = True


class Search(BaseModel):
    term: str = Field(min_length=1, description="The start of a username")
    as_objects: bool = Field(False, alias="object")
    exists: bool = Field(False, description="Answer only whether `term` is a user's whole name")
    team: str = Field("", description="Only this team's members")
    tour: str = Field("", description="Only this tournament's players")
    swiss: str = Field("", description="The same as `tour`")
    friend: bool = Field(False, description="Replica users would come first; nobody follows here")
    teacher: OnlyFalse = False


class Extras(BaseModel):
    trophies: OnlyFalse = False
    rank: OnlyFalse = False
    fide_id: OnlyFalse = Field(False, alias="fideId")


@router.get("/api/user/{name}", dependencies=[params(Extras)])
async def get_user(name: str, node: NodeDep, caller: Visitor) -> dict[str, Any]:
    """A user's ratings at each speed, and how many games they have won, drawn and lost."""
    return await full_profile(node, await node.accounts.get(name), reader=caller)


@router.post("/api/users", dependencies=[params(Extras)])
async def get_users(body: RawText, node: NodeDep) -> list[dict[str, Any]]:
    """The body is up to 300 names, with commas between. Unknown names are left out."""
    names = body.replace(",", " ").split()
    if len(names) > MAX_USERS:
        raise Refused(f"Ask for at most {MAX_USERS} users at a time")
    return await profiles(node, await node.accounts.find_many(names))


@router.get("/api/player/autocomplete")
async def autocomplete(
    search: Annotated[Search, params(Search)], node: NodeDep, caller: Visitor
) -> bool | list[str] | dict[str, Any]:
    """Usernames that start with `term`; with `object`, as `{"result": [{"id", "name"}]}`."""
    term, circles = search.term.lower(), await _circles(node, caller, search)
    if search.exists:
        return all(term in ids for ids in circles) and await node.accounts.find(term) is not None
    if circles:
        matches = sorted(id for id in set.intersection(*circles) if id.startswith(term))
        found = await node.accounts.find_many(matches[:SUGGESTIONS])
    else:
        found = await node.accounts.starting_with(term, limit=SUGGESTIONS)
    if search.as_objects:
        return {"result": [light_user(user) for user in found]}
    return [user.name for user in found]


async def _circles(node: Node, caller: Caller | None, search: Search) -> list[set[str]]:
    """The users' ids in each team and tournament that the search keeps to."""
    circles = []
    if search.team:
        seats = await node.teams.seats(await node.teams.get(search.team), *INSIDE)
        circles.append({seat.user_id for seat in seats})
    for tournament in filter(None, (search.tour, search.swiss)):
        live = await node.parts.get(Finder).watchable(caller, tournament)
        circles.append({name.lower() for name in live.state.entrants})
    return circles


@router.post("/api/user/{name}/arbiter")
async def trust_arbiter(
    name: str, node: NodeDep, caller: Admin, form: Annotated[Trust, params(Trust)]
) -> dict[str, bool]:
    """For admins: trust an account as an arbiter or, with `trusted=false`, no longer."""
    await node.accounts.trust(await node.accounts.get(name), trusted=form.trusted)
    return {"ok": True}
