"""A tournament's chat."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from app.features.chat.service import Chat
from app.features.tournaments.access import Organised, Visible
from app.features.tournaments.policy import may_chat
from app.platform.errors import Forbidden
from app.platform.identity.scopes import ENTER_SCOPES
from app.transport.auth import NodeDep, SignedIn
from app.transport.json import Json
from app.transport.params import params
from arena.errors import Refused

router = APIRouter(tags=["Chat"])


async def _chat(request: Request) -> Chat:
    chat: Chat = request.app.state.chat
    return chat


ChatDep = Annotated[Chat, Depends(_chat)]


class Line(BaseModel):
    text: str = Field(max_length=280)


class Muting(BaseModel):
    muted: bool = True


@router.get("/api/tournament/{id}/chat")
async def read_chat(chat: ChatDep, live: Visible) -> Json:
    """The latest lines, oldest first."""
    return await chat.read(live.id) if live.state.settings.has_chat else {"lines": [], "muted": []}


@router.post("/api/tournament/{id}/chat")
async def say(
    chat: ChatDep, caller: SignedIn, live: Visible, line: Annotated[Line, params(Line)]
) -> Json:
    caller.require(*ENTER_SCOPES)
    if not live.state.settings.has_chat:
        raise Refused("This tournament's chat is switched off", code="noChat")
    if not may_chat(caller, live.state):
        who = live.state.settings.chat_for
        raise Forbidden(f"This chat is for the team's {who}", code="chatClosed")
    if caller.user.name in live.state.removed:
        raise Refused("You were removed from this tournament", code="removed")
    if not (words := " ".join(line.text.split())):
        raise Refused("text: there is nothing to say", code="badField")
    await chat.say(live.id, caller.user.name, words)
    return {"ok": True}


@router.post("/api/tournament/{id}/player/{name}/mute")
async def mute(
    name: str,
    node: NodeDep,
    chat: ChatDep,
    live: Organised,
    form: Annotated[Muting, params(Muting)],
) -> Json:
    """Hide someone's lines and refuse new ones; `muted=false` undoes it."""
    await chat.mute(live.id, (await node.accounts.get(name)).name, muted=form.muted)
    return {"ok": True}
