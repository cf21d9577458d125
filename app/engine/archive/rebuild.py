"""Makes the read model again from the archived logs.

It works in place and in small transactions, and notes how far it has come. So servers may run
meanwhile, and whoever comes next finishes one that was interrupted.
"""

import time
import zlib
from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection, delete, func, select, update

from app.engine.archive import totals
from app.engine.archive.archive import revision_of
from app.engine.archive.summaries import ROWS_A_WRITE, LogSummary
from app.engine.log import codec
from app.platform.sql.database import Database, Work
from app.platform.sql.dialects import Lock, hold, upsert
from app.platform.sql.tables import archived_logs, rebuilds, users
from arena.host import Host

#: Counting the games of a few busy bots takes longer than a request may.
TIMEOUT_S = 600

_KEYS_A_STEP = 50
_REPORT_S = 2
#: In order: players' totals are counted from the games as the logs have left them.
_STAGES = {
    "logs": (archived_logs.c.id, "tournaments and challenges"),
    "players": (users.c.id, "players"),
}

#: A log's id and revision, and something to write that was made from it.
_Write = tuple[str, int, Work[None]]


def is_due(connection: Connection) -> bool:
    return connection.scalar(select(rebuilds.c.stage).limit(1)) is not None


class Rebuild:
    def __init__(
        self,
        database: Database,
        summarise: Callable[[Host], LogSummary | None],
        report: Callable[[str], object],
    ) -> None:
        self._database, self._summarise, self._report = database, summarise, report
        #: The logs that could not be read. Their rows are left as they were.
        self.unreadable: list[str] = []

    async def begin(self) -> None:
        rows = [{"stage": stage, "done_to": ""} for stage in _STAGES]
        await self._database.write(lambda connection: upsert(connection, rebuilds, rows))

    async def finish(self) -> None:
        """Do whatever is left of a rebuild that a migration or `begin` has asked for."""
        for stage, redo in (("logs", self._redo_logs), ("players", self._redo_players)):
            reported_s = float("-inf")
            while step := await self._database.read(partial(_next_step, stage)):
                done_to, ids = step
                if not ids or time.monotonic() - reported_s > _REPORT_S:
                    self._report(await self._database.read(partial(_progress, stage, done_to)))
                    reported_s = time.monotonic()
                await redo(ids)
                await self._database.write(partial(_advance, stage, done_to, ids))

    async def _redo_logs(self, ids: Sequence[str]) -> None:
        query = select(archived_logs).where(archived_logs.c.id.in_(ids))
        waiting: list[_Write] = []
        rows = 0
        for stored in await self._database.read(lambda c: c.execute(query).all()):
            summary = self._read(stored.id, stored.log)
            for size, write in summary.writes() if summary else ():
                waiting.append((stored.id, stored.revision, write))
                if (rows := rows + size) >= ROWS_A_WRITE:
                    await self._database.write(partial(_write_if_current, waiting))
                    waiting, rows = [], 0
        await self._database.write(partial(_write_if_current, waiting))

    def _read(self, id: str, packed: bytes) -> LogSummary | None:
        try:
            first, *rest = codec.unpack(zlib.decompress(packed))
            host = codec.open_host(first)
            for entry in rest:
                host.apply(codec.decode(entry))
            return self._summarise(host)
        except Exception as error:
            # One damaged log must not keep a whole site from starting.
            self.unreadable.append(id)
            self._report(f"The log of {id} cannot be read, and is left as it is: {error!r}")
            return None

    async def _redo_players(self, ids: Sequence[str]) -> None:
        def recount(connection: Connection) -> None:
            hold(connection, Lock.ARCHIVE)
            totals.recount(connection, ids)

        await self._database.write(recount)


def _next_step(stage: str, connection: Connection) -> tuple[str, Sequence[str]] | None:
    done_to = connection.scalar(select(rebuilds.c.done_to).where(rebuilds.c.stage == stage))
    if done_to is None:
        return None
    key, _ = _STAGES[stage]
    query = select(key).where(key > done_to).order_by(key).limit(_KEYS_A_STEP)
    return done_to, connection.scalars(query).all()


def _advance(stage: str, done_to: str, ids: Sequence[str], connection: Connection) -> None:
    """Another process may have gone further, or begun again."""
    ours = (rebuilds.c.stage == stage, rebuilds.c.done_to == done_to)
    change = update(rebuilds).values(done_to=ids[-1]) if ids else delete(rebuilds)
    connection.execute(change.where(*ours))


def _progress(stage: str, done_to: str, connection: Connection) -> str:
    key, what = _STAGES[stage]
    query = select(func.count(key).filter(key <= done_to), func.count(key))
    done, total = connection.execute(query).one()
    return f"Indexing the history: {done:,} of {total:,} {what}"


def _write_if_current(writes: Sequence[_Write], connection: Connection) -> None:
    """A server that has stored a log anew writes its rows itself."""
    hold(connection, Lock.ARCHIVE)
    for id, revision, write in writes:
        if revision_of(connection, id) == revision:
            write(connection)
