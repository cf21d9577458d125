"""Entering house bots in a tournament."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from app.api.access import Organised
from app.api.auth import NodeDep
from app.api.entering import enter
from app.api.params import params
from app.api.views.json import Json
from app.house.hiring import MOST_AT_ONCE, hire
from app.house.levels import LEVELS

router = APIRouter(tags=["Tournaments"])


class Hiring(BaseModel):
    count: int = Field(1, ge=1, le=MOST_AT_ONCE)
    level: int | None = Field(None, ge=1, le=len(LEVELS))


@router.post("/api/tournament/{id}/house-bots")
async def enter_house_bots(
    request: Request, node: NodeDep, live: Organised, form: Annotated[Hiring, params(Hiring)]
) -> Json:
    """Enter `count` more house bots, of one `level` (1 is the weakest) or else of a mix."""
    hired = await hire(
        node,
        request.app.state.house,
        live,
        partial(enter, node, live, by_organiser=True),
        count=form.count,
        level=LEVELS[form.level - 1] if form.level else None,
    )
    return {"bots": [{"name": user.name, "level": level.number} for user, level in hired]}
