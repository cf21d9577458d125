"""The arbiter's powers, in every format. Each use is on record with who and why."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, StringConstraints

from app import arbiter
from app.api.access import Organised, Visible
from app.api.auth import Admin, NodeDep, SignedIn
from app.api.documents import document
from app.api.forms.fields import bad, ms
from app.api.params import params
from app.api.resends import Once
from app.api.views.json import Json
from app.api.views.rulings import rulings_steps
from app.api.views.sight import Sight
from arena.tournament.verdict import Verdict
from clocks.color import Color

router = APIRouter(tags=["Arbiter"])

Reason = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]


class Result(BaseModel):
    game: str | None = Field(None, description="A game's id")
    slot: str | None = Field(None, description="Or a board's slot, which may have no game")
    result: Verdict
    reason: Reason = Field("", description="Needed for all but a board's first result")


class MoreTime(BaseModel):
    game: str
    color: Color
    seconds: float = Field(ge=0.001, le=3 * 3600)
    reason: Reason = Field(min_length=1)


class Removal(BaseModel):
    reason: Reason = ""


class Trust(BaseModel):
    trusted: bool = True


@router.get("/api/tournament/{id}/rulings", response_model=Json)
async def get_rulings(live: Visible) -> Response:
    """Everything that the arbiter has done, oldest first."""
    return await document(live.state, Sight(), "rulings", lambda: rulings_steps(live.state))


@router.post("/api/tournament/{id}/result")
async def set_result(
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[Result, params(Result)],
    once: Once,
) -> Json:
    """Enter a result, adjudicate a game in play or correct a result, even after the finish."""
    if bool(form.game) == bool(form.slot):
        raise bad("game", "give either game or slot")
    target = form.game or form.slot or ""
    await arbiter.rule(node, live, caller, target, form.result, form.reason, once)
    return {"ok": True}


@router.post("/api/tournament/{id}/add-time")
async def add_time(
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[MoreTime, params(MoreTime)],
    once: Once,
) -> Json:
    """Add to one player's clock."""
    added_ms = ms(form.seconds)
    await arbiter.add_time(node, live, caller, form.game, form.color, added_ms, form.reason, once)
    return {"ok": True}


@router.post("/api/tournament/{id}/player/{name}/remove")
async def remove_player(
    name: str,
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[Removal, params(Removal)],
    once: Once,
) -> Json:
    """Put a player out for good, even after the finish. A game in play goes to their opponent."""
    await arbiter.remove(node, live, caller, name, form.reason, once)
    return {"ok": True}


@router.post("/api/user/{name}/arbiter")
async def trust_arbiter(
    name: str, node: NodeDep, caller: Admin, form: Annotated[Trust, params(Trust)]
) -> Json:
    """For admins: trust an account as an arbiter or, with `trusted=false`, no longer."""
    await node.accounts.trust(await node.accounts.get(name), trusted=form.trusted)
    return {"ok": True}
