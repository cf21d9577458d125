"""Backing up and restoring a whole site."""

import asyncio
import time
from dataclasses import dataclass
from pathlib import Path

from app.main.backup import file, live, records
from app.main.backup.file import Header, Key, Logs
from app.main.backup.stores import Stores, connect, redis_to_read, redis_to_replace
from app.platform.disk import naming_a_full_disk
from app.platform.settings import Settings
from app.platform.sql import dialects
from app.platform.sql import migrate as schema
from arena.errors import Refused


@dataclass(frozen=True, slots=True)
class Restored:
    made_ms: int
    #: A backup of what was there before, if anything was.
    replaced: Path | None


def back_up(settings: Settings, path: Path) -> int:
    """Gives the number of live events saved. Only an earlier backup is ever overwritten."""
    dialects.require_file(dialects.parse_url(settings.sql_url))
    if path.exists() and (not path.is_file() or path.stat().st_size):
        try:
            file.read_header(path)
        except Refused:
            raise Refused(f"{path} exists and is not a backup; choose another name") from None

    async def run(redis_url: str) -> int:
        async with connect(settings.sql_url, redis_url) as stores:
            return await _save(stores, path)

    with naming_a_full_disk(settings.data_dir), redis_to_read(settings) as redis_url:
        return asyncio.run(run(redis_url))


def restore(settings: Settings, path: Path, *, replace: bool) -> Restored:
    header = _check(path)

    async def run(redis_url: str) -> Path | None:
        async with connect(settings.sql_url, redis_url) as stores:
            await stores.sql.run_sync(dialects.require_unicode)
            replaced = await _make_room(stores, settings, replace=replace)
            await _load(stores, header, path)
            return replaced

    with naming_a_full_disk(settings.data_dir), redis_to_replace(settings) as redis_url:
        return Restored(header.made_ms, asyncio.run(run(redis_url)))


async def _save(stores: Stores, path: Path) -> int:
    """SQL first: a game that ends meanwhile is then still in Redis, and is archived again."""
    listed = await live.tournament_ids(stores.redis)
    await stores.sql.run_sync(records.begin_snapshot)
    await stores.sql.run_sync(schema.is_current)
    if (revision := await stores.sql.run_sync(records.revision)) is None:
        raise Refused("This database holds nothing of Flambeau's")
    with file.writing(path) as write:
        write(Header(file.VERSION, revision, time.time_ns() // 1_000_000))
        await stores.sql.run_sync(records.save, write)
        await stores.sql.rollback()
        return await live.save(stores.redis, listed, write)


def _check(path: Path) -> Header:
    """Read it all before anything is touched."""
    header = file.read_header(path)
    if not schema.is_known(header.schema):
        raise Refused(f"{path} was made by a newer Flambeau; upgrade to restore it")
    for line in file.read_lines(path):
        if isinstance(line, Logs):
            try:
                live.fold(line.log)
            except Exception:
                # Damage is the likelier cause, and shows at the end of the file.
                sum(1 for _ in file.read_lines(path))
                raise
    return header


async def _make_room(stores: Stores, settings: Settings, *, replace: bool) -> Path | None:
    if await live.is_served(stores.redis):
        raise Refused("A Flambeau server is using this Redis. Stop every server, then restore")
    if await stores.sql.run_sync(records.has_other_users):
        raise Refused("Something is connected to this database. Stop every server, then restore")
    has_rows = await stores.sql.run_sync(records.has_rows)
    await stores.sql.rollback()
    if not has_rows and not await live.tournament_ids(stores.redis):
        return None
    if not replace:
        raise Refused(
            "There are accounts or events here already. Restore to an empty --data-dir, or add "
            "--replace, which first saves them to a backup in the data folder"
        )
    if not has_rows:
        await stores.sql.run_sync(schema.upgrade)
        await stores.sql.commit()
    replaced = settings.data_dir / f"replaced-{time.time_ns() // 1_000_000}.backup"
    await _save(stores, replaced)
    return replaced


async def _load(stores: Stores, header: Header, path: Path) -> None:
    await stores.sql.run_sync(records.load, header.schema, file.read_lines(path))
    await stores.sql.commit()
    await live.clear(stores.redis)
    for line in file.read_lines(path):
        if isinstance(line, Key):
            await live.load_key(stores.redis, line)
        elif isinstance(line, Logs):
            await live.load_logs(stores.redis, line)
