"""Finding finished tournaments in the read model. Each query walks an index, latest first."""

from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, select, tuple_

from app.engine.archive.summaries import EntryRow, TournamentRow
from app.features.history import audience
from app.features.history.fields import TournamentFilter
from app.features.history.particulars import Particulars, read_particulars
from app.features.tournaments import policy
from app.platform.identity.caller import Caller
from app.platform.sql.database import Database
from app.platform.sql.dialects import in_batches
from app.platform.sql.tables import entries, tournament_teams, tournament_viewers, tournaments

_PAGE = 200

TOURNAMENT_COLUMNS = [tournaments.c[field.name] for field in fields(TournamentRow)]
_ENTRY_COLUMNS = [entries.c[field.name] for field in fields(EntryRow)]


class TournamentStore:
    """`besides` are the live tournaments, whose rows may be out of date."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, caller: Caller | None, most: int) -> list[TournamentRow]:
        """The last `most` of each: the public ones, the caller's own, and those open to them."""
        found = select(*TOURNAMENT_COLUMNS).where(audience.may_find(caller)).limit(most)
        in_order = found.order_by(tournaments.c.finished_ms.desc(), tournaments.c.id.desc())
        queries = [
            in_order if policy.may_moderate(caller) else in_order.where(tournaments.c.public)
        ]
        if caller:
            queries.append(in_order.where(tournaments.c.creator_id == caller.user.id))
        known, viewers = tournament_viewers.c, audience.viewers_for(caller)
        for some in filter(None, (viewers[:1], viewers[1:])):
            queries.append(
                found.join(tournament_viewers, known.tournament_id == tournaments.c.id)
                .where(known.viewer.in_(some))
                .order_by(known.finished_ms.desc(), known.tournament_id.desc())
            )

        def read(connection: Connection) -> dict[str, TournamentRow]:
            return {row.id: _tournament(row) for q in queries for row in connection.execute(q)}

        return list((await self._database.read_in_single_file(read)).values())

    async def with_trophy(self, caller: Caller | None) -> list[TournamentRow]:
        won = (tournaments.c.trophy > "", tournaments.c.winner.is_not(None))
        query = select(*TOURNAMENT_COLUMNS).where(*won, audience.may_find(caller))
        return list(map(_tournament, await self._all(query)))

    async def created_by(
        self, caller: Caller | None, user_id: str, most: int, besides: Collection[str]
    ) -> list[TournamentRow]:
        query = select(*TOURNAMENT_COLUMNS).where(
            tournaments.c.creator_id == user_id, audience.may_find(caller)
        )
        rows = self._walk(query, tournaments.c.starts_ms, tournaments.c.id, most, besides)
        return [_tournament(row) async for row in rows]

    async def of_team(
        self,
        caller: Caller | None,
        team_id: str,
        system: str | None,
        wanted: TournamentFilter,
        besides: Collection[str],
    ) -> list[TournamentRow]:
        if wanted.status not in (None, "finished"):
            return []
        theirs = tournament_teams.c
        query = (
            select(*TOURNAMENT_COLUMNS)
            .join(tournament_teams, theirs.tournament_id == tournaments.c.id)
            .where(theirs.team_id == team_id, audience.may_find(caller))
        )
        for column, value in (
            (tournaments.c.system, system),
            (tournaments.c.creator_id, wanted.created_by.lower()),
            (tournaments.c.folded_name, wanted.name.casefold()),
        ):
            query = query.where(column == value) if value else query
        rows = self._walk(query, theirs.starts_ms, theirs.tournament_id, wanted.most, besides)
        return [_tournament(row) async for row in rows]

    async def played_by(
        self, caller: Caller | None, user_id: str, most: int, besides: Collection[str]
    ) -> list[tuple[TournamentRow, EntryRow]]:
        theirs = entries.c
        query = (
            select(*TOURNAMENT_COLUMNS, *_ENTRY_COLUMNS)
            .join_from(entries, tournaments, theirs.tournament_id == tournaments.c.id)
            .where(theirs.user_id == user_id, theirs.last_game_ms >= 0, audience.may_see(caller))
        )
        rows = self._walk(query, theirs.last_game_ms, theirs.tournament_id, most, besides)
        return [
            (_tournament(row), EntryRow(*row[len(TOURNAMENT_COLUMNS) : -1])) async for row in rows
        ]

    async def particulars(self, ids: Sequence[str]) -> dict[str, Particulars]:
        query = select(tournaments.c.id, tournaments.c.particulars)
        return {
            row.id: read_particulars(row.particulars)
            for batch in in_batches(ids)
            for row in await self._all(query.where(tournaments.c.id.in_(batch)))
        }

    async def entered(self, user_id: str, ids: Sequence[str]) -> set[str]:
        """Those of these tournaments in whose standings a user is."""
        theirs, found = entries.c, set[str]()
        for batch in in_batches(ids):
            among = (theirs.user_id == user_id, theirs.tournament_id.in_(batch))
            found |= {id for (id,) in await self._all(select(theirs.tournament_id).where(*among))}
        return found

    async def _walk(
        self,
        query: Select[Any],
        when: ColumnElement[Any],
        id: ColumnElement[Any],
        most: int,
        besides: Collection[str],
    ) -> AsyncIterator[Row[Any]]:
        """A page at a time, with no connection held in between. `when` is added to each row."""
        page = query = query.add_columns(when.label("place")).order_by(when.desc(), id.desc())
        while (size := min(_PAGE, most)) > 0:
            rows = await self._all(page.limit(size))
            for row in rows:
                if row.id not in besides:
                    most -= 1
                    yield row
            if len(rows) < size:
                return
            page = query.where(tuple_(when, id) < (rows[-1].place, rows[-1].id))

    async def _all(self, query: Select[Any]) -> Sequence[Row[Any]]:
        return await self._database.read(lambda connection: connection.execute(query).all())


def _tournament(row: Row[Any]) -> TournamentRow:
    return TournamentRow(*row[: len(TOURNAMENT_COLUMNS)])
