"""Entering house bots in a tournament."""

from typing import Annotated

from pydantic import BaseModel, Field

from app.features.house_bots.levels import LEVELS
from app.features.house_bots.schemas import HouseBotEntries
from app.features.house_bots.service import MOST_AT_ONCE, HouseBots
from app.transport.auth import SignedIn
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Use, router_for

router = router_for("Tournaments")


class Hiring(BaseModel):
    count: int = Field(1, ge=1, le=MOST_AT_ONCE)
    level: int | None = Field(None, ge=1, le=len(LEVELS), description="1 is the weakest")


@router.post("/api/tournament/{id}/house-bots")
async def enter_house_bots(
    id: str,
    caller: SignedIn,
    form: Annotated[Hiring, params(Hiring)],
    once: Once,
    bots: Use[HouseBots],
) -> HouseBotEntries:
    """For the organiser: enter `count` more house bots, of one `level` or else of a mix."""
    level = LEVELS[form.level - 1] if form.level else None
    return await bots.enter(caller, id, once, count=form.count, level=level)
