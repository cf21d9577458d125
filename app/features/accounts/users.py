"""The table of users. Other features call these inside transactions of their own."""

import hashlib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, insert, select, update

from app.features.accounts.tables import retired_names
from app.platform.errors import NotFound
from app.platform.excerpt import excerpt
from app.platform.identity.user import NewUser, User, is_username
from app.platform.sql.dialects import Lock, hold, in_batches
from app.platform.sql.tables import users
from arena.errors import Refused

_FIELDS = [field.name for field in fields(User)]
_owners = users.alias("owners")


def _heavier(name: str) -> ColumnElement[Any]:
    own, owners = users.c[name], _owners.c[name]
    inherited = select(owners).where(_owners.c.id == users.c.owner, owners > own)
    return func.coalesce(inherited.correlate(users).scalar_subquery(), own).label(name)


#: A row holds the account's own sanctions. A bot is also under those of its owner.
SANCTIONS = {name: _heavier(name) for name in ("banned", "muted_until_ms", "suspended_until_ms")}
USER_COLUMNS = [SANCTIONS.get(name, users.c[name]) for name in _FIELDS]


def is_barred(now_ms: int) -> ColumnElement[bool]:
    """As `User.is_barred`."""
    return SANCTIONS["banned"] | users.c.deleted | (SANCTIONS["suspended_until_ms"] > now_ms)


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
        raise Refused(
            "Username given twice: {names}", code="usernameTaken.twice", names=_some(repeated)
        )
    hold(connection, Lock.ACCOUNTS)
    taken = [user.name for user in load_users(connection, list(times_given))]
    if taken := taken + list(load_heirs(connection, [user.name for user in new])):
        raise Refused("Username already taken: {names}", code="usernameTaken", names=_some(taken))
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
        {name: getattr(user, name) for name in _FIELDS}
        | {"start_rating": asked.rating, "password_hash": password_hash, "revision": 0}
        for user, asked in zip(made, new, strict=True)
    ]
    if rows:
        connection.execute(insert(users), rows)
    return made


def name_digest(name: str) -> str:
    return hashlib.sha256(name.lower().encode()).hexdigest()


def load_heirs(connection: Connection, names: Sequence[str]) -> dict[str, str]:
    """Those of `names` that an account has given up, each with that account's id."""
    by_digest = {name_digest(name): name for name in names}
    return {
        by_digest[row.digest]: row.heir_id
        for batch in in_batches(list(by_digest))
        for row in connection.execute(
            select(retired_names).where(retired_names.c.digest.in_(batch))
        )
    }


def load_retired(connection: Connection, after: int = 0) -> dict[str, int]:
    """The digests of the names given up since that revision, each with its own."""
    query = select(retired_names).where(retired_names.c.revision > after)
    return {row.digest: row.revision for row in connection.execute(query)}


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


def load_starting_with(connection: Connection, prefix: str, limit: int) -> list[User]:
    starts = users.c.id.startswith(prefix.lower(), autoescape=True)
    return _where(connection, starts & ~users.c.deleted & ~SANCTIONS["banned"], limit)


def load_silenced(connection: Connection, names: Collection[str], now_ms: int) -> set[str]:
    is_out = (SANCTIONS["muted_until_ms"] > now_ms) | is_barred(now_ms)
    among = users.c.id.in_([name.lower() for name in names])
    return set(connection.scalars(select(users.c.id).where(among, is_out)))


def load_bots(connection: Connection, owner_id: str) -> list[User]:
    return _where(connection, users.c.owner == owner_id, None)


class Taken(set[str]):
    """Ids that a new account cannot have. One that was given up is known only by its digest."""

    def __contains__(self, id: object) -> bool:
        return super().__contains__(id) or super().__contains__(name_digest(str(id)))


def load_taken(connection: Connection, *also: str) -> Taken:
    return Taken([*connection.scalars(select(users.c.id)), *load_retired(connection), *also])


def load_revisions(connection: Connection, after: int) -> dict[str, int]:
    """By user id."""
    query = select(users.c.id, users.c.revision).where(users.c.revision > after)
    return {row.id: row.revision for row in connection.execute(query)}


def load_with_password(connection: Connection, name: str) -> tuple[User, str] | None:
    """A user who has a password, and its hash."""
    if not is_username(name):
        return None
    query = select(*USER_COLUMNS, users.c.password_hash).where(users.c.id == name.lower())
    row = connection.execute(query).first()
    return (user_from(row), row.password_hash) if row and row.password_hash else None


def has_an_admin_signed_in(connection: Connection) -> bool:
    query = select(users.c.id).where(users.c.admin, users.c.signed_in_ms.is_not(None)).limit(1)
    return connection.scalar(query) is not None


def update_user(connection: Connection, user_id: str, **columns: object) -> None:
    connection.execute(update(users).where(users.c.id == user_id).values(columns))


def no_such_user(name: str) -> NotFound:
    return NotFound("There is no user named '{name}'", code="noSuchUser", name=excerpt(name, 40))


def _where(connection: Connection, condition: ColumnElement[bool], limit: int | None) -> list[User]:
    query = select(*USER_COLUMNS).where(condition).order_by(users.c.id).limit(limit)
    return [user_from(row) for row in connection.execute(query)]


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (f" (+{len(names) - 5})" if len(names) > 5 else "")
