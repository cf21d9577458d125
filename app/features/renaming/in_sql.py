"""Replaces a name in the database. Every step can be done again."""

import asyncio
import logging
import zlib
from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, Table, and_, delete, exc, false, insert, or_, select, update

from app.engine.archive.archive import revision_of
from app.engine.archive.summaries import LogSummary
from app.engine.log import codec
from app.features.accounts.tables import retired_names
from app.features.accounts.users import name_digest, revise
from app.features.history.summary import summary_steps
from app.features.renaming.events import repacked
from app.features.renaming.holdings import (
    LISTS_OF_USERS,
    SPELLED,
    columns,
    holding_of,
    user_columns,
)
from app.features.renaming.renaming import Renaming
from app.features.renaming.tables import renamings
from app.platform.errors import Unavailable
from app.platform.sql.database import Database
from app.platform.sql.dialects import Lock, hold, upsert
from app.platform.sql.tables import archived_logs, entries, games, metadata, users
from app.transport.steps import at_once
from app.transport.wire import text

logger = logging.getLogger(__name__)

_GAMES_A_WRITE = 200
_LOGS_A_READ = 50
#: An audit line keeps the name that a moderator took away, so that it can be given back.
_KEPT_KEY = "was"


async def rename_in_sql(database: Database, renaming: Renaming) -> None:
    for seat in ("white_id", "black_id"):
        while await _rename_some_games(database, renaming, seat):
            pass
    await database.write(partial(_rename_rows, renaming))
    after = ""
    while rows := await database.read(partial(_next_logs, after)):
        for row, log, summary in await asyncio.to_thread(_rewrite_logs, rows, renaming):
            await _store_log(database, row, log, summary)
        after = rows[-1].id


async def rename_in_texts(database: Database, renaming: Renaming, live: Sequence[str]) -> None:
    """This comes first, while rows still say whom they are about. They are in the `live` events."""
    for table in metadata.sorted_tables:
        await database.write(partial(_scrub, table, renaming, live))


def drop_rows(connection: Connection, user_id: str) -> None:
    """All that goes with an account."""
    for table in metadata.sorted_tables:
        if theirs := [column == user_id for column in columns(table, holding_of(table).goes)]:
            connection.execute(delete(table).where(or_(*theirs)))


async def _rename_some_games(database: Database, renaming: Renaming, seat: str) -> bool:
    query = select(games.c.id, games.c.log).where(games.c[seat] == renaming.old.lower())
    rows = await database.read(lambda c: c.execute(query.limit(_GAMES_A_WRITE)).all())

    def repack() -> dict[str, bytes]:
        logs = {row.id: zlib.decompress(row.log) for row in rows}
        return {id: zlib.compress(repacked(log, renaming) or log) for id, log in logs.items()}

    def store(connection: Connection) -> None:
        hold(connection, Lock.ARCHIVE)
        for id, log in logs.items():
            changes = {"log": log, seat: renaming.new.lower()}
            connection.execute(update(games).where(games.c.id == id).values(changes))

    if logs := await asyncio.to_thread(repack):
        await database.write(store)
    return bool(logs)


def _rename_rows(renaming: Renaming, connection: Connection) -> None:
    """Rows refer to a user's id, so the account is copied, they are moved, and the old one goes."""
    hold(connection, Lock.ACCOUNTS)
    hold(connection, Lock.ARCHIVE)
    old, new = renaming.old.lower(), renaming.new.lower()
    if row := connection.execute(select(users).where(users.c.id == old)).mappings().first():
        connection.execute(insert(users).values({**row, "id": new, "name": renaming.new}))
    if renaming.is_deletion:
        drop_rows(connection, old)
    for table in metadata.sorted_tables:
        for column in user_columns(table) if table not in (users, games, renamings) else ():
            was, now = (renaming.old, renaming.new) if column.name in SPELLED else (old, new)
            try:
                with connection.begin_nested():
                    connection.execute(update(table).where(column == was).values({column: now}))
            except exc.IntegrityError:
                # A game that ended just now has already made this row under the new name.
                connection.execute(delete(table).where(column == was))
    bots = connection.scalars(
        update(users).filter_by(owner=old).values(owner=new).returning(users.c.id)
    ).all()
    revision = revise(connection, new, *bots)
    connection.execute(delete(users).where(users.c.id == old))
    connection.execute(delete(retired_names).where(retired_names.c.digest == name_digest(new)))
    retired = {"digest": name_digest(old), "heir_id": new, "revision": revision}
    upsert(connection, retired_names, [retired | {"is_purged": not renaming.is_deletion}])


def _scrub(table: Table, renaming: Renaming, live: Sequence[str], connection: Connection) -> None:
    holding, old = holding_of(table), renaming.old.lower()
    played = select(entries.c.tournament_id).where(entries.c.user_id == old)
    is_about = or_(
        false(),
        *(column == old for column in user_columns(table)),
        *(event.in_(played) | event.in_(live) for event in columns(table, holding.event)),
    )
    for column in columns(table, f"{holding.prose} {holding.json}"):
        query = select(*table.primary_key, column.label("words"), is_about.label("is_about"))
        # Databases differ on the case of accented letters, so the search is made here.
        for row in connection.execute(query.where(column != "", column != "{}")).all():
            if not renaming.may_be_in(row.words):
                continue
            if column.name in holding.json.split():
                new = text(_in_json(msgspec.json.decode(row.words), renaming, row.is_about))
            else:
                new = renaming.prose(row.words, is_about_them=row.is_about)
            is_row = and_(
                *(key == value for key, value in zip(table.primary_key, row, strict=False))
            )
            connection.execute(update(table).where(is_row).values({column: new}))


def _in_json(value: Any, renaming: Renaming, is_about: bool) -> Any:
    if isinstance(value, dict):
        return {
            key: item
            if key == _KEPT_KEY
            else _in_json(item, renaming, is_about or key in LISTS_OF_USERS)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_in_json(item, renaming, is_about) for item in value]
    return renaming.prose(value, is_about_them=is_about) if isinstance(value, str) else value


def _next_logs(after: str, connection: Connection) -> Sequence[Row[Any]]:
    """No index knows everyone who was invited, left before the start or gave a ruling."""
    query = select(archived_logs).where(archived_logs.c.id > after).order_by(archived_logs.c.id)
    return connection.execute(query.limit(_LOGS_A_READ)).all()


def _rewrite_logs(
    rows: Sequence[Row[Any]], renaming: Renaming
) -> list[tuple[Row[Any], bytes, LogSummary | None]]:
    changed = []
    for row in rows:
        try:
            if log := repacked(zlib.decompress(row.log), renaming):
                first, *rest = codec.unpack(log)
                host = codec.open_host(first)
                for entry in rest:
                    host.apply(codec.decode(entry))
                changed.append((row, zlib.compress(log), at_once(summary_steps(host))))
        except Exception:
            # One damaged log must not keep everybody from being deleted.
            logger.exception("The log of %s cannot be read, and keeps any name that it has", row.id)
    return changed


async def _store_log(
    database: Database, row: Row[Any], log: bytes, summary: LogSummary | None
) -> None:
    """The log comes last: for as long as it has the old name, all this is done again."""

    def store(connection: Connection) -> None:
        stored = {"id": row.id, "revision": row.revision + 1, "log": log}
        upsert(connection, archived_logs, [stored])

    def if_current(write: Any, connection: Connection) -> None:
        hold(connection, Lock.ARCHIVE)
        if revision_of(connection, row.id) != row.revision:
            raise Unavailable
        write(connection)

    for write in [*(write for _, write in (summary.writes() if summary else ())), store]:
        await database.write(partial(if_current, write))
