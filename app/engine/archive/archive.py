"""Finished games and tournaments. Their logs are opaque here, and stored compressed."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from functools import partial

from sqlalchemy import ColumnElement, Connection, RowMapping, select, tuple_, union_all, update

from app.engine.archive.games import (
    FinishedGame,
    GameCount,
    RatingAfter,
    StoredGame,
    correct_games,
    count_games,
    count_meetings,
    load_games,
    store_games,
    stored_game,
)
from app.platform.sql.database import Database
from app.platform.sql.dialects import upsert
from app.platform.sql.tables import games, tournaments
from arena.game.events import GameResult
from clocks.color import Color
from clocks.time_control import Speed

__all__ = ["Archive", "FinishedGame", "RatingAfter", "StoredGame", "TournamentSummary"]

PAGE = 100


@dataclass(frozen=True, slots=True)
class TournamentSummary:
    """`listing` is the JSON text that lists of tournaments show for it."""

    id: str
    name: str
    system: str
    creator: str
    starts_ms: int
    finished_ms: int
    private: bool
    winner: str | None
    players: int
    listing: str


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def store_games(self, games: Sequence[FinishedGame]) -> list[StoredGame]:
        """Store and rate `games` in order, all or none. One stored before is only returned."""
        return await self._database.write(partial(store_games, batch=games)) if games else []

    async def correct_games(self, results: Sequence[GameResult]) -> None:
        if results:
            await self._database.write(partial(correct_games, results=results))

    async def game(self, id: str) -> StoredGame | None:
        return next(iter(await self.games([id])), None)

    async def games(self, ids: Iterable[str]) -> list[StoredGame]:
        """Those of `ids` that are stored, in the order given."""
        wanted = [id for id in ids if id.isprintable()]
        found = await self._database.read(partial(load_games, ids=wanted))
        return [found[id] for id in wanted if id in found]

    async def count_games(self, name: str, *, include_private: bool = False) -> GameCount:
        return await self._database.read(
            partial(count_games, user_id=_key(name), include_private=include_private)
        )

    async def count_meetings(self, name: str, other: str) -> int:
        return await self._database.read(partial(count_meetings, one=_key(name), other=_key(other)))

    async def games_of_user(
        self,
        name: str,
        *,
        since_ms: int | None = None,
        until_ms: int | None = None,
        vs: str | None = None,
        rated: bool | None = None,
        speeds: Collection[Speed] | None = None,
        color: Color | None = None,
        oldest_first: bool = False,
        limit: int | None = None,
        include_private: bool = False,
    ) -> AsyncIterator[StoredGame]:
        """By time of creation, `since_ms` included and `until_ms` not. No connection is held."""
        filters: list[ColumnElement[bool]] = [] if include_private else [~games.c.private]
        if since_ms is not None:
            filters.append(games.c.created_ms >= since_ms)
        if until_ms is not None:
            filters.append(games.c.created_ms < until_ms)
        if rated is not None:
            filters.append(games.c.rated == rated)
        if speeds:
            filters.append(games.c.speed.in_([str(speed) for speed in speeds]))
        seats = []
        for seat in [Color(color)] if color else Color:
            against = [games.c[f"{seat.other}_id"] == _key(vs)] if vs else []
            seats.append([games.c[f"{seat}_id"] == _key(name), *against, *filters])

        last = None
        while (size := PAGE if limit is None else min(PAGE, limit)) > 0:
            rows = await self._database.read(
                partial(_page, seats=seats, last=last, size=size, oldest_first=oldest_first)
            )
            for row in rows:
                yield stored_game(row)
            if len(rows) < size:
                return
            last = rows[-1]
            limit = None if limit is None else limit - size

    async def store_tournament(self, summary: TournamentSummary, log: bytes) -> None:
        packed = await asyncio.to_thread(zlib.compress, log)
        row = asdict(summary) | {"creator_id": summary.creator.lower(), "log": packed}
        stale = (games.c.tournament_id == summary.id) & (games.c.private != summary.private)

        def work(connection: Connection) -> None:
            upsert(connection, tournaments, [row])
            connection.execute(update(games).where(stale).values(private=summary.private))

        await self._database.write(work)

    async def tournament_log(self, id: str) -> bytes | None:
        if not id.isprintable():
            return None
        query = select(tournaments.c.log).where(tournaments.c.id == id)
        packed = await self._database.read(lambda connection: connection.scalar(query))
        return None if packed is None else await asyncio.to_thread(zlib.decompress, packed)

    async def finished_tournaments(
        self, *, limit: int, creator: str | None = None, include_private: bool = False
    ) -> list[TournamentSummary]:
        """The latest to finish comes first."""
        query = (
            select(*(tournaments.c[field.name] for field in fields(TournamentSummary)))
            .where(tournaments.c.system != "challenge")
            .order_by(tournaments.c.finished_ms.desc(), tournaments.c.id)
            .limit(max(0, min(limit, 2**31 - 1)))
        )
        if creator is not None:
            query = query.where(tournaments.c.creator_id == _key(creator))
        if not include_private:
            query = query.where(~tournaments.c.private)
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return [TournamentSummary(*row) for row in rows]

    async def tournaments_with(
        self, field: str, value: str | None = None
    ) -> list[TournamentSummary]:
        """The finished tournaments whose listing has this text field, or this plain value in it."""
        if value is not None and not value.isprintable():
            return []
        return await self._listings_with(f'"{field}":"' + ("" if value is None else f'{value}"'))

    async def tournaments_naming(self, team_id: str, *, limit: int) -> list[TournamentSummary]:
        return await self._listings_with(f'"{team_id}"', limit)

    async def _listings_with(
        self, wanted: str, limit: int | None = None
    ) -> list[TournamentSummary]:
        query = (
            select(*(tournaments.c[column.name] for column in fields(TournamentSummary)))
            .where(tournaments.c.listing.contains(wanted, autoescape=True))
            .order_by(tournaments.c.finished_ms.desc())
            .limit(limit)
        )
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return [TournamentSummary(*row) for row in rows]


def _key(name: str) -> str:
    """A user's id. Text that PostgreSQL would reject, such as NUL, matches nobody."""
    return name.lower() if name.isprintable() else ""


def _page(
    connection: Connection,
    seats: list[list[ColumnElement[bool]]],
    last: RowMapping | None,
    size: int,
    oldest_first: bool,
) -> Sequence[RowMapping]:
    # One short walk along each colour's index, where an OR would sort all of a player's games.
    position = (games.c.created_ms, games.c.id)
    order = [column.asc() if oldest_first else column.desc() for column in position]
    beyond = []
    if last is not None:
        mark = (last["created_ms"], last["id"])
        beyond.append(tuple_(*position) > mark if oldest_first else tuple_(*position) < mark)
    walks = [
        select(games.c.id).where(*seat, *beyond).order_by(*order).limit(size).subquery().select()
        for seat in seats
    ]
    query = select(games).where(games.c.id.in_(union_all(*walks))).order_by(*order).limit(size)
    return connection.execute(query).mappings().all()
