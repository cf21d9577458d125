"""Copies SQL tables to and from a backup. They are read off the database, so none is forgotten."""

from base64 import b64decode
from collections.abc import Iterable

from alembic.runtime.migration import MigrationContext
from sqlalchemy import Connection, MetaData, Table, func, insert, literal, select, text

from app.main.backup.file import Line, Rows, Write
from app.main.discovery import all_tables
from app.platform.sql import dialects
from app.platform.sql import migrate as schema

_ROWS_A_LINE = 500


def revision(connection: Connection) -> str | None:
    """None for a database that Flambeau has never opened."""
    return MigrationContext.configure(connection).get_current_revision()


def begin_snapshot(connection: Connection) -> None:
    """From here on, the connection sees one moment however much a server writes."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")


def save(connection: Connection, write: Write) -> None:
    for table in _tables(connection):
        # A row that refers to another of its own table, as a bot to its owner, comes after it.
        inner = [key.parent.is_not(None) for key in table.foreign_keys if key.column.table is table]
        columns = [str(column.name) for column in table.c]
        query = select(table).order_by(*inner, *table.primary_key)
        with connection.execute(query.execution_options(yield_per=_ROWS_A_LINE)) as found:
            for rows in found.partitions():
                write(Rows(str(table.name), columns, [list(row) for row in rows]))


def has_rows(connection: Connection) -> bool:
    return any(
        connection.scalar(select(literal(1)).select_from(table).limit(1))
        for table in _tables(connection)
    )


def has_other_users(connection: Connection) -> bool:
    """Whether a server, perhaps on another machine, is connected to this PostgreSQL database."""
    if connection.dialect.name == "sqlite":
        return False
    others = text(
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        " AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
    )
    return bool(connection.scalar(others))


def load(connection: Connection, saved_revision: str, lines: Iterable[Line]) -> None:
    """Replace all tables: as they were when saved, then migrated to this release's."""
    dialects.begin_write(connection)
    schema.is_current(connection)
    for table in reversed(_tables(connection)):
        table.drop(connection)
    connection.exec_driver_sql("DROP TABLE IF EXISTS alembic_version")
    schema.upgrade(connection, saved_revision)
    found = {table.name: table for table in _tables(connection)}
    for line in lines:
        if isinstance(line, Rows):
            _insert(connection, found[line.table], line)
    for table in found.values():
        _advance_sequence(connection, table)
    schema.upgrade(connection)


def _tables(connection: Connection) -> list[Table]:
    """Ours alone, since the database may be shared. A table follows those that it refers to."""
    found, ours = MetaData(), all_tables().tables
    found.reflect(connection, only=lambda name, _: name in ours)
    return found.sorted_tables


def _insert(connection: Connection, table: Table, saved: Rows) -> None:
    binary = {name for name in saved.columns if table.c[name].type.python_type is bytes}
    rows = [
        {
            name: b64decode(value) if value is not None and name in binary else value
            for name, value in zip(saved.columns, row, strict=True)
        }
        for row in saved.rows
    ]
    connection.execute(insert(table), rows)


def _advance_sequence(connection: Connection, table: Table) -> None:
    if connection.dialect.name == "postgresql" and (key := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, key.name)
        connection.execute(select(func.setval(sequence, func.max(key))))
