"""Public profiles."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.auth import NodeDep
from app.api.params import RawText, params
from app.api.profiles import full_profile, light_user, profiles
from arena.errors import Refused

router = APIRouter(tags=["Users"])

MAX_USERS = 300
SUGGESTIONS = 12


class Search(BaseModel):
    term: str = Field(min_length=1, description="The start of a username")
    as_objects: bool = Field(False, alias="object")


@router.get("/api/user/{name}")
async def get_user(name: str, node: NodeDep) -> dict[str, Any]:
    """A user's ratings at each speed, and how many games they have won, drawn and lost."""
    return await full_profile(node, await node.accounts.get(name))


@router.post("/api/users")
async def get_users(body: RawText, node: NodeDep) -> list[dict[str, Any]]:
    """The body is up to 300 names, with commas between. Unknown names are left out."""
    names = body.replace(",", " ").split()
    if len(names) > MAX_USERS:
        raise Refused(f"Ask for at most {MAX_USERS} users at a time")
    return await profiles(node, await node.accounts.find_many(names))


@router.get("/api/player/autocomplete")
async def autocomplete(
    search: Annotated[Search, params(Search)], node: NodeDep
) -> list[str] | dict[str, Any]:
    """Usernames that start with `term`; with `object`, as `{"result": [{"id", "name"}]}`."""
    found = await node.accounts.starting_with(search.term, limit=SUGGESTIONS)
    if search.as_objects:
        return {"result": [light_user(user) for user in found]}
    return [user.name for user in found]
