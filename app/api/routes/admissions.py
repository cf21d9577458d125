"""Entering another: a bot, which lichess-bot cannot do for itself, or a player in a hall."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.accounts.scopes import SEE_SCOPES
from app.api.access import joinable
from app.api.auth import NodeDep, SignedIn
from app.api.params import params
from app.api.views.json import Json
from app.api.views.sight import Sight
from app.api.views.tournament import listing

router = APIRouter(tags=["Tournaments"])


class Admission(BaseModel):
    password: str | None = Field(None, max_length=100, description="The organiser needs none")
    team: str | None = Field(None, max_length=100, description="In a team battle")


@router.post("/api/tournament/{id}/player/{name}")
async def enter_player(
    id: str,
    name: str,
    node: NodeDep,
    caller: SignedIn,
    form: Annotated[Admission, params(Admission)],
) -> Json:
    """The organiser enters or invites a player, and an owner enters their bot. It ends a pause."""
    caller.require("tournament:write")
    live = await joinable(node, id, caller)
    user = await node.accounts.get(name)
    invited = await node.entries.enter_another(
        live, caller, user, password=form.password, team=form.team
    )
    return {"ok": True, "invited": invited}


@router.get("/api/account/invitations")
async def list_invitations(node: NodeDep, caller: SignedIn) -> Json:
    """The tournaments to which you, or your bots, are invited."""
    caller.require(*SEE_SCOPES)
    found = node.entries.invitations(caller.user)
    return {"invitations": [{"name": name, "tournament": listing(t, Sight())} for name, t in found]}
