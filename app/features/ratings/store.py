"""Reading the ledger and the ratings that it adds up to."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, or_, select

from app.engine.archive.ledger import ENTRY_COLUMNS, Entry
from app.engine.archive.ratings import FEWEST_GAMES
from app.features.accounts.users import SANCTIONS
from app.features.history import audience
from app.platform.identity.caller import Caller
from app.platform.sql.tables import rating_entries, ratings, tournaments, users
from arena.game.perf_type import PerfType
from arena.rating import PROVISIONAL_DEVIATION

_DAY_MS = 86_400_000
_entry = rating_entries.c


def page_of_entries(
    connection: Connection, user_id: str, perf_type: PerfType, before: int | None, most: int
) -> dict[int, Entry]:
    """By id, newest first."""
    query = select(_entry.id, *ENTRY_COLUMNS).where(
        _entry.user_id == user_id, _entry.speed == perf_type
    )
    query = query.where(_entry.id < before) if before else query
    rows = connection.execute(query.order_by(_entry.id.desc()).limit(most))
    return {id: Entry(*rest) for id, *rest in rows}


def event_names(
    connection: Connection, caller: Caller | None, ids: Sequence[str]
) -> dict[str, str | None]:
    """Of those that are archived. None stands for one that the caller may not see."""
    query = select(tournaments.c.id, tournaments.c.name, audience.may_see(caller))
    rows = connection.execute(query.where(tournaments.c.id.in_(ids)))
    return {id: name if is_seen else None for id, name, is_seen in rows}


def daily_ratings(connection: Connection, user_id: str) -> list[tuple[str, int, int]]:
    """The speed, the time and the rating of each day's last entry, oldest first."""
    own = select(_entry.id, _entry.speed, (_entry.at_ms // _DAY_MS).label("day"))
    days = own.where(_entry.user_id == user_id).subquery()
    last = select(func.max(days.c.id)).group_by(days.c.speed, days.c.day)
    query = select(_entry.speed, _entry.at_ms, _entry.rating).where(_entry.id.in_(last))
    return [
        (row.speed, row.at_ms, row.rating)
        for row in connection.execute(query.order_by(_entry.at_ms))
    ]


def best_players(
    connection: Connection, perf_type: PerfType, most: int, *, bots: bool
) -> list[str]:
    """The ids of those who have played here, and whose rating is established."""
    rating = ratings.c
    query = (
        select(rating.user_id)
        .join_from(ratings, users, rating.user_id == users.c.id)
        .where(rating.speed == perf_type, rating.games > 0, users.c.bot == bots)
        .where(~SANCTIONS["banned"], ~users.c.deleted)
        .where(or_(rating.games >= FEWEST_GAMES, rating.deviation < PROVISIONAL_DEVIATION))
    )
    return list(connection.scalars(query.order_by(rating.value.desc()).limit(most)))
