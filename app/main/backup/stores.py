"""Reaches a site's two stores from outside a server, and without migrating anything."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection

from app.main.processes.embedded_redis import embedded_redis
from app.main.processes.folder import FolderInUse, hold_folder
from app.main.processes.redis_files import RedisFiles
from app.platform.errors import Unavailable
from app.platform.redis.store import Store
from app.platform.settings import Settings
from app.platform.sql import dialects
from arena.errors import Refused

_TIMEOUT_S = 30


@dataclass(frozen=True, slots=True)
class Stores:
    sql: AsyncConnection
    redis: Store


@contextmanager
def redis_to_read(settings: Settings) -> Iterator[str]:
    """The outside Redis, the running server's own, or else one started on the data folder."""
    files = RedisFiles(settings.data_dir)
    if settings.redis_url:
        yield settings.redis_url
    elif not files.folder.is_dir():
        raise Refused(
            f"No server has kept its Redis in {settings.data_dir}. "
            "Give the server's --data-dir, or its --redis-url"
        )
    elif files.ask("PING"):
        yield files.url()
    else:
        try:
            with hold_folder(settings.data_dir), embedded_redis(settings.data_dir) as url:
                yield url
        except FolderInUse:
            raise Refused(
                f"The server on {settings.data_dir} is running, but its Redis does not answer "
                f"(see {files.log}). Try again once it does, or give the server's --redis-url"
            ) from None


@contextmanager
def redis_to_replace(settings: Settings) -> Iterator[str]:
    """Refuses while a server holds the data folder, and keeps servers out meanwhile."""
    with hold_folder(settings.data_dir):
        if settings.redis_url:
            yield settings.redis_url
        else:
            with embedded_redis(settings.data_dir) as url:
                yield url


@asynccontextmanager
async def connect(sql_url: str, redis_url: str) -> AsyncIterator[Stores]:
    url, store = dialects.parse_url(sql_url), Store(redis_url)
    engine = dialects.create_engine(url, timeout_s=_TIMEOUT_S)
    try:
        await store.open()
        try:
            dialects.create_file(url)
            connection = await engine.connect()
        except Exception as error:
            if isinstance(error, exc.DBAPIError) or dialects.is_outage(error):
                raise _sql_failure(error) from None
            raise
        try:
            yield Stores(connection, store)
        finally:
            await connection.close()
    except Unavailable as error:
        raise Refused(f"Cannot use Redis: {error.__cause__}") from None
    except exc.DBAPIError as error:
        raise _sql_failure(error) from None
    finally:
        await store.close()
        await engine.dispose()


def _sql_failure(error: Exception) -> Refused:
    return Refused(f"Cannot use the database: {getattr(error, 'orig', error) or 'no answer'}")
