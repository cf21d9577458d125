"""Secrets that stand for a user. Each is long and random, so a plain SHA-256 is enough to store."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from app.features.accounts.card_codes import new_code
from app.features.accounts.tables import blocks
from app.features.accounts.users import USER_COLUMNS, user_from
from app.platform.identity.caller import INSIDE, Caller, Role
from app.platform.identity.scopes import ALL_SCOPES, from_text, to_text
from app.platform.identity.user import User
from app.platform.limits import MAX_TOKENS
from app.platform.sql.dialects import in_batches
from app.platform.sql.tables import credentials, members, team_users, users

DAY_MS = 86_400_000
_ID_LENGTH = 16

_Sets = dict[str, frozenset[str]]


class Kind(StrEnum):
    TOKEN = "token"
    SESSION = "session"
    LINK = "link"
    CARD = "card"


LIFETIME_MS = {Kind.SESSION: 365 * DAY_MS, Kind.LINK: 30 * DAY_MS, Kind.CARD: 365 * DAY_MS}


@dataclass(frozen=True, slots=True)
class Grant:
    """What a secret proves, as of the user's `revision`."""

    caller: Caller
    kind: Kind
    expires_ms: int | None
    revision: int

    @property
    def user(self) -> User:
        return self.caller.user

    @property
    def scopes(self) -> frozenset[str]:
        return self.caller.scopes


@dataclass(frozen=True, slots=True)
class Token:
    """`id` is the start of the token's digest: it names the token and gives nothing away."""

    id: str
    description: str
    scopes: frozenset[str]
    created_ms: int


def token_id(secret: str) -> str:
    return digest(secret)[:_ID_LENGTH]


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(
    connection: Connection,
    kind: Kind,
    user_ids: Sequence[str | None],
    now_ms: int,
    *,
    scopes: frozenset[str] = ALL_SCOPES,
    description: str = "",
    lifetime_ms: int | None = None,
) -> list[str]:
    """A new secret for each user. This is the only time that it is known."""
    prefix = "flp_" if kind is Kind.TOKEN else ""
    made = [new_code() if kind is Kind.CARD else prefix + secrets.token_hex(24) for _ in user_ids]
    shared = {
        "kind": kind.value,
        "scopes": to_text(scopes),
        "description": description,
        "created_ms": now_ms,
        "expires_ms": now_ms + lasts_ms
        if (lasts_ms := lifetime_ms or LIFETIME_MS.get(kind))
        else None,
    }
    rows = [
        shared | {"digest": digest(secret), "user_id": user_id}
        for secret, user_id in zip(made, user_ids, strict=True)
    ]
    if rows:
        connection.execute(insert(credentials), rows)
    return made


def load_grants(connection: Connection, digests: Sequence[str]) -> dict[str, Grant]:
    return _load_grants(connection, credentials.c.digest.in_(digests))


def load_grants_of(connection: Connection, user_ids: Sequence[str]) -> dict[str, Grant]:
    """These users' tokens and sessions, by digest."""
    lasting = _is_kind(Kind.TOKEN) | _is_kind(Kind.SESSION)
    found: dict[str, Grant] = {}
    for batch in in_batches(user_ids):
        found |= _load_grants(connection, credentials.c.user_id.in_(batch) & lasting)
    return found


def _load_grants(connection: Connection, condition: ColumnElement[bool]) -> dict[str, Grant]:
    proof = credentials.c["digest", "kind", "scopes", "expires_ms"]
    query = (
        select(*USER_COLUMNS, users.c.revision, members.c.is_member, *proof)
        .join_from(credentials, users)
        .outerjoin(members, members.c.user_id == users.c.id)
        .where(condition)
    )
    rows = connection.execute(query).all()
    roles = _load_teams(connection, list({row.id for row in rows}))
    blocking, blocked_by = _load_blocks(
        connection, list({row.id for row in rows} | {row.owner or row.id for row in rows})
    )
    grants = {}
    for row in rows:
        caller = Caller(
            user_from(row),
            from_text(row.scopes),
            bool(row.is_member),
            roles[row.id],
            blocking[row.id],
            blocked_by[row.id] | blocked_by[row.owner],
        )
        grants[row.digest] = Grant(caller, Kind(row.kind), row.expires_ms, row.revision)
    return grants


