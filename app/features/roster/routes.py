"""The club's roster, for admins."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Annotated

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel, Field
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from app.features.roster import schemas, views
from app.features.roster.importing import BadRoster
from app.features.roster.reading import MAX_FILE_BYTES
from app.features.roster.service import Roster, RosterFile
from app.features.roster.store import MAX_CARDS
from app.platform.settings import Settings
from app.transport.auth import SignedIn
from app.transport.links import shared_url
from app.transport.params import params, read_body
from app.transport.refusals import told
from app.transport.routing import JSON, Sends, Use, router_for
from app.transport.wire import OK, Ok, encode, extend
from arena.errors import bad
from arena.rating import CEILING

router = router_for("Roster")

_FORM_OVERHEAD_BYTES = 4_096


class Correction(BaseModel):
    name: str | None = None
    member: bool | None = None
    paid: bool | None = None
    rating: int | None = Field(None, ge=0, le=CEILING, description="Overrides; 0 undoes that")
    reason: str = Field("", max_length=500, description="Why the rating is overridden")


class Holders(BaseModel):
    usernames: list[str] = Field(
        [], max_length=MAX_CARDS, description="By default, all who have no card and never signed in"
    )


async def _upload(
    request: Request,
    caller: SignedIn,
    encoding: Annotated[str | None, Query(max_length=40, description="If it is misread")] = None,
    column: Annotated[list[str] | None, Query(description="What one is, as in C=club")] = None,
    link: Annotated[bool, Query(description="A Username may name an account that exists")] = False,
    new_fees: Annotated[
        bool, Query(alias="newFees", description="Count the Paid column afresh")
    ] = False,
) -> RosterFile:
    # Nobody else's upload is worth reading.
    caller.require_admin()
    data = await read_body(request, MAX_FILE_BYTES + _FORM_OVERHEAD_BYTES)
    if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        data = await _only_file(request, data)
    return RosterFile(data, encoding, column or [], link, new_fees)


async def _only_file(request: Request, body: bytes) -> bytes:
    async def stream() -> AsyncGenerator[bytes, None]:
        yield body

    try:
        form = await MultiPartParser(request.headers, stream(), max_files=1, max_fields=9).parse()
    except (MultiPartException, ValueError):
        raise bad("body", "is not a readable form with one file", code="badField.upload") from None
    try:
        for _, value in form.multi_items():
            if isinstance(value, UploadFile):
                return await value.read()
        raise bad("file", "is required", code="badField.noFile")
    finally:
        await form.close()


Upload = Annotated[RosterFile, Depends(_upload)]


@router.post("/api/roster/preview")
async def preview_roster(
    caller: SignedIn, file: Upload, roster: Use[Roster]
) -> schemas.ImportReport:
    """For admins: what importing a file would do, and what is wrong with it. Nothing is stored.

    The file is CSV, TSV or xlsx: the body itself, or the one file of a multipart form. One that is
    no roster at all is refused with `badFile`.
    """
    return await asyncio.to_thread(views.report, await roster.preview(caller, file))


@router.post("/api/roster/import")
async def import_roster(
    caller: SignedIn, file: Upload, roster: Use[Roster]
) -> Annotated[Response, Sends(json=schemas.ImportReport)]:
    """For admins: make or update an account for each row, all or none.

    It takes what the preview takes. Refusals: `badFile`; `badRoster`, with `problems`.
    """
    try:
        plan = await roster.import_file(caller, file)
    except BadRoster as refusal:
        problems = schemas.ImportProblems(views.problems(refusal.plan.problems))
        return Response(encode(extend(told(refusal), problems)), 400, media_type=JSON)
    return Response(encode(await asyncio.to_thread(views.report, plan)), media_type=JSON)


@router.get("/api/roster")
async def list_roster(caller: SignedIn, roster: Use[Roster]) -> list[schemas.ListedMember]:
    """For admins: everyone on the roster, by username."""
    return await asyncio.to_thread(views.listed, await roster.listing(caller))


@router.post("/api/roster/member/{username}")
async def edit_member(
    username: str,
    caller: SignedIn,
    form: Annotated[Correction, params(Correction)],
    roster: Use[Roster],
) -> schemas.RosterMember:
    """For admins: tick off a fee or a membership, correct a name, or override the pairing rating.

    A field that is left out keeps its value. Refusal: `notOnRoster`.
    """
    return views.whole(await roster.correct(caller, username, **form.model_dump()))


@router.delete("/api/roster/member/{username}")
async def remove_member(username: str, caller: SignedIn, roster: Use[Roster]) -> Ok:
    """For admins: take someone off the roster. Their account stays. Refusal: `notOnRoster`."""
    await roster.remove(caller, username)
    return OK


@router.post("/api/roster/cards")
async def make_cards(
    caller: SignedIn,
    form: Annotated[Holders, params(Holders)],
    roster: Use[Roster],
    settings: Use[Settings],
    request: Request,
    response: Response,
) -> schemas.PrintedCards:
    """For admins: up to 300 sign-in cards, shown only now. A new card replaces the old one.

    A token needs every scope. Refusal: `notOnRoster`.
    """
    cards, left = await roster.make_cards(caller, form.usernames)
    site = shared_url(settings, request)
    response.headers["Cache-Control"] = "no-store"
    printed = await asyncio.to_thread(lambda: [views.printed(card, site) for card in cards])
    return schemas.PrintedCards(site, printed, left)
