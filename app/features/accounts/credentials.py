"""Secrets that stand for a user. Each is long and random, so a plain SHA-256 is enough to store."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from app.features.accounts.card_codes import new_code
from app.features.teams.store import load_roles
from app.platform.identity.caller import INSIDE, Caller
from app.platform.identity.scopes import ALL_SCOPES, from_text, to_text
from app.platform.identity.user import USER_COLUMNS, User, user_from
from app.platform.sql.dialects import in_batches
from app.platform.sql.tables import credentials, members, users

DAY_MS = 86_400_000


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
) -> list[str]:
    """A new secret for each user. This is the only time that it is known."""
    prefix = "flp_" if kind is Kind.TOKEN else ""
    made = [new_code() if kind is Kind.CARD else prefix + secrets.token_hex(24) for _ in user_ids]
    shared = {
        "kind": kind.value,
        "scopes": to_text(scopes),
        "description": description,
        "created_ms": now_ms,
        "expires_ms": now_ms + LIFETIME_MS[kind] if kind in LIFETIME_MS else None,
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
    lasting = is_kind(Kind.TOKEN) | is_kind(Kind.SESSION)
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
    roles = load_roles(connection, list({row.id for row in rows})) if rows else {}
    grants = {}
    for row in rows:
        teams = {team: role for team, role in roles.get(row.id, {}).items() if role in INSIDE}
        caller = Caller(user_from(row), from_text(row.scopes), bool(row.is_member), teams)
        grants[row.digest] = Grant(caller, Kind(row.kind), row.expires_ms, row.revision)
    return grants


def withdraw(connection: Connection, user_id: str, *conditions: ColumnElement[bool]) -> int:
    """Delete those of a user's credentials that meet `conditions`, and say how many."""
    statement = delete(credentials).where(credentials.c.user_id == user_id, *conditions)
    return connection.execute(statement).rowcount


def is_kind(kind: Kind) -> ColumnElement[bool]:
    return credentials.c.kind == kind.value
