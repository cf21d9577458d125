"""Messages, and who has yet to read each."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Select, delete, insert, select

from app.features.accounts.users import SANCTIONS
from app.features.inbox.schemas import Notice
from app.features.inbox.tables import messages
from app.features.inbox.tables import unread_messages as unread
from app.platform.sql.dialects import upsert
from app.platform.sql.tables import users

WAITS_MS = 30 * 24 * 3_600_000
MOST_SHOWN = 20


def add(connection: Connection, notice: Notice, readers: Sequence[str]) -> bool:
    """False if it was stored before."""
    if connection.scalar(select(messages.c.id).where(messages.c.id == notice.id)):
        return False
    old_ms = notice.at - WAITS_MS
    connection.execute(delete(unread).where(unread.c.at_ms < old_ms))
    connection.execute(
        delete(messages).where(messages.c.tournament_id.is_(None), messages.c.at_ms < old_ms)
    )
    if notice.kind == "missedChallenge":
        # Only each person's latest waits, so that nobody can crowd out what others have to say.
        earlier = select(messages.c.id).filter_by(kind=notice.kind, sender_id=notice.by.lower())
        connection.execute(
            delete(unread).where(unread.c.user_id.in_(readers), unread.c.message_id.in_(earlier))
        )
    row = {
        "id": notice.id,
        "kind": notice.kind,
        "sender_id": notice.by.lower(),
        "tournament_id": notice.tournament,
        "title": notice.title,
        "text": notice.text,
        "at_ms": notice.at,
    }
    upsert(connection, messages, [row])
    if readers:
        rows = [{"user_id": id, "message_id": notice.id, "at_ms": notice.at} for id in readers]
        connection.execute(insert(unread), rows)
    return True


def remove(connection: Connection, id: str, tournament: str) -> bool:
    if found := connection.execute(
        delete(messages).filter_by(id=id, tournament_id=tournament)
    ).rowcount:
        connection.execute(delete(unread).filter_by(message_id=id))
    return bool(found)


def mark_read(connection: Connection, id: str, user_id: str) -> None:
    connection.execute(delete(unread).filter_by(user_id=user_id, message_id=id))


def unread_by(connection: Connection, user_id: str, now_ms: int) -> list[Notice]:
    query = _newest().join(unread, unread.c.message_id == messages.c.id)
    return _load(
        connection, query.where(unread.c.user_id == user_id, unread.c.at_ms >= now_ms - WAITS_MS)
    )


def announced_in(connection: Connection, tournament: str) -> list[Notice]:
    return _load(connection, _newest().where(messages.c.tournament_id == tournament))


def _newest() -> Select[Any]:
    return (
        select(messages, users.c.name)
        .join_from(messages, users, users.c.id == messages.c.sender_id)
        .where(~SANCTIONS["banned"])
        .order_by(messages.c.at_ms.desc())
        .limit(MOST_SHOWN)
    )


def _load(connection: Connection, query: Select[Any]) -> list[Notice]:
    return [
        Notice(
            id=row.id,
            kind=row.kind,
            at=row.at_ms,
            tournament=row.tournament_id,
            title=row.title,
            by=row.name,
            text=row.text,
        )
        for row in connection.execute(query)
    ]
