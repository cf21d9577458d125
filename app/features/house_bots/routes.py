"""Entering house bots in a tournament."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.features.house_bots.levels import LEVELS, level_of
from app.features.house_bots.process import BotProcess
from app.features.house_bots.service import MOST_AT_ONCE, hire
from app.features.tournaments.access import Organised
from app.transport.auth import NodeDep, SignedIn
from app.transport.json import Json
from app.transport.params import params
from app.transport.resends import Once
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Tournaments"])


class Hiring(BaseModel):
    count: int = Field(1, ge=1, le=MOST_AT_ONCE)
    level: int | None = Field(None, ge=1, le=len(LEVELS))


@router.post("/api/tournament/{id}/house-bots")
async def enter_house_bots(
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[Hiring, params(Hiring)],
    once: Once,
) -> Json:
    """Enter `count` more house bots, of one `level` (1 is the weakest) or else of a mix."""
    if await node.tournaments.is_done(live, once):
        return _entered_last(live.state, form.count)
    hired = await hire(
        node,
        node.parts.get(BotProcess),
        live,
        lambda bots: node.entries.enter_all(live, caller, bots, once),
        count=form.count,
        level=LEVELS[form.level - 1] if form.level else None,
    )
    return {"bots": [{"name": user.name, "level": level.number} for user, level in hired]}


def _entered_last(tournament: Tournament, count: int) -> Json:
    bots = [(name, level) for name in tournament.entrants if (level := level_of(name))]
    return {"bots": [{"name": name, "level": level.number} for name, level in bots[-count:]]}
