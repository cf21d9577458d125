from typing import Annotated, Literal

from app.transport.frames import Frame
from app.transport.wire import Instant, Wire, doc

Kind = Literal["startsSoon", "started", "invitation", "announcement", "missedChallenge"]


class Notice(Wire, kw_only=True):
    id: str
    kind: Kind
    at: Annotated[Instant, doc("When it was sent, or else when the tournament starts")]
    tournament: str | None = None
    title: Annotated[str, doc("The tournament's name")] = ""
    by: Annotated[str, doc("Who invites, announces or challenged")] = ""
    text: str = ""
    bot: Annotated[str, doc("The one of yours that is invited, if it is not you")] = ""


class NoticeList(Wire):
    notices: list[Notice]


class NoticesFrame(Frame, tag="notices"):
    """All that waits for you. The answer to `notices`, and again whenever it changes."""

    notices: list[Notice]
