"""An account as a value."""

import re
from dataclasses import dataclass

from app.platform.excerpt import excerpt
from arena.errors import Refused
from arena.rating import CEILING, FLOOR

MAX_DISPLAY_NAME = 100
_NAME = re.compile(r"[A-Za-z0-9_-]{2,30}")


@dataclass(frozen=True, slots=True)
class User:
    """`id` is the name in lower case. `owner` is the id of the person who runs this bot."""

    id: str
    name: str
    bot: bool = False
    admin: bool = False
    display_name: str | None = None
    owner: str | None = None
    created_ms: int = 0
    #: An admin trusts this account to enter people, and to give results that move ratings.
    arbiter: bool = False
    moderator: bool = False
    banned: bool = False
    #: All that is left is an anonymous name, for the games of others.
    deleted: bool = False
    muted_until_ms: int = 0
    suspended_until_ms: int = 0
    #: Why they were last banned or suspended, which they are told when they try to sign in.
    sanction_reason: str = ""

    @property
    def is_staff(self) -> bool:
        return self.admin or self.moderator or self.arbiter

    def is_barred(self, now_ms: int) -> bool:
        return self.banned or self.deleted or now_ms < self.suspended_until_ms

    @property
    def is_house(self) -> bool:
        """A house bot owns itself, which no other account can."""
        return self.bot and self.owner == self.id


@dataclass(frozen=True, slots=True)
class NewUser:
    """An account to be made. `rating` starts every speed."""

    name: str
    bot: bool = False
    admin: bool = False
    rating: int | None = None
    owner: str | None = None
    display_name: str | None = None
    arbiter: bool = False

    def __post_init__(self) -> None:
        if not is_username(self.name):
            raise Refused(
                "'{name}' is not a username: use 2 to 30 of a-z, A-Z, 0-9, _ and -",
                code="usernameInvalid",
                name=excerpt(self.name, 40),
            )
        if self.rating is not None and not FLOOR <= self.rating <= CEILING:
            raise Refused(
                "A rating is between {lowest} and {highest}, not {rating}",
                code="ratingInvalid",
                lowest=FLOOR,
                highest=CEILING,
                rating=self.rating,
            )
        shown = self.display_name or ""
        if len(shown) > MAX_DISPLAY_NAME or re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", shown):
            raise Refused(
                "A full name is one line of at most {limit} characters",
                code="fullNameInvalid",
                limit=MAX_DISPLAY_NAME,
            )


def is_username(text: str) -> bool:
    return _NAME.fullmatch(text) is not None
