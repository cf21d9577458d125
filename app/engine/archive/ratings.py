"""Players' ratings as they are stored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, select

from app.platform.sql.dialects import in_batches, upsert
from app.platform.sql.tables import ratings, users
from arena.game.perf_type import PerfType
from arena.rating import Rating

#: After this many games a rating seeds its player and is listed, even if it is provisional.
FEWEST_GAMES = 3


class Basis(StrEnum):
    """What gave a player their latest rating."""

    IMPORT = "import"
    PLAY = "played"
    ADJUSTMENT = "adjusted"


@dataclass(frozen=True, slots=True)
class Perf:
    """A player's record at one speed. `rating` is as their last game, at `played_ms`, left it."""

    rating: Rating
    games: int = 0
    played_ms: int | None = None
    basis: Basis = Basis.IMPORT

    @property
    def is_established(self) -> bool:
        return self.games >= FEWEST_GAMES or not self.rating.provisional

    def rating_at(self, now_ms: int) -> Rating:
        if self.played_ms is None:
            return self.rating
        return self.rating.after_idle(now_ms - self.played_ms)


def load_perfs(connection: Connection, user_ids: Iterable[str]) -> dict[str, dict[PerfType, Perf]]:
    """Every speed of every user asked for; an unknown user is a newcomer."""
    perfs = {user_id: dict.fromkeys(PerfType, Perf(Rating())) for user_id in user_ids}
    for batch in in_batches(list(perfs)):
        query = (
            select(users.c.id, users.c.start_rating, ratings)
            .outerjoin(ratings, ratings.c.user_id == users.c.id)
            .where(users.c.id.in_(batch))
        )
        rows = connection.execute(query).all()
        for row in rows:
            if row.start_rating is not None:
                perfs[row.id] = dict.fromkeys(PerfType, Perf(Rating.imported(row.start_rating)))
        for row in rows:
            if row.speed is not None:
                rating = Rating(row.value, row.deviation, row.volatility)
                perfs[row.id][PerfType(row.speed)] = Perf(
                    rating, row.games, row.played_ms, Basis(row.basis)
                )
    return perfs


def save_perfs(connection: Connection, perfs: Mapping[tuple[str, PerfType], Perf]) -> None:
    rows = [
        {
            "user_id": user_id,
            "speed": perf_type.value,
            "value": perf.rating.value,
            "deviation": perf.rating.deviation,
            "volatility": perf.rating.volatility,
            "games": perf.games,
            "played_ms": perf.played_ms,
            "basis": perf.basis.value,
        }
        for (user_id, perf_type), perf in perfs.items()
    ]
    if rows:
        upsert(connection, ratings, rows)
