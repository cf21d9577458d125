"""The club's roster, for admins."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from app.features.accounts.sessions import SIGN_IN_PATH
from app.features.entries.follow_up import FOLLOWED_BY_UPKEEP
from app.features.roster import cells
from app.features.roster import store as desk
from app.features.roster.importing import BadRoster, Plan, plan_import, run_import
from app.features.roster.layout import parse_told
from app.features.roster.member import Member, Override
from app.features.roster.reading import MAX_FILE_BYTES, Reading, read_roster
from app.features.roster.views import member_json, plan_json, problem_json
from app.transport.auth import Admin, NodeDep
from app.transport.json import Json
from app.transport.links import qr_svg, shared_url
from app.transport.params import params, read_body
from app.transport.refusals import refusal_json
from arena.errors import Refused
from arena.rating import CEILING

router = APIRouter(tags=["Roster"], dependencies=[FOLLOWED_BY_UPKEEP])

_FORM_OVERHEAD_BYTES = 4_096


class Correction(BaseModel):
    name: str | None = None
    member: bool | None = None
    paid: bool | None = None
    rating: int | None = Field(None, ge=0, le=CEILING, description="Overrides; 0 undoes that")
    reason: str = Field("", max_length=500, description="Why the rating is overridden")


class Holders(BaseModel):
    usernames: list[str] = Field([], max_length=desk.MAX_CARDS)


async def _upload(
    request: Request,
    caller: Admin,
    encoding: Annotated[str | None, Query(max_length=40)] = None,
    column: Annotated[list[str] | None, Query(description="What one is, as in C=club")] = None,
) -> Reading:
    """The body is the file, or a multipart form with one file."""
    data = await read_body(request, MAX_FILE_BYTES + _FORM_OVERHEAD_BYTES)
    if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        data = await _only_file(request, data)
    return await asyncio.to_thread(read_roster, data, encoding, parse_told(column or []))


async def _only_file(request: Request, body: bytes) -> bytes:
    async def stream() -> AsyncGenerator[bytes, None]:
        yield body

    try:
        form = await MultiPartParser(request.headers, stream(), max_files=1, max_fields=9).parse()
    except (MultiPartException, ValueError) as error:
        raise Refused(f"body: is not a readable form ({error})", code="badField") from None
    try:
        for _, value in form.multi_items():
            if isinstance(value, UploadFile):
                return await value.read()
        raise Refused("file: is required", code="badField")
    finally:
        await form.close()


Upload = Annotated[Reading, Depends(_upload)]
NewFees = Annotated[bool, Query(alias="newFees", description="Count the Paid column afresh")]


@router.post("/api/roster/preview")
async def preview_roster(
    node: NodeDep, reading: Upload, link: bool = False, new_fees: NewFees = False
) -> Response:
    """What importing this CSV, TSV or xlsx file would do, and what is wrong with it."""
    plan = partial(plan_import, reading=reading, link=link, new_fees=new_fees)
    return await _shown(await node.database.read(plan))


@router.post("/api/roster/import")
async def import_roster(
    node: NodeDep, reading: Upload, link: bool = False, new_fees: NewFees = False
) -> Response:
    """Make or update an account for each row, all or none."""
    now_ms = node.time.now_ms()
    try:
        plan = await node.database.write(
            lambda c: run_import(c, reading, now_ms, link=link, new_fees=new_fees)
        )
    except BadRoster as bad:
        problems = list(map(problem_json, bad.problems))
        return JSONResponse(refusal_json(bad) | {"problems": problems}, 400)
    return await _shown(plan)


async def _shown(plan: Plan) -> Response:
    return await asyncio.to_thread(lambda: JSONResponse(plan_json(plan)))


@router.get("/api/roster")
async def list_roster(node: NodeDep, caller: Admin) -> Response:
    """Everyone on the roster, by username."""
    listing = await node.database.read(lambda c: desk.list_roster(c, node.time.now_ms()))
    return await asyncio.to_thread(lambda: JSONResponse(_listing_json(listing)))


def _listing_json(listing: desk.Listing) -> list[Json]:
    return [
        member_json(member)
        | {
            "hasCard": member.user.id in listing.with_card,
            "hasSignedIn": member.user.id in listing.signed_in,
        }
        for member in listing.members
    ]


@router.post("/api/roster/member/{username}")
async def edit_member(
    username: str, node: NodeDep, caller: Admin, form: Annotated[Correction, params(Correction)]
) -> Json:
    """Tick off a fee or a membership, correct a name, or override the pairing rating."""
    override = Override(caller.user.name, node.time.now_ms(), form.reason.strip())
    member = await node.database.write(
        lambda c: desk.edit_member(c, username, lambda m: _corrected(m, form, override))
    )
    return member_json(member)


@router.delete("/api/roster/member/{username}")
async def remove_member(username: str, node: NodeDep, caller: Admin) -> Json:
    """Take someone off the roster. Their account stays."""
    await node.database.write(lambda connection: desk.remove_member(connection, username))
    return {"ok": True}


@router.post("/api/roster/cards")
async def make_cards(
    node: NodeDep,
    caller: Admin,
    form: Annotated[Holders, params(Holders)],
    request: Request,
    response: Response,
) -> Json:
    """Cards for all who have no way in yet, or new cards for those named. Shown only now."""
    caller.require_all()
    now_ms = node.time.now_ms()
    cards, left = await node.database.write(lambda c: desk.make_cards(c, form.usernames, now_ms))
    site = shared_url(node.settings, request)
    response.headers["Cache-Control"] = "no-store"
    shown = await asyncio.to_thread(lambda: [_card_json(card, site) for card in cards])
    return {"site": site, "cards": shown, "remaining": left}


def _card_json(card: desk.Card, site: str) -> Json:
    url = site + SIGN_IN_PATH + card.code
    return {
        "name": card.member.name,
        "username": card.member.user.name,
        "code": card.code,
        "url": url,
        "qr": qr_svg(url),
        "expiresAt": card.expires_ms,
    }


def _corrected(member: Member, form: Correction, override: Override) -> Member:
    field = "name"
    try:
        name = member.name if form.name is None else cells.name(cells.tidy(form.name))
        field = "rating"
        rating = cells.rating(str(form.rating or ""))
    except Refused as refusal:
        raise Refused(f"{field}: {refusal}", code="badField") from None
    if rating and not override.reason:
        raise Refused("reason: is required to override a rating", code="badField")
    if form.rating is not None:
        member = member.overridden(rating, override)
    if form.paid is not None:
        member = member.ticked(form.paid, by_hand=True)
    return replace(
        member,
        name=name,
        is_member=member.is_member if form.member is None else form.member,
    )
