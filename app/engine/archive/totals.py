"""Each player's running totals: their counts of games, and their latest changes of rating."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, case, delete, func, select

from app.platform.sql.dialects import in_batches, upsert
from app.platform.sql.tables import game_counts, games, rating_changes, rating_entries
from arena.game.events import Status
from clocks.color import Color

_PROGRESS_GAMES = 12
_COUNTS = ("played", "rated", "won", "drawn", "lost")

#: When a game ended, its id, and what it added to the rating.
Change = tuple[int, str, int]
read_changes = msgspec.json.Decoder(list[Change]).decode

GameRow = Mapping[Any, Any]


class Tally:
    """What some games add to their players' counts."""

    def __init__(self) -> None:
        self._added: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)

    def add(self, game: GameRow, times: int = 1) -> None:
        for color in Color:
            self.add_seat(game[f"{color}_id"], color, game, times)

    def add_seat(self, user_id: str, color: Color, game: GameRow, times: int) -> None:
        if game["status"] != Status.ABORTED:
            counts, winner = self._added[user_id, game["private"]], game["winner"]
            counts["played"] += times
            counts["rated"] += times * game["rated"]
            counts["drawn" if winner is None else "won" if winner == color else "lost"] += times

    def save(self, connection: Connection) -> None:
        """The caller holds the archive's lock."""
        added = {key: counts for key, counts in self._added.items() if any(counts.values())}
        for batch in in_batches(list({user_id for user_id, _ in added})):
            query = select(game_counts).where(game_counts.c.user_id.in_(batch))
            for row in connection.execute(query).mappings():
                if (key := (row["user_id"], row["private"])) in added:
                    added[key].update({name: row[name] for name in _COUNTS})
        kept = [
            {"user_id": user_id, "private": private} | {name: counts[name] for name in _COUNTS}
            for (user_id, private), counts in added.items()
            if counts["played"] > 0
        ]
        if kept:
            upsert(connection, game_counts, kept)
        for (user_id, private), counts in added.items():
            if counts["played"] <= 0:
                emptied = (game_counts.c.user_id == user_id, game_counts.c.private == private)
                connection.execute(delete(game_counts).where(*emptied))


def add_games(connection: Connection, rows: Sequence[GameRow]) -> None:
    """Take in games that have just been stored."""
    tally = Tally()
    for row in rows:
        tally.add(row)
    tally.save(connection)


def note_changes(connection: Connection, new: Mapping[tuple[str, str], list[Change]]) -> None:
    """By user and speed. A game that is already there is replaced."""
    changes = {key: list(each) for key, each in new.items()}
    for batch in in_batches(list({user_id for user_id, _ in changes})):
        query = select(rating_changes).where(rating_changes.c.user_id.in_(batch))
        for known in connection.execute(query):
            if (key := (known.user_id, known.speed)) in changes:
                again = {id for _, id, _ in new[key]}
                changes[key] += (c for c in read_changes(known.latest) if c[1] not in again)
    _save_changes(connection, changes)


def recount(connection: Connection, user_ids: Sequence[str]) -> None:
    """Make these players' totals again from their games."""
    for table in (game_counts, rating_changes):
        connection.execute(delete(table).where(table.c.user_id.in_(user_ids)))
    tally = Tally()
    for color in Color:
        player = games.c[f"{color}_id"]
        kind = (player, games.c.private, games.c.rated, games.c.status, games.c.winner)
        query = select(*kind, func.count().label("games")).where(player.in_(user_ids))
        for row in connection.execute(query.group_by(*kind)).mappings():
            tally.add_seat(row[player.name], color, row, row["games"])
    tally.save(connection)
    changes = defaultdict[tuple[str, str], list[Change]](list)
    for user_id, speed, ended_ms, id, diff in _latest_changes(connection, user_ids):
        changes[user_id, speed].append((ended_ms, id, diff))
    _save_changes(connection, changes)


def _latest_changes(connection: Connection, user_ids: Sequence[str]) -> Iterable[Any]:
    entry = rating_entries.c
    seats = (
        select(
            entry.user_id,
            entry.speed,
            func.min(case((entry.cause == "game", entry.at_ms))).label("ended_ms"),
            entry.game,
            func.sum(entry.change),
        )
        .where(entry.user_id.in_(user_ids), entry.game.is_not(None))
        .group_by(entry.user_id, entry.speed, entry.game)
        .subquery()
    )
    # Ties are all kept, and parted afterwards, since databases differ on the order of ids.
    age = func.rank().over(
        partition_by=(seats.c.user_id, seats.c.speed), order_by=seats.c.ended_ms.desc()
    )
    aged = select(seats, age.label("age")).subquery()
    return connection.execute(select(*list(aged.c)[:-1]).where(aged.c.age <= _PROGRESS_GAMES))


def _save_changes(connection: Connection, changes: Mapping[tuple[str, str], list[Change]]) -> None:
    rows = [
        {
            "user_id": user_id,
            "speed": speed,
            "latest": msgspec.json.encode(sorted(each)[-_PROGRESS_GAMES:]).decode(),
        }
        for (user_id, speed), each in changes.items()
    ]
    if rows:
        upsert(connection, rating_changes, rows)
