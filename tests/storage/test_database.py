import asyncio
import socket
from unittest import mock

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import exc, text

from app.features.accounts.service import Accounts
from app.features.accounts.users import insert_users
from app.main.discovery import all_tables
from app.platform.errors import Unavailable
from app.platform.identity.user import NewUser
from app.platform.sql.database import Database
from arena.errors import Refused


def scalar(sql):
    return lambda connection: connection.scalar(text(sql))


@pytest.fixture
async def outside(postgres):
    url = postgres.new_database().replace("postgresql:", "postgres:") + "?sslmode=disable"
    database = Database(url, timeout_s=30)
    await database.open()
    yield database
    await database.close()


async def test_the_migrations_make_exactly_the_declared_tables(database):
    assert (
        await database.read(lambda c: compare_metadata(MigrationContext.configure(c), all_tables()))
        == []
    )


async def test_servers_that_start_together_migrate_once(database_url):
    databases = [Database(database_url, timeout_s=30) for _ in range(6)]
    await asyncio.gather(*(database.open() for database in databases))
    assert await databases[0].read(scalar("SELECT count(*) FROM alembic_version")) == 1
    await asyncio.gather(*(database.close() for database in databases))


async def test_a_newer_releases_database_is_refused(database, database_url):
    await database.write(
        lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    )
    with pytest.raises(Refused, match=r"newer release.*9999"):
        await Database(database_url).open()


async def test_a_write_that_fails_halfway_leaves_nothing(database):
    def work(connection):
        insert_users(connection, [NewUser("Ann")], 0)
        raise Refused("no")

    with pytest.raises(Refused, match="no"):
        await database.write(work)
    assert await Accounts(database).find("Ann") is None


async def test_a_faulty_statement_is_not_called_an_outage(database):
    with pytest.raises(exc.DBAPIError):
        await database.read(scalar("SELECT nothing FROM nowhere"))


async def test_sqlite_syncs_its_write_ahead_log_and_keeps_its_file_private(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/new/records.db")
    await database.open()
    assert await database.read(scalar("PRAGMA journal_mode")) == "wal"
    assert await database.read(scalar("PRAGMA synchronous")) == 2
    assert await database.read(scalar("PRAGMA fullfsync")) == 1
    await database.close()
    assert (tmp_path / "new/records.db").stat().st_mode & 0o777 == 0o600


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "notes.db"
    path.write_text("Some notes. " * 100)
    with pytest.raises(Refused, match=r"notes\.db: file is not a database"):
        await Database(f"sqlite:///{path}").open()
    assert path.read_text() == "Some notes. " * 100


@pytest.mark.parametrize("url", ["", "records.db", "mysql://127.0.0.1/x", "sqlite://"])
def test_other_urls_are_refused(url):
    with pytest.raises(Refused, match="must be postgresql"):
        Database(url)


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
async def test_an_absent_server_is_reported_without_the_password(listening):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listening:
            ours.listen()
        url = f"postgresql://club:hunter2@127.0.0.1:{ours.getsockname()[1]}/chess"
        with pytest.raises(Unavailable, match="Cannot open the database") as refusal:
            await Database(url, timeout_s=0.3).open()
    assert "hunter2" not in str(refusal.value)


async def test_a_missing_postgresql_database_is_named(postgres):
    with pytest.raises(Refused, match="does not exist"):
        await Database(postgres.new_database() + "x").open()


async def test_a_stopped_postgresql_is_unavailable_until_it_is_back(outside, postgres):
    postgres.stop()
    try:
        for run in (outside.read, outside.write):
            with pytest.raises(Unavailable):
                await run(scalar("SELECT 1"))
    finally:
        postgres.start()
    assert await outside.write(scalar("SELECT 1")) == 1


async def test_a_frozen_postgresql_fails_the_whole_queue_at_once(outside, postgres):
    with postgres.frozen(), mock.patch.object(outside, "_timeout_s", 2):
        calls = [run(scalar("SELECT 1")) for run in (outside.read, outside.write) * 1000]
        outcomes = await asyncio.gather(*calls, return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {Unavailable}
    assert await outside.read(scalar("SELECT 1")) == 1
