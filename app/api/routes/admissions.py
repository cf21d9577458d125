"""Entering another: a bot, which lichess-bot cannot do for itself, or a player in a hall."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.access import joinable, may_organise
from app.api.auth import NodeDep, SignedIn
from app.api.engagement import refuse_engaged_bot, refuse_strangers
from app.api.entering import enter
from app.api.params import params
from app.api.views.json import Json
from app.errors import Forbidden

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
    """The organiser enters a player, and an owner their bot. It also ends a pause."""
    caller.require("tournament:write")
    live = await joinable(node, id, caller)
    user = await node.accounts.get(name)
    by_organiser = may_organise(live.state, caller)
    by_owner = caller.user.id in (user.id, user.owner)
    if not (by_organiser or by_owner):
        raise Forbidden(
            "Only the organiser, or a bot's owner, may enter another", code="notOrganiser"
        )
    refuse_engaged_bot(node, caller, user, live.id)
    await refuse_strangers(node, caller, [user], live.state)
    await enter(node, live, user, password=form.password, team=form.team, by_organiser=by_organiser)
    return {"ok": True}
