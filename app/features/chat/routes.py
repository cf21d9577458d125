"""A tournament's chat, and a game's."""

from typing import Annotated

from pydantic import BaseModel, Field

from app.features.chat.game_chat import GameChat
from app.features.chat.schemas import LONGEST_LINE, ChatHistory
from app.features.chat.service import Chat
from app.transport.auth import SignedIn, Visitor
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Use, router_for
from app.transport.wire import OK, Ok

router = router_for("Chat")


class Saying(BaseModel):
    text: str = Field(max_length=LONGEST_LINE)


class Muting(BaseModel):
    muted: bool = True


@router.get("/api/tournament/{id}/chat")
async def read_chat(id: str, chat: Use[Chat], caller: Visitor) -> ChatHistory:
    """The latest lines. There are none while the chat is switched off."""
    return await chat.read(caller, id)


@router.post("/api/tournament/{id}/chat")
async def say(
    id: str, chat: Use[Chat], caller: SignedIn, form: Annotated[Saying, params(Saying)], once: Once
) -> Ok:
    """Say a line to all who watch. `chatFor` may keep the chat to a team's members or leaders."""
    await chat.say(caller, id, form.text, once)
    return OK


@router.post("/api/tournament/{id}/player/{name}/mute")
async def mute(
    id: str, name: str, chat: Use[Chat], caller: SignedIn, form: Annotated[Muting, params(Muting)]
) -> Ok:
    """For the organiser: hide someone's lines and refuse new ones. `muted=false` undoes it."""
    await chat.mute(caller, id, name, muted=form.muted)
    return OK


@router.post("/api/game/{id}/chat")
async def say_at_the_board(
    id: str,
    chat: Use[GameChat],
    caller: SignedIn,
    form: Annotated[Saying, params(Saying)],
    once: Once,
) -> Ok:
    """Say a line to your opponent. Where the Board API's route drops a line, this says why."""
    await chat.say(caller, id, "player", form.text, once)
    return OK
