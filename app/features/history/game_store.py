"""Finding games in the read model.

A row has the game's columns, a few of its tournament's, and whether the caller `may_see` it.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from sqlalchemy import ColumnElement, Connection, RowMapping, select, true, tuple_, union_all

from app.engine.archive.archive import key_of
from app.features.history import audience
from app.features.history.fields import GameFilter
from app.platform.identity.caller import Caller
from app.platform.sql.tables import games, tournaments
from clocks.color import Color

#: When a game began, and its id. Histories are in this order.
Place = tuple[int, str]

_OF_THE_EVENT = ("name", "system", "time_zone", "creator", "publish_names")
_ROWS = select(games, *(tournaments.c[name] for name in _OF_THE_EVENT)).outerjoin_from(
    games, tournaments, tournaments.c.id == games.c.tournament_id
)


def is_whole(row: RowMapping) -> bool:
    """A game is stored as it ends, but its tournament has its say only once it is archived."""
    return row["tournament_id"] is None or None not in (row["name"], row["format_fields"])


def by_id(
    connection: Connection, caller: Caller | None, ids: Sequence[str]
) -> dict[str, RowMapping]:
    query = _ROWS.add_columns(audience.may_see_game(caller).label("may_see"))
    rows = connection.execute(query.where(games.c.id.in_(ids))).mappings()
    return {row["id"]: row for row in rows}


def of_user(
    connection: Connection,
    caller: Caller | None,
    user_id: str,
    wanted: GameFilter,
    after: Place | None,
    size: int,
) -> Sequence[RowMapping]:
    place = (games.c.created_ms, games.c.id)
    order = [column.desc() if wanted.is_newest_first else column.asc() for column in place]
    shared = [audience.may_see_game(caller)]
    if wanted.since is not None:
        shared.append(games.c.created_ms >= wanted.since)
    if wanted.until is not None:
        shared.append(games.c.created_ms < wanted.until)
    if after is not None:
        shared.append(tuple_(*place) < after if wanted.is_newest_first else tuple_(*place) > after)
    # A few short walks along indexes, where an OR would sort all of a player's games.
    walks = union_all(
        *(
            select(*place).where(*walk, *shared).order_by(*order).limit(size).subquery().select()
            for walk in _walks(user_id, wanted)
        )
    ).subquery()
    merged = [column.desc() if wanted.is_newest_first else column.asc() for column in walks.c]
    first = select(walks.c.id).order_by(*merged).limit(size)
    query = _ROWS.add_columns(true().label("may_see")).where(games.c.id.in_(first))
    return connection.execute(query.order_by(*order)).mappings().all()


def _walks(user_id: str, wanted: GameFilter) -> Iterator[list[ColumnElement[bool]]]:
    """Each fixes the leading columns of one index, which then has its games in order."""
    ratings = (True, False) if wanted.rated is None else (wanted.rated,)
    for color in [wanted.color] if wanted.color else Color:
        seat = games.c[f"{color}_id"] == user_id
        if wanted.vs:
            against = games.c[f"{color.other}_id"] == key_of(wanted.vs)
            yield [seat, against, games.c.speed.in_(wanted.perf_types), games.c.rated.in_(ratings)]
        elif wanted.kinds or wanted.rated is not None:
            for speed, rated in product(wanted.perf_types, ratings):
                yield [seat, games.c.speed == speed, games.c.rated == rated]
        else:
            yield [seat]
