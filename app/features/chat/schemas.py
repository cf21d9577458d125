from typing import Annotated, Literal

from app.transport.frames import Frame
from app.transport.wire import Instant, Wire, doc

Room = Literal["player", "spectator"]

LONGEST_LINE = 280


class ChatMessage(Wire):
    id: str
    name: str
    text: str
    at: Instant


class ChatHistory(Wire):
    lines: Annotated[list[ChatMessage], doc("Oldest first, without those of the muted")]
    muted: list[str]


class ChatFrame(ChatMessage, Frame, tag="chat"):
    """To a tournament's watchers, for each line of its chat."""

    tournament: str


class MuteFrame(Frame, tag="mute"):
    """To a tournament's watchers, when someone's lines are hidden or shown again."""

    tournament: str
    name: str
    muted: bool
    by_moderator: Annotated[bool, doc("Across the site, and not in this chat's `muted`")] = False


class GameChatMessage(Wire):
    user: str
    text: str


class ChatLineFrame(Frame, tag="chatLine"):
    """To both players, for each line of their game's chat."""

    game: str
    room: Room
    username: str
    text: str
