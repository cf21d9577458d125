from typing import Annotated

from pydantic import BaseModel, Field

from app.features.formats.swiss.schemas import PairedByHand
from app.features.formats.swiss.service import SwissDesk
from app.transport.auth import SignedIn
from app.transport.params import params
from app.transport.resends import Once, OnceIfKeyed
from app.transport.routing import Use, router_for
from app.transport.wire import OK, Ok
from arena.formats.swiss.swiss import Swiss

router = router_for("Swiss and round robin")


class ByHand(BaseModel):
    pairs: list[str] = Field(max_length=Swiss.most_players, description="Each is `WHITE BLACK`")
    byes: list[str] = Field([], max_length=Swiss.most_players, description="Each gets a point")
    reason: str = Field("", max_length=500)
    round: int | None = Field(None, description="Needed to set a round while another is in play")


class ByeWish(BaseModel):
    round: int = Field(description="One that is not yet paired")
    cancel: bool = False


@router.post("/api/tournament/{id}/pairings")
async def pair_by_hand(
    id: str,
    caller: SignedIn,
    form: Annotated[ByHand, params(ByHand)],
    once: Once,
    desk: Use[SwissDesk],
) -> PairedByHand:
    """For the organiser of a Swiss: set the next round. Between rounds, it then starts."""
    number = await desk.pair_by_hand(
        caller, id, form.pairs, form.byes, once, number=form.round, reason=form.reason
    )
    return PairedByHand(True, number)


@router.post("/api/tournament/{id}/player/{name}/bye")
async def ask_bye(
    id: str,
    name: str,
    caller: SignedIn,
    form: Annotated[ByeWish, params(ByeWish)],
    once: OnceIfKeyed,
    desk: Use[SwissDesk],
) -> Ok:
    """Sit out a round of a Swiss for half a point. The player asks, or the organiser for them."""
    await desk.ask_bye(caller, id, name, form.round, once, wanted=not form.cancel)
    return OK
