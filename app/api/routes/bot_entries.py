"""Entering a bot in a tournament, which lichess-bot cannot do for itself."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.access import joinable, may_organise
from app.api.auth import NodeDep, SignedIn
from app.api.entering import enter
from app.api.params import params
from app.api.views.json import Json
from app.errors import Forbidden
from app.node import Node
from arena.errors import Refused

router = APIRouter(tags=["Tournaments"])


class BotEntry(BaseModel):
    password: str | None = Field(None, max_length=100, description="The organiser needs none")
    team: str | None = Field(None, max_length=100, description="In a team battle")


@router.post("/api/tournament/{id}/player/{name}")
async def enter_bot(
    id: str, name: str, node: NodeDep, caller: SignedIn, form: Annotated[BotEntry, params(BotEntry)]
) -> Json:
    """The organiser or the bot's owner enters a bot, or brings it back from a pause."""
    caller.require("tournament:write")
    live = await joinable(node, id, caller)
    bot = await node.accounts.get(name)
    by_organiser = may_organise(live.state, caller)
    by_owner = caller.user.id in (bot.id, bot.owner)
    if not (by_organiser or by_owner):
        raise Forbidden("Only the organiser or the bot's owner may enter it", code="notOrganiser")
    if not bot.bot:
        raise Refused(f"{bot.name} is not a bot; people enter by themselves", code="notABot")
    if bot.owner and not (by_owner or caller.is_admin) and _is_engaged(node, bot.name, live.id):
        raise Refused(
            f"{bot.name} is playing in another tournament; its owner can enter it", code="engaged"
        )
    await enter(node, live, bot, password=form.password, team=form.team, by_organiser=by_organiser)
    return {"ok": True}


def _is_engaged(node: Node, name: str, besides: str) -> bool:
    """A bot plays in the arena it entered last, so a stranger could otherwise carry it off."""
    return any(
        (entrant := other.entrants.get(name)) and not entrant.paused
        for other in (live.state for live in node.tournaments.live.values())
        if other.id != besides and other.started_ms is not None and not other.finished
    )
