"""The organiser's entry desk: entering others, withdrawing them, fees and pairing ratings."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app import policy
from app.accounts import User
from app.accounts.caller import Caller
from app.api.access import Organised, Visible
from app.api.auth import NodeDep, SignedIn
from app.api.forms.fields import bad
from app.api.params import params
from app.api.resends import Once
from app.api.views.json import Json
from app.entries.service import spelling
from app.errors import Forbidden
from app.node import Node
from arena.rating import CEILING
from arena.tournament import desk
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Entry desk"])


class Crowd(BaseModel):
    usernames: list[str] = Field([], max_length=2_000)
    roster: bool = Field(False, description="Everyone on it; only its members, if that is the rule")


class Fee(BaseModel):
    paid: bool = True


class Override(BaseModel):
    rating: int = Field(ge=0, le=CEILING, description="0 makes the player unrated")
    reason: str = Field(min_length=1, max_length=500)


@router.post("/api/tournament/{id}/players")
async def enter_players(
    node: NodeDep, caller: SignedIn, live: Organised, form: Annotated[Crowd, params(Crowd)]
) -> Json:
    """Enter or invite these people, or the whole roster: all of them, or none."""
    if not (form.usernames or form.roster):
        raise bad("usernames", "name the players, or ask for the roster")
    users = [await node.accounts.get(name) for name in form.usernames]
    if form.roster:
        users += await _roster(node, live.state, caller)
    invited = await node.entries.enter_all(live, caller, users)
    return {"ok": True, "nbPlayers": len(live.state.entrants), "invited": invited}


@router.post("/api/tournament/{id}/player/{name}/withdraw")
async def withdraw_player(
    name: str, node: NodeDep, caller: SignedIn, live: Visible, once: Once
) -> Json:
    """As if the player had withdrawn, or declined. The organiser may, and a bot's owner."""
    caller.require("tournament:write")
    user = await node.accounts.find(name)
    by_owner = user is not None and policy.answers_for(caller, user)
    if not (by_owner or policy.may_organise(caller, live.state)):
        raise Forbidden("Only the organiser may do this", code="notOrganiser")
    await node.entries.withdraw(
        live, lambda t: spelling(t, name, invited=True), once, by_organiser=not by_owner
    )
    return {"ok": True}


@router.post("/api/tournament/{id}/player/{name}/fee")
async def tick_fee(
    name: str, node: NodeDep, caller: SignedIn, live: Organised, form: Annotated[Fee, params(Fee)]
) -> Json:
    name, by = spelling(live.state, name), caller.user.name
    await node.tournaments.submit(
        live, lambda t, now_ms: desk.tick_fee(t, name, now_ms, paid=form.paid, by=by)
    )
    return {"ok": True}


@router.post("/api/tournament/{id}/player/{name}/rating")
async def override_rating(
    name: str,
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[Override, params(Override)],
    once: Once,
) -> Json:
    """Set a player's pairing rating in this tournament, on the record."""
    name, by, rating = spelling(live.state, name), caller.user.name, form.rating or None
    await node.tournaments.submit(
        live,
        lambda t, now: desk.override_rating(t, name, rating, now, by=by, reason=form.reason),
        once,
    )
    return {"ok": True}


async def _roster(node: Node, tournament: Tournament, caller: Caller) -> list[User]:
    if not policy.may_invite_roster(caller):
        raise Forbidden(
            "Only an admin, a trusted arbiter or a member may enter the whole roster",
            code="notMember",
        )
    return [
        member.user
        for member in await node.accounts.members()
        if member.is_member or not tournament.settings.entry.members_only
        if member.user.name not in tournament.removed
    ]
