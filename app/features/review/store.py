from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, Row, func, select, update

from app.features.review.tables import reviewed_sides, reviews
from app.platform.sql.dialects import in_batches, upsert
from app.platform.sql.tables import games
from app.transport.wire import text
from arena.review.moves import Judged, Tally
from clocks.color import Color

#: A game that has ended reaches SQL well within this.
_ARCHIVING_MS = 30_000


class State(StrEnum):
    WAITING = "waiting"
    DONE = "done"
    FAILED = "failed"


def ask(connection: Connection, id: str, ended: int, *, trusted: bool, now_ms: int) -> None:
    row = {"trusted": trusted, "games": ended, "asked_ms": now_ms, "served_ms": now_ms}
    upsert(connection, reviews, [row | {"tournament_id": id, "state": State.WAITING.value}])


def find(connection: Connection, id: str) -> Row[Any] | None:
    return connection.execute(select(reviews).where(reviews.c.tournament_id == id)).first()


def next_review(connection: Connection) -> Row[Any] | None:
    """A stranger's long review must not keep the club's waiting."""
    waiting = select(reviews).where(reviews.c.state == State.WAITING.value)
    return connection.execute(
        waiting.order_by(reviews.c.trusted.desc(), reviews.c.served_ms)
    ).first()


def next_game(connection: Connection, review: Row[Any], now_ms: int) -> str | None:
    """Only games that are over are in SQL. If none is left, the review is marked as done."""
    id = review.tournament_id
    seen = select(reviewed_sides.c.game_id).where(reviewed_sides.c.game_id == games.c.id)
    own = select(games.c.id).where(games.c.tournament_id == id)
    game: str | None = connection.scalar(own.where(~seen.exists()).limit(1))
    changes: dict[str, object] = {"served_ms": now_ms}
    if game is None:
        stored = connection.scalar(select(func.count()).select_from(own.subquery()))
        if stored >= review.games or now_ms > review.asked_ms + _ARCHIVING_MS:
            changes["state"] = State.DONE.value
    same = (reviews.c.tournament_id == id) & (reviews.c.asked_ms == review.asked_ms)
    connection.execute(update(reviews).where(same).values(changes))
    return game


def fail(connection: Connection, id: str) -> None:
    failed = update(reviews).values(state=State.FAILED.value)
    connection.execute(failed.where(reviews.c.tournament_id == id))


def save(
    connection: Connection, id: str, game: str, sides: Mapping[Color, Sequence[Judged]]
) -> None:
    shared = {"game_id": game, "tournament_id": id}
    rows = [
        shared | {"color": color.value, "tally": text(Tally.of(moves)), "moves": text(moves)}
        for color, moves in sides.items()
    ]
    upsert(connection, reviewed_sides, rows)


def tallies(connection: Connection, id: str) -> list[tuple[str, str, str]]:
    sides = reviewed_sides.c
    query = select(sides.game_id, sides.color, sides.tally).where(sides.tournament_id == id)
    return sorted((game, color, tally) for game, color, tally in connection.execute(query))


def sides_of(connection: Connection, ids: Sequence[str]) -> dict[tuple[str, str], Row[Any]]:
    return {
        (row.game_id, row.color): row
        for batch in in_batches(ids)
        for row in connection.execute(
            select(reviewed_sides).where(reviewed_sides.c.game_id.in_(batch))
        )
    }
