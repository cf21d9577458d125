from typing import Annotated

from pydantic import BaseModel, Field

from app.features.moderation import schemas
from app.features.moderation.blocks import Blocks
from app.features.moderation.reports import Reports
from app.features.moderation.sanctions import Moderation
from app.transport.auth import SignedIn
from app.transport.params import params
from app.transport.routing import Use, router_for
from app.transport.wire import OK, Ok

router = router_for("Moderation")

_YEAR_HOURS = 366 * 24


class Complaint(BaseModel):
    kind: schemas.ReportKind = schemas.ReportKind.OTHER
    text: str = Field("", max_length=2_000)
    tournament: str = Field("", description="Where it happened")
    game: str = Field("", description="Where it happened")


class Queue(BaseModel):
    closed: bool = Field(False, description="Those that were dealt with instead")
    page: int = Field(1, ge=1, le=1_000_000, description="Of 50 reports")


class Reason(BaseModel):
    reason: str = Field("", max_length=500, description="For the audit log")


class Ban(BaseModel):
    reason: str = Field("", max_length=500, description="They are told it when they try to sign in")


class Suspension(Ban):
    hours: float = Field(24, gt=0, le=_YEAR_HOURS)


class Silence(Reason):
    hours: float | None = Field(None, gt=0, le=_YEAR_HOURS, description="By default, until undone")


class NewName(Reason):
    username: str


@router.post("/api/user/{name}/report")
async def report_user(
    name: str,
    caller: SignedIn,
    form: Annotated[Complaint, params(Complaint)],
    reports: Use[Reports],
) -> Ok:
    """Tell the moderators about someone, who is not told by whom."""
    await reports.file(
        caller, name, form.kind, form.text.strip(), tournament=form.tournament, game=form.game
    )
    return OK


@router.post("/api/rel/block/{name}")
async def block_user(name: str, caller: SignedIn, blocks: Use[Blocks]) -> Ok:
    """Stop their challenges, invitations and chat from reaching you. Needs `follow:write`."""
    await blocks.set(caller, name, blocked=True)
    return OK


@router.post("/api/rel/unblock/{name}")
async def unblock_user(name: str, caller: SignedIn, blocks: Use[Blocks]) -> Ok:
    """Needs `follow:write`."""
    await blocks.set(caller, name, blocked=False)
    return OK


@router.get("/api/reports")
async def list_reports(
    caller: SignedIn, query: Annotated[Queue, params(Queue)], reports: Use[Reports]
) -> list[schemas.Report]:
    """For moderators: the queue, oldest first, without any report about yourself."""
    return await reports.queue(caller, closed=query.closed, page=query.page)


@router.post("/api/report/{id}/close")
async def close_report(id: str, caller: SignedIn, reports: Use[Reports]) -> Ok:
    """For moderators: take a report out of the queue."""
    await reports.settle(caller, id, closed=True)
    return OK


@router.post("/api/report/{id}/reopen")
async def reopen_report(id: str, caller: SignedIn, reports: Use[Reports]) -> Ok:
    """For moderators: put a report back in the queue."""
    await reports.settle(caller, id, closed=False)
    return OK


@router.get("/api/site/sanctions")
async def list_sanctions(caller: SignedIn, moderation: Use[Moderation]) -> list[schemas.Sanctions]:
    """For moderators: everyone who is muted, suspended or banned."""
    return await moderation.in_force(caller)


@router.get("/api/user/{name}/sanctions")
async def get_sanctions(
    name: str, caller: SignedIn, moderation: Use[Moderation]
) -> schemas.Sanctions:
    """For moderators."""
    return await moderation.against(caller, name)


@router.post("/api/user/{name}/ban")
async def ban_user(
    name: str, caller: SignedIn, form: Annotated[Ban, params(Ban)], moderation: Use[Moderation]
) -> Ok:
    """For moderators: shut an account and its bots out, and close the reports about it.

    They withdraw from every tournament, and resign any game in play.
    """
    await moderation.ban(caller, name, form.reason.strip())
    return OK


@router.post("/api/user/{name}/unban")
async def unban_user(name: str, caller: SignedIn, moderation: Use[Moderation]) -> Ok:
    """For moderators. The account's sessions and tokens work again."""
    await moderation.unban(caller, name)
    return OK


@router.post("/api/user/{name}/suspend")
async def suspend_user(
    name: str,
    caller: SignedIn,
    form: Annotated[Suspension, params(Suspension)],
    moderation: Use[Moderation],
) -> Ok:
    """For moderators: a ban that ends by itself."""
    await moderation.suspend(caller, name, form.hours, form.reason.strip())
    return OK


@router.post("/api/user/{name}/unsuspend")
async def unsuspend_user(name: str, caller: SignedIn, moderation: Use[Moderation]) -> Ok:
    """For moderators: end a suspension early."""
    await moderation.unsuspend(caller, name)
    return OK


@router.post("/api/user/{name}/mute")
async def mute_user(
    name: str,
    caller: SignedIn,
    form: Annotated[Silence, params(Silence)],
    moderation: Use[Moderation],
) -> Ok:
    """For moderators: hide someone's lines in every tournament, and refuse new ones anywhere."""
    await moderation.mute(caller, name, form.hours)
    return OK


@router.post("/api/user/{name}/unmute")
async def unmute_user(name: str, caller: SignedIn, moderation: Use[Moderation]) -> Ok:
    """For moderators."""
    await moderation.unmute(caller, name)
    return OK


@router.post("/api/user/{name}/rename")
async def rename_user(
    name: str,
    caller: SignedIn,
    form: Annotated[NewName, params(NewName)],
    moderation: Use[Moderation],
) -> schemas.NameChange:
    """For moderators: change a username everywhere, in past and present events alike.

    Nobody else can take the old name. To undo it, rename the account back.
    """
    return schemas.NameChange(await moderation.rename(caller, name, form.username.strip()))
