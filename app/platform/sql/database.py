import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import Connection, exc

from app.platform.errors import Unavailable
from app.platform.sql import dialects
from app.platform.sql import migrate as schema

T = TypeVar("T")
Work = Callable[[Connection], T]

_MIGRATION_TIMEOUT_S = 600.0

logger = logging.getLogger(__name__)


class Database:
    """SQLite or PostgreSQL, behind a deadline.

    Work is a plain function of a connection; its statements yield to the event loop. When the
    database fails or is silent for `timeout_s`, the caller gets `Unavailable`. A write that
    timed out may still have been committed.
    """

    def __init__(self, url: str, *, timeout_s: float = 4.0) -> None:
        self._url = dialects.parse_url(url)
        self._timeout_s = timeout_s
        self._engine = dialects.create_engine(self._url, timeout_s=timeout_s)
        self._readers, self._single_file = asyncio.Semaphore(4), asyncio.Semaphore(1)
        self._writers = asyncio.Semaphore(1 if self._url.drivername == "sqlite" else 3)
        self._running: set[asyncio.Task[Any]] = set()
        self._failed_at = float("-inf")
        self._away = False
        #: For a duty that starts with the node, and must not read before the migrations.
        self.opened = asyncio.Event()

    async def open(self) -> None:
        """Connect and apply any migrations that are due."""
        try:
            dialects.create_file(self._url)
            if not await self._first_contact():
                await self._within(_MIGRATION_TIMEOUT_S, schema.upgrade, write=True)
            self.opened.set()
        except BaseException as error:
            await self.close()
            if isinstance(error, exc.DBAPIError) or dialects.is_outage(error):
                place = dialects.describe(self._url)
                raise Unavailable(f"Cannot open the database {place}: {_cause(error)}") from None
            raise

    async def close(self) -> None:
        if self._running:
            await asyncio.wait(self._running, timeout=self._timeout_s)
        await asyncio.wait([asyncio.create_task(self._engine.dispose())], timeout=self._timeout_s)

    async def read(self, work: Work[T]) -> T:
        return await self._run(self._readers, work, write=False)

    async def read_in_single_file(self, work: Work[T]) -> T:
        """For a page that a crowd polls: rows are read on the loop, where moves wait for them."""
        return await self._run(self._single_file, work, write=False)

    async def write(self, work: Work[T]) -> T:
        """Run `work` in one transaction, which any exception rolls back."""
        return await self._run(self._writers, work, write=True)

    async def compact(self) -> None:
        """Leave nothing of deleted rows in SQLite's files. Writers wait for it, but not readers."""
        if self._url.drivername == "sqlite":
            async with self._writers:
                if not await self._within(_MIGRATION_TIMEOUT_S, dialects.vacuum, write=False):
                    raise Unavailable

    async def _first_contact(self) -> bool:
        # SQLite does not wait for its turn when several processes put a new file in WAL mode.
        for _ in range(50):
            try:
                return await self._within(self._timeout_s, _is_ready, write=False)
            except exc.OperationalError as error:
                if not dialects.is_busy(error):
                    raise
            await asyncio.sleep(0.1)
        raise TimeoutError

    async def _run(self, turns: asyncio.Semaphore, work: Work[T], *, write: bool) -> T:
        # A long queue is no outage, so waiting is not timed; the queue fails when its head does.
        queued_at = time.monotonic()
        async with turns:
            if self._failed_at > queued_at:
                raise Unavailable
            try:
                result = await self._within(self._timeout_s, work, write=write)
            except Exception as error:
                if not dialects.is_outage(error):
                    raise
                if not self._away:
                    logger.warning("The database is away: %s", _cause(error))
                self._failed_at, self._away = time.monotonic(), True
                raise Unavailable from error
        if self._away:
            logger.info("The database is back")
            self._away = False
        return result

    async def _within(self, timeout_s: float, work: Work[T], *, write: bool) -> T:
        # In a task of its own, because giving up on a frozen server takes time too, and
        # because a caller who is cancelled must not cut a transaction short.
        task = asyncio.create_task(self._transact(work, write=write))
        self._running.add(task)
        task.add_done_callback(self._forget)
        await asyncio.wait([task], timeout=timeout_s)
        if not task.done():
            task.cancel()
            raise TimeoutError
        return task.result()

    async def _transact(self, work: Work[T], *, write: bool) -> T:
        async with self._engine.connect() as connection:
            if write:
                await connection.run_sync(dialects.begin_write)
            result = await connection.run_sync(work)
            if write:
                await connection.commit()
            return result

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()


def _is_ready(connection: Connection) -> bool:
    dialects.require_unicode(connection)
    return schema.is_current(connection)


def _cause(error: BaseException) -> str:
    return str(getattr(error, "orig", error)) or "it does not answer"
