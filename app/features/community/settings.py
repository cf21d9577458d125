"""What an admin chooses. These fields are stored: add to them with defaults, never rename."""

from dataclasses import dataclass
from enum import StrEnum


class SignUp(StrEnum):
    """Who may make an account: anyone, those with an invitation link, or nobody."""

    OPEN = "open"
    INVITE = "invite"
    CLOSED = "closed"


class Circle(StrEnum):
    """`members` are those of the roster. `staff` are admins, moderators and trusted arbiters."""

    EVERYONE = "everyone"
    MEMBERS = "members"
    STAFF = "staff"


@dataclass(frozen=True, slots=True)
class SiteSettings:
    name: str = "Flambeau"
    welcome: str = ""
    rules: str = ""
    sign_up: SignUp = SignUp.OPEN
    members_only: bool = False
    create_events: Circle = Circle.EVERYONE
    create_teams: Circle = Circle.EVERYONE
    chat: bool = True
    challenges: bool = True
    banned_words: tuple[str, ...] = ()
    #: The start of the logo's digest, if there is one.
    logo: str = ""
    is_set_up: bool = False
