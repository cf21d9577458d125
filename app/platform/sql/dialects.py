"""All that differs between SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy import URL, Connection, Insert, Table, event, exc, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from app.platform.sql import postgres
from arena.errors import Refused

T = TypeVar("T")

# Connection lost, transaction rolled back, read-only standby, no resources, shut down, I/O error.
_OUTAGE_STATES = ("08", "25P03", "25006", "40", "53", "57", "58")
_SQLITE_OUTAGES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_CANTOPEN,
)
_KEYS_A_STATEMENT = 5_000


class Lock(IntEnum):
    """PostgreSQL advisory locks. Servers of two releases may meet, so the numbers never change."""

    SCHEMA = 0xF1A3B0_01
    ARCHIVE = 0xF1A3B0_02
    ACCOUNTS = 0xF1A3B0_03
    TEAMS = 0xF1A3B0_04
    SERIES = 0xF1A3B0_14


def parse_url(text: str) -> URL:
    """PostgreSQL's has all its parts in its query, under libpq's names."""
    if (keywords := postgres.read_url(text)) is not None:
        return URL.create("postgresql", query=keywords)
    with suppress(exc.ArgumentError, ValueError):
        url = make_url(text)
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
            return url.set(drivername="sqlite")
    raise Refused("The database URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE")


def describe(url: URL) -> str:
    """For messages: it has no password."""
    return postgres.describe(url.query) if url.drivername == "postgresql" else str(url)


def create_engine(url: URL, *, timeout_s: float) -> AsyncEngine:
    if url.drivername == "postgresql":
        engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=postgres.Connector(url.query, timeout_s).connect,
            isolation_level="READ COMMITTED",
            pool_size=8,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        event.listen(engine.sync_engine, "handle_error", _leave_a_standby)
        return engine
    engine = create_async_engine(
        url.set(drivername="sqlite+aiosqlite"),
        connect_args={"timeout": timeout_s, "isolation_level": None},
        pool_size=8,
        hide_parameters=True,
    )
    event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def _leave_a_standby(context: ExceptionContext) -> None:
    """After a failover the old primary may stay up, read-only, while the address moves on."""
    if getattr(context.original_exception, "sqlstate", None) == "25006":
        context.is_disconnect = True


def require_unicode(connection: Connection) -> None:
    """A database in another encoding would fail at the first name that it cannot spell."""
    if connection.dialect.name == "postgresql":
        encoding = connection.scalar(select(func.current_setting("server_encoding")))
        # SQL_ASCII converts nothing, so it gives back the UTF-8 that it was given.
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise Refused(
                f"The database's encoding is {encoding}, and names need UTF8. Make one with "
                "`createdb --encoding UTF8 --template template0 NAME`; `flambeau backup` and "
                "`flambeau restore` move any data to it"
            )


def create_file(url: URL) -> None:
    """Make a missing SQLite file, readable by its owner alone: it holds password hashes."""
    if url.drivername == "sqlite" and not (path := Path(url.database or "")).exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)


def require_file(url: URL) -> None:
    """For a command that has no use for an empty database."""
    if url.drivername == "sqlite" and not Path(url.database or "").is_file():
        raise Refused(
            f"There is no database at {url.database}. "
            "Give the server's --data-dir, or its --database-url"
        )


def _configure_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    # On macOS a plain fsync stops at the drive's cache.
    for pragma in (
        "fullfsync = ON",
        "journal_mode = WAL",
        "synchronous = FULL",
        "foreign_keys = ON",
    ):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def begin_write(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        # A transaction that began by reading cannot wait for the write lock; it just fails.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # A frozen server must not keep its locks from the others.
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '15s'")


def vacuum(connection: Connection) -> bool:
    """Write SQLite's file anew, and empty its journal. False if someone was in the way."""
    try:
        connection.exec_driver_sql("VACUUM")
    except exc.OperationalError as error:
        if is_busy(error):
            return False
        raise
    return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()


def hold(connection: Connection, lock: Lock) -> None:
    """Hold `lock` until this write ends. SQLite has one writer at a time anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(lock.value)))


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
    connection.execute(_upsert(connection.dialect.name, table), rows)


@cache
def _upsert(dialect: str, table: Table) -> Insert:
    statement = (sqlite if dialect == "sqlite" else postgresql).insert(table)
    changes = {c.name: statement.excluded[c.name] for c in table.c if not c.primary_key}
    upserting: Insert = statement.on_conflict_do_update(
        index_elements=table.primary_key, set_=changes
    )
    return upserting


def in_batches(keys: Sequence[T]) -> Iterator[Sequence[T]]:
    """Both databases limit the parameters of a statement, and so the length of an `IN`."""
    for start in range(0, len(keys), _KEYS_A_STATEMENT):
        yield keys[start : start + _KEYS_A_STATEMENT]


def is_outage(error: BaseException) -> bool:
    """Whether the database is to blame, rather than the statement."""
    if isinstance(error, exc.DBAPIError):
        if error.connection_invalidated:
            return True
        if code := getattr(error.orig, "sqlite_errorcode", None):
            return code & 0xFF in _SQLITE_OUTAGES
        return str(getattr(error.orig, "sqlstate", "")).startswith(_OUTAGE_STATES)
    return isinstance(
        error, OSError | exc.TimeoutError | asyncpg.PostgresError | asyncpg.InterfaceError
    )


def is_busy(error: BaseException) -> bool:
    return getattr(getattr(error, "orig", None), "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY
