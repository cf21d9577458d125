"""Series as they are stored, and what the read model has of their events."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, select, update

from app.engine.archive.summaries import TournamentRow
from app.features.accounts.users import is_barred
from app.features.history import audience
from app.features.history.tournament_store import TOURNAMENT_COLUMNS
from app.features.series import tables
from app.features.series.series import Date, Series
from app.platform.errors import NotFound
from app.platform.identity.caller import Caller
from app.platform.sql.dialects import Lock, hold, upsert
from app.platform.sql.tables import entries, tournaments, users
from arena.season import Finish
from arena.tournament.ids import is_tournament_id

_series, _date = tables.series.c, tables.series_dates.c
#: A date can be moved by a year, and must not come back under its old name.
_REMEMBERED_MS = 367 * 86_400_000


def load(connection: Connection, id: str) -> Series:
    found = _where(connection, _series.id == id) if is_tournament_id(id) else []
    if not found:
        raise no_such_series()
    return found[0]


def no_such_series() -> NotFound:
    return NotFound("No such series", code="noSuchSeries")


def lock(connection: Connection, id: str) -> Series:
    hold(connection, Lock.SERIES)
    return load(connection, id)


def load_latest(connection: Connection, most: int) -> list[Series]:
    return _where(connection, _series.id > "", most)


def load_own(connection: Connection, user_id: str) -> list[Series]:
    return _where(connection, _series.creator_id == user_id)


def load_won(connection: Connection) -> list[Series]:
    return _where(connection, (_series.trophy > "") & _series.finished_ms.is_not(None))


def due(connection: Connection, now_ms: int) -> Sequence[str]:
    """One that was refused is not tried again for as long as its creator is shut out."""
    shut_out = select(users.c.id).where(users.c.id == _series.creator_id, is_barred(now_ms))
    waits = _series.problem.is_not(None) & shut_out.exists()
    return connection.scalars(select(_series.id).where(_series.due_ms <= now_ms, ~waits)).all()


def save(connection: Connection, series: Series) -> None:
    texts = {
        "scopes": " ".join(sorted(series.scopes)),
        "fields": json.dumps(series.fields),
        "place_points": json.dumps(series.place_points),
    }
    upsert(connection, tables.series, [asdict(series) | texts])


def set_due(connection: Connection, id: str, due_ms: int | None, problem: str | None) -> None:
    connection.execute(
        update(tables.series).where(_series.id == id).values(due_ms=due_ms, problem=problem)
    )


def stop_repeating(connection: Connection, creator_id: str) -> None:
    """Their series become tables, with the events that they have."""
    hold(connection, Lock.SERIES)
    own = update(tables.series).where(_series.creator_id == creator_id)
    connection.execute(own.values(repeat="", first_start="", due_ms=None, problem=None))


def remove(connection: Connection, id: str) -> None:
    connection.execute(delete(tables.series_dates).where(_date.series_id == id))
    connection.execute(delete(tables.series).where(_series.id == id))


def load_dates(connection: Connection, id: str, now_ms: int) -> list[Date]:
    query = select(_date.name, _date.starts_ms, _date.skipped, _date.seed).where(
        _date.series_id == id, _date.starts_ms > now_ms - _REMEMBERED_MS
    )
    return [Date(*row) for row in connection.execute(query.order_by(_date.starts_ms))]


def save_dates(connection: Connection, id: str, dates: Iterable[Date]) -> None:
    if rows := [asdict(date) | {"series_id": id} for date in dates]:
        upsert(connection, tables.series_dates, rows)


def forget_dates_after(connection: Connection, id: str, now_ms: int) -> None:
    connection.execute(
        delete(tables.series_dates).where(_date.series_id == id, _date.starts_ms > now_ms)
    )


def archived_events(connection: Connection, caller: Caller | None, id: str) -> list[TournamentRow]:
    query = select(*TOURNAMENT_COLUMNS).where(tournaments.c.series == id, audience.may_find(caller))
    return [TournamentRow(*row) for row in connection.execute(query)]


def finishes(connection: Connection, ids: Sequence[str]) -> dict[str, list[Finish]]:
    """By event, of those who played."""
    entry, found = entries.c, defaultdict[str, list[Finish]](list)
    query = select(entry.tournament_id, entry.name, entry.rank, entry.score).where(
        entry.tournament_id.in_(ids), entry.last_game_ms.is_not(None)
    )
    for id, name, rank, score in connection.execute(query):
        found[id].append(Finish(name, rank, score))
    return found


def _where(
    connection: Connection, condition: ColumnElement[bool], most: int | None = None
) -> list[Series]:
    query = select(tables.series).where(condition).order_by(_series.created_ms.desc())
    return [_from(row) for row in connection.execute(query.limit(most))]


def _from(row: Row[Any]) -> Series:
    values: dict[str, Any] = row._asdict() | {
        "scopes": frozenset(row.scopes.split()),
        "fields": json.loads(row.fields),
        "place_points": tuple(json.loads(row.place_points)),
    }
    return Series(**values)
