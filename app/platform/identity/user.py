"""An account as a value, and as a row."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import Connection, Row, func, insert, select, update

from app.platform.sql.dialects import Lock, hold, in_batches
from app.platform.sql.tables import users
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
                f"{self.name[:40]!r} is not a username: use 2 to 30 of a-z, A-Z, 0-9, _ and -",
                code="usernameInvalid",
            )
        if self.rating is not None and not FLOOR <= self.rating <= CEILING:
            raise Refused(f"A rating is between {FLOOR} and {CEILING}, not {self.rating}")
        shown = self.display_name or ""
        if len(shown) > MAX_DISPLAY_NAME or re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", shown):
            raise Refused(f"A full name is one line of at most {MAX_DISPLAY_NAME} characters")


USER_COLUMNS = [users.c[field.name] for field in fields(User)]


def is_username(text: str) -> bool:
    return _NAME.fullmatch(text) is not None


def user_from(row: Row[*tuple[Any, ...]]) -> User:
    """From a row that starts with `USER_COLUMNS`."""
    return User(*row[: len(USER_COLUMNS)])


def load_users(connection: Connection, names: Sequence[str]) -> list[User]:
    """Those of `names` who exist, once each and in the order given."""
    ids = list(dict.fromkeys(name.lower() for name in names if is_username(name)))
    found = {
        row.id: user_from(row)
        for batch in in_batches(ids)
        for row in connection.execute(select(*USER_COLUMNS).where(users.c.id.in_(batch)))
    }
    return [found[user_id] for user_id in ids if user_id in found]


def insert_users(
    connection: Connection, new: Sequence[NewUser], now_ms: int, password_hash: str | None = None
) -> list[User]:
    times_given = Counter(user.name.lower() for user in new)
    if repeated := [name for name, times in times_given.items() if times > 1]:
        raise Refused(f"Username given twice: {_some(repeated)}", code="usernameTaken")
    hold(connection, Lock.ACCOUNTS)
    if taken := [user.name for user in load_users(connection, list(times_given))]:
        raise Refused(f"Username already taken: {_some(taken)}", code="usernameTaken")
    made = [
        User(
            u.name.lower(),
            u.name,
            u.bot,
            u.admin,
            u.display_name,
            u.owner and u.owner.lower(),
            now_ms,
            u.arbiter,
        )
        for u in new
    ]
    rows = [
        {column.name: getattr(user, column.name) for column in USER_COLUMNS}
        | {"start_rating": asked.rating, "password_hash": password_hash, "revision": 0}
        for user, asked in zip(made, new, strict=True)
    ]
    if rows:
        connection.execute(insert(users), rows)
    return made


def revise(connection: Connection, *user_ids: str) -> int:
    """Tell every server to forget what it remembers of these users.

    Revisions are drawn under a lock, so they commit in order and a reader misses none.
    """
    hold(connection, Lock.ACCOUNTS)
    revision: int = (
        connection.execute(select(func.coalesce(func.max(users.c.revision), 0))).scalar_one() + 1
    )
    for batch in in_batches(user_ids):
        connection.execute(update(users).where(users.c.id.in_(batch)).values(revision=revision))
    return revision


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
