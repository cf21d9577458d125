from typing import Annotated

from fastapi import Response
from pydantic import BaseModel, Field

from app.features.formats.knockout.schemas import Bracket, Qualified
from app.features.formats.knockout.service import Cups
from app.transport.auth import SignedIn, Visitor
from app.transport.documents import sent
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Sends, Use, router_for
from pairing.knockout.sizing import MOST_PLAYERS

router = router_for("Knockout")


class Qualifying(BaseModel):
    source: str = Field(
        alias="from", max_length=40, description="The id of a finished tournament, or of a series"
    )
    nb: int = Field(ge=1, le=MOST_PLAYERS)


@router.get("/api/tournament/{id}/bracket")
async def get_bracket(
    id: str, caller: Visitor, cups: Use[Cups]
) -> Annotated[Response, Sends(json=Bracket)]:
    """Every round's matches and games. Before the draw, a preview for the present field."""
    return sent(await cups.bracket(caller, id))


@router.post("/api/tournament/{id}/qualify")
async def qualify(
    id: str,
    caller: SignedIn,
    form: Annotated[Qualifying, params(Qualifying)],
    once: Once,
    cups: Use[Cups],
) -> Qualified:
    """For the organiser: enter or invite the best `nb` of a tournament, seeded as they finished."""
    return await cups.qualify(caller, id, form.source, form.nb, once)
