"""A player's own entry, pause and games."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.accounts.scopes import ENTER_SCOPES
from app.api.access import Seen, Visible, joinable
from app.api.auth import NodeDep, SignedIn
from app.api.lichess.standby import stand_by
from app.api.params import params
from app.api.resends import Once
from app.api.views import standings
from app.api.views.json import Json
from app.entries.service import spelling
from arena.formats.arena import Arena

router = APIRouter(tags=["Tournaments"])


class Joining(BaseModel):
    password: str | None = Field(None, max_length=100)
    team: str | None = Field(None, max_length=100, description="In a team battle")
    pair_me_asap: bool = Field(
        False, alias="pairMeAsap", description="In an arena, wait a minute for a game, unconnected"
    )


@router.post("/api/tournament/{id}/join")
async def join(
    id: str, node: NodeDep, caller: SignedIn, form: Annotated[Joining, params(Joining)]
) -> Json:
    """Enter, or come back from a pause. An arena pairs those connected, or `pairMeAsap`."""
    caller.require(*ENTER_SCOPES)
    live = await joinable(node, id, caller)
    await node.entries.join(live, caller.user, password=form.password, team=form.team)
    if form.pair_me_asap and isinstance(live.state, Arena):
        stand_by(node.presence, caller.user.name, live.id)
    return {"ok": True}


@router.post("/api/tournament/{id}/withdraw")
async def withdraw(node: NodeDep, caller: SignedIn, live: Visible, once: Once) -> Json:
    """Before the start, leave or decline. After it, pause: the score and the streak are kept."""
    caller.require(*ENTER_SCOPES)
    await node.entries.withdraw(live, lambda _: caller.user.name, once)
    return {"ok": True}


@router.get("/api/tournament/{id}/player/{name}")
async def get_player(name: str, node: NodeDep, live: Visible, sight: Seen) -> Json:
    """A player's rank and games, newest first, each with what it scored and why."""
    return standings.player_page(
        live.state, spelling(live.state, name), node.presence.is_online, sight
    )
