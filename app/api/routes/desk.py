"""The organiser's entry desk: entering others, withdrawing them, fees and pairing ratings."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.accounts import User
from app.api.access import Organised
from app.api.auth import Caller, NodeDep, SignedIn
from app.api.engagement import refuse_engaged_bot, refuse_strangers
from app.api.entering import card_of, player_of, spelling
from app.api.forms.fields import bad
from app.api.params import params
from app.api.views.json import Json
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
    """Enter these people, or the whole roster: all of them or, if one is refused, none."""
    if not (form.usernames or form.roster):
        raise bad("usernames", "name the players, or ask for the roster")
    users = [await node.accounts.get(name) for name in form.usernames]
    if bot := next((user for user in users if user.bot and user.owner), None):
        raise bad("usernames", f"{bot.name} is someone's bot; enter it at …/player/{bot.name}")
    for user in users:
        refuse_engaged_bot(node, caller, user, live.id)
    await refuse_strangers(node, caller, users, live.state)
    if form.roster:
        users += await _roster(node, live.state, caller)
    speed, entries = live.state.settings.time_control.speed, {}
    for user in users:
        player = await player_of(node, user, speed)
        entries[user.name] = (player, await card_of(node, user, player))
    await node.tournaments.submit(live, lambda t, now: desk.enter_all(t, [*entries.values()], now))
    return {"ok": True, "nbPlayers": len(live.state.entrants)}


@router.post("/api/tournament/{id}/player/{name}/withdraw")
async def withdraw_player(name: str, node: NodeDep, live: Organised) -> Json:
    """As if the player had withdrawn: they keep their results, and may be entered again."""
    name = spelling(live.state, name)
    await node.tournaments.submit(live, lambda t, now_ms: t.withdraw(name, now_ms))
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
) -> Json:
    """Set a player's pairing rating in this tournament, on the record."""
    name, by, rating = spelling(live.state, name), caller.user.name, form.rating or None
    await node.tournaments.submit(
        live, lambda t, now: desk.override_rating(t, name, rating, now, by=by, reason=form.reason)
    )
    return {"ok": True}


async def _roster(node: Node, tournament: Tournament, caller: Caller) -> list[User]:
    # Anyone can organise, and entering the roster shows every name on it.
    own = await node.accounts.member(caller.user)
    if not (caller.is_admin or (own and own.is_member)):
        raise Forbidden("Only an admin or a member may enter the whole roster", code="notMember")
    return [
        member.user
        for member in await node.accounts.members()
        if member.is_member or not tournament.settings.entry.members_only
        if member.user.name not in tournament.removed
    ]
