"""Lichess's Swiss routes. They name the same tournaments as ours, in Lichess's words."""

from typing import Annotated

from fastapi import Response
from pydantic import BaseModel, Field

from app.lichess.swiss_fields import LichessSwissForm
from app.lichess.swiss_views import LichessSwiss, LichessSwissResult
from app.lichess.swisses import Swisses
from app.transport.auth import SignedIn, Visitor
from app.transport.documents import sent
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Sends, Use, router_for
from app.transport.streaming import NDJSON

router = router_for("Lichess's Swiss")

Form = Annotated[LichessSwissForm, params(LichessSwissForm)]


class Results(BaseModel):
    nb: int | None = Field(None, ge=0, description="Only the first so many")


@router.post("/api/swiss/new/{team}")
async def create_swiss(
    team: str, caller: SignedIn, form: Form, once: Once, swisses: Use[Swisses]
) -> LichessSwiss:
    """For the members of a team that you lead."""
    return await swisses.create(caller, team, form, once)


@router.get("/api/swiss/{id}")
async def get_swiss(id: str, caller: Visitor, swisses: Use[Swisses]) -> LichessSwiss:
    """Its rounds so far, and whether the reader may enter."""
    return await swisses.get(caller, id)


@router.post("/api/swiss/{id}/edit")
@router.post("/api/swiss/{id}/edit/", include_in_schema=False)
async def edit_swiss(
    id: str, caller: SignedIn, form: Form, once: Once, swisses: Use[Swisses]
) -> LichessSwiss:
    """For the organiser. The settings and `manualPairings` are stored together, or not at all."""
    return await swisses.edit(caller, id, form, once)


@router.get("/api/swiss/{id}/results")
async def swiss_results(
    id: str, caller: Visitor, query: Annotated[Results, params(Results)], swisses: Use[Swisses]
) -> Annotated[Response, Sends(lines=LichessSwissResult)]:
    """The standings, best first."""
    return sent(await swisses.results(caller, id, query.nb), NDJSON)