def _load_teams(connection: Connection, user_ids: Sequence[str]) -> dict[str, dict[str, Role]]:
    """A grant holds its user's teams, so that no request waits for SQL to learn of them."""
    roles: dict[str, dict[str, Role]] = defaultdict(dict)
    for batch in in_batches(user_ids):
        theirs = team_users.c.user_id.in_(batch) & team_users.c.role.in_(INSIDE)
        for row in connection.execute(select(team_users).where(theirs)):
            roles[row.user_id][row.team_id] = Role(row.role)
    return roles


def _load_blocks(connection: Connection, user_ids: Sequence[str]) -> tuple[_Sets, _Sets]:
    """By user id: whom they block, and who blocks them."""
    blocking: _Sets = defaultdict(frozenset)
    blocked_by: _Sets = defaultdict(frozenset)
    for batch in in_batches(user_ids):
        theirs = blocks.c.user_id.in_(batch) | blocks.c.blocked_id.in_(batch)
        for row in connection.execute(select(blocks).where(theirs)):
            blocking[row.user_id] |= {row.blocked_id}
            blocked_by[row.blocked_id] |= {row.user_id}
    return blocking, blocked_by


def load_tokens(connection: Connection, user_id: str) -> list[Token]:
    query = (
        select(credentials)
        .where(credentials.c.user_id == user_id, _is_kind(Kind.TOKEN))
        .order_by(credentials.c.created_ms, credentials.c.digest)
    )
    return [
        Token(row.digest[:_ID_LENGTH], row.description, from_text(row.scopes), row.created_ms)
        for row in connection.execute(query)
    ]


def load_card_holders(connection: Connection, now_ms: int) -> frozenset[str]:
    is_valid = _is_kind(Kind.CARD) & (credentials.c.expires_ms > now_ms)
    return frozenset(connection.scalars(select(credentials.c.user_id).where(is_valid)))


def spend_link(connection: Connection, secret: str, now_ms: int) -> tuple[str | None, str] | None:
    """Whose it was and its description, if it was valid. The first admin's is nobody's yet."""
    statement = delete(credentials).where(
        credentials.c.digest == digest(secret),
        _is_kind(Kind.LINK),
        credentials.c.expires_ms > now_ms,
    )
    row = connection.execute(statement.returning(*credentials.c["user_id", "description"])).first()
    return (row.user_id, row.description) if row else None


def withdraw(connection: Connection, user_ids: Sequence[str], *kinds: Kind, keep: str = "") -> None:
    """All their secrets of these kinds, except `keep`."""
    for batch in in_batches(user_ids):
        _delete(
            connection,
            credentials.c.user_id.in_(batch),
            credentials.c.kind.in_([kind.value for kind in kinds]),
            credentials.c.digest != digest(keep),
        )


def withdraw_secret(connection: Connection, secret: str) -> None:
    _delete(connection, credentials.c.digest == digest(secret))


def withdraw_token(connection: Connection, user_id: str, id: str) -> bool:
    """False if the user has no such token."""
    has_id = func.substr(credentials.c.digest, 1, _ID_LENGTH) == id
    is_theirs = credentials.c.user_id == user_id
    return id.isalnum() and _delete(connection, is_theirs, _is_kind(Kind.TOKEN), has_id) > 0


def make_room_for_app(connection: Connection, user_id: str) -> None:
    """Each sign-in to an app makes a token, so the oldest of those give way."""
    of_apps = select(credentials.c.digest).where(
        credentials.c.user_id == user_id,
        _is_kind(Kind.TOKEN),
        credentials.c.expires_ms.is_not(None),
    )
    oldest = of_apps.order_by(credentials.c.created_ms.desc()).offset(MAX_TOKENS // 2 - 1)
    _delete(connection, credentials.c.digest.in_(connection.scalars(oldest).all()))


def withdraw_expired(connection: Connection, user_id: str, now_ms: int) -> None:
    _delete(connection, credentials.c.user_id == user_id, credentials.c.expires_ms <= now_ms)


def _delete(connection: Connection, *conditions: ColumnElement[bool]) -> int:
    return connection.execute(delete(credentials).where(*conditions)).rowcount


def _is_kind(kind: Kind) -> ColumnElement[bool]:
    return credentials.c.kind == kind.value
