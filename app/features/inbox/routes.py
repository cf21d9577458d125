"""Notices and announcements."""

from typing import Annotated

from fastapi import Path
from pydantic import BaseModel, Field

from app.features.inbox.announcements import LONGEST_ANNOUNCEMENT, Announcements
from app.features.inbox.schemas import Notice, NoticeList
from app.features.inbox.service import Inbox
from app.transport.auth import SignedIn, Visitor
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Use, router_for
from app.transport.wire import OK, Ok

router = router_for("Notices")

NoticeId = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,32}$")]


class Announcing(BaseModel):
    text: str = Field(max_length=LONGEST_ANNOUNCEMENT)


@router.get("/api/account/notices")
async def list_notices(caller: SignedIn, inbox: Use[Inbox]) -> NoticeList:
    """Your starts and invitations, then the announcements and missed challenges that wait."""
    return NoticeList(await inbox.listed(caller))


@router.delete("/api/account/notices/{notice}")
async def dismiss_notice(notice: NoticeId, caller: SignedIn, inbox: Use[Inbox]) -> Ok:
    """Say that you have read an announcement, or seen that you missed a challenge."""
    await inbox.dismiss(caller, notice)
    return OK


@router.get("/api/tournament/{id}/announcements")
async def list_announcements(id: str, caller: Visitor, all: Use[Announcements]) -> NoticeList:
    """The organiser's latest announcements, newest first."""
    return NoticeList(await all.listed(caller, id))


@router.post("/api/tournament/{id}/announcements")
async def announce(
    id: str,
    caller: SignedIn,
    form: Annotated[Announcing, params(Announcing)],
    once: Once,
    all: Use[Announcements],
) -> Notice:
    """For the organiser: tell every entrant. It waits 30 days for those who are away."""
    return await all.make(caller, id, form.text, once)


@router.delete("/api/tournament/{id}/announcements/{notice}")
async def remove_announcement(
    id: str, notice: NoticeId, caller: SignedIn, all: Use[Announcements]
) -> Ok:
    """For the organiser or a moderator. Those who have not read it never will."""
    await all.remove(caller, id, notice)
    return OK
