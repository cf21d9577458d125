from enum import StrEnum
from typing import Annotated

from app.transport.wire import Instant, Wire, doc


class ReportKind(StrEnum):
    ABUSE = "abuse"
    CHEAT = "cheat"
    NAME = "name"
    OTHER = "other"


class Report(Wire, kw_only=True):
    id: str
    at: Instant
    by: Annotated[str, doc("The id of whoever made it")]
    user: Annotated[str, doc("The id of whom it is about")]
    kind: ReportKind
    text: str
    tournament: str | None = None
    game: str | None = None
    said: Annotated[list[str], doc("The user's latest lines in that chat, copied by the server")]
    closed_at: Instant | None = None
    closed_by: str | None = None


class Sanctions(Wire, kw_only=True):
    """What is in force against an account."""

    username: str
    banned: bool
    suspended_until: Instant | None = None
    muted: bool
    muted_until: Annotated[Instant, doc("Absent if the mute has no end")] | None = None
    reason: Annotated[str, doc("Of the last ban or suspension")] = ""


class NameChange(Wire):
    is_done: Annotated[bool, doc("If false, the rest is done in the background")]
