"""Finished games, tournaments and challenges. Their logs are opaque here, and stored compressed."""

import asyncio
import zlib
from collections.abc import Iterable, Sequence
from functools import partial

from sqlalchemy import Connection, select

from app.engine.archive.games import (
    FinishedGame,
    GameColumns,
    GameCount,
    RatingAfter,
    StoredGame,
    correct_games,
    count_games,
    count_meetings,
    load_games,
    store_games,
)
from app.engine.archive.ledger import follow_results
from app.engine.archive.summaries import LogSummary
from app.platform.sql.database import Database
from app.platform.sql.dialects import Lock, hold, upsert
from app.platform.sql.tables import archived_logs
from arena.tournament.events import NewRating
from arena.tournament.rated import RatedResult

__all__ = ["Archive", "FinishedGame", "RatingAfter", "StoredGame"]


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def store_games(self, games: Sequence[FinishedGame]) -> list[StoredGame]:
        """Store and rate `games` in order, all or none. One stored before is only returned."""
        return await self._database.write(partial(store_games, batch=games)) if games else []

    async def correct_games(self, corrected: Sequence[GameColumns]) -> None:
        if corrected:
            await self._database.write(partial(correct_games, corrected=corrected))

    async def follow_results(
        self, tournament_id: str, results: Sequence[RatedResult]
    ) -> list[NewRating]:
        """Rate or re-rate these games, and give what each is now worth to its players."""
        return await self._database.write(lambda c: follow_results(c, tournament_id, results))

    async def game(self, id: str) -> StoredGame | None:
        return next(iter(await self.games([id])), None)

    async def games(self, ids: Iterable[str]) -> list[StoredGame]:
        """Those of `ids` that are stored, in the order given."""
        wanted = [id for id in ids if id.isprintable()]
        found = await self._database.read(partial(load_games, ids=wanted))
        return [found[id] for id in wanted if id in found]

    async def count_games(self, name: str, *, include_private: bool = False) -> GameCount:
        return await self._database.read(
            partial(count_games, user_id=key_of(name), include_private=include_private)
        )

    async def count_meetings(self, name: str, other: str) -> int:
        return await self._database.read(
            partial(count_meetings, one=key_of(name), other=key_of(other))
        )

    async def store_log(self, id: str, log: bytes, summary: LogSummary) -> None:
        """In several transactions, so it must stay among the live ones until this returns."""
        packed = await asyncio.to_thread(zlib.compress, log)

        def store(connection: Connection) -> None:
            hold(connection, Lock.ARCHIVE)
            revision = (revision_of(connection, id) or 0) + 1
            upsert(connection, archived_logs, [{"id": id, "revision": revision, "log": packed}])

        # The log comes first, which stops a rebuild from writing what it made of an earlier one.
        await self._database.write(store)
        for _, write in summary.writes():
            await self._database.write(write)

    async def log(self, id: str) -> bytes | None:
        """A tournament's or a challenge's."""
        if not id.isprintable():
            return None
        query = select(archived_logs.c.log).where(archived_logs.c.id == id)
        packed = await self._database.read(lambda connection: connection.scalar(query))
        return None if packed is None else await asyncio.to_thread(zlib.decompress, packed)


def revision_of(connection: Connection, id: str) -> int | None:
    query = select(archived_logs.c.revision).where(archived_logs.c.id == id)
    revision: int | None = connection.scalar(query)
    return revision


def key_of(name: str) -> str:
    """A user's or a team's id. Text that PostgreSQL would reject, such as NUL, matches nobody."""
    return name.lower() if name.isprintable() else ""
