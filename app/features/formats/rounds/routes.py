from typing import Annotated

from fastapi import Response
from pydantic import BaseModel, Field

from app.features.formats.rounds import documents, schemas
from app.features.formats.rounds.service import RoundsDesk
from app.features.formats.rounds.trf import trf_steps
from app.transport.auth import SignedIn, Visitor
from app.transport.documents import sent
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Sends, Use, router_for
from app.transport.wire import OK, Ok

router = router_for("Swiss and round robin")


class Which(BaseModel):
    round: int | None = Field(None, ge=1, description="Only this one")


class NextRound(BaseModel):
    date: int | None = Field(None, description="Milliseconds since 1970; by default now")


class Repair(BaseModel):
    reason: str = Field("", max_length=500)


class Swap(Repair):
    players: list[str] = Field(min_length=2, max_length=2, description="Two usernames")


@router.get("/api/tournament/{id}/rounds")
async def get_rounds(
    id: str, caller: Visitor, query: Annotated[Which, params(Which)], desk: Use[RoundsDesk]
) -> Annotated[Response, Sends(json=schemas.RoundList)]:
    """The boards and byes of each round paired so far."""
    return sent(await desk.read_rounds(caller, id, query.round))


@router.get("/api/tournament/{id}/crosstable")
async def get_crosstable(
    id: str, caller: Visitor, desk: Use[RoundsDesk]
) -> Annotated[Response, Sends(json=schemas.Crosstable)]:
    """Every player's rounds, by rank. Those who were removed come last."""
    return sent(await desk.read(caller, id, documents.crosstable_steps))


@router.get("/api/tournament/{id}/playoff")
async def get_playoff(
    id: str, caller: Visitor, desk: Use[RoundsDesk]
) -> Annotated[Response, Sends(json=schemas.Playoff)]:
    """The playoff for first place, as far as it has gone."""
    return sent(await desk.read(caller, id, documents.playoff_steps))


@router.get("/api/tournament/{id}/prizes")
async def get_prizes(
    id: str, caller: Visitor, desk: Use[RoundsDesk]
) -> Annotated[Response, Sends(json=schemas.PrizeList)]:
    """Who wins what on the standings as they are."""
    return sent(await desk.read(caller, id, documents.prizes_steps))


@router.get("/api/tournament/{id}/results.trf")
@router.get("/swiss/{id}.trf")
async def get_trf(
    id: str, caller: Visitor, desk: Use[RoundsDesk]
) -> Annotated[Response, Sends(text=("text/plain",))]:
    """FIDE's Tournament Report File, in UTF-8, without the playoff."""
    return sent(await desk.read(caller, id, trf_steps), "text/plain", filename=f"flambeau-{id}.trf")


@router.post("/api/tournament/{id}/next-round")
@router.post("/api/swiss/{id}/schedule-next-round")
async def next_round(
    id: str,
    caller: SignedIn,
    form: Annotated[NextRound, params(NextRound)],
    once: Once,
    desk: Use[RoundsDesk],
) -> Ok:
    """For the organiser: pair the next round, or start a playoff that is waiting."""
    await desk.call_round(caller, id, form.date, once)
    return OK


@router.post("/api/tournament/{id}/unpair")
async def unpair(
    id: str,
    caller: SignedIn,
    form: Annotated[Repair, params(Repair)],
    once: Once,
    desk: Use[RoundsDesk],
) -> Ok:
    """For the organiser: take back the last round, if it has no result. Its games are aborted."""
    await desk.unpair(caller, id, form.reason, once)
    return OK


@router.post("/api/tournament/{id}/swap")
async def swap(
    id: str,
    caller: SignedIn,
    form: Annotated[Swap, params(Swap)],
    once: Once,
    desk: Use[RoundsDesk],
) -> Ok:
    """For the organiser in a hall: two players change places, or on one board, colours."""
    await desk.swap(caller, id, form.players, form.reason, once)
    return OK
