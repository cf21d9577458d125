"""Finished games as rows, and what storing one does to its players' ratings."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, func, insert, select, update

from app.engine.archive import totals
from app.engine.archive.ledger import Ledger
from app.platform.sql.dialects import Lock, hold, in_batches
from app.platform.sql.tables import (
    entries,
    game_counts,
    games,
    rating_changes,
    rating_entries,
    tournaments,
)
from arena.game.events import GameCreated, GameResult, Status
from arena.game.perf_type import PerfType
from arena.tournament.rated import RatedResult
from arena.tournament.records import GameRecord
from clocks.color import WHITE, Color

#: Some of a game's columns by name, with its `id`.
GameColumns = dict[str, object]


@dataclass(frozen=True, slots=True)
class FinishedGame:
    """`private` keeps a private event's game out of its players' public histories."""

    tournament_id: str | None
    created: GameCreated
    result: GameResult
    log: bytes
    private: bool = False


@dataclass(frozen=True, slots=True)
class RatingAfter:
    """Where a game left a player. `diff` is None when it was not rated."""

    rating: int
    provisional: bool
    diff: int | None


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: str
    tournament_id: str | None
    log: bytes
    white: RatingAfter
    black: RatingAfter
    private: bool = False

    def after(self, color: Color) -> RatingAfter:
        return self.white if color is WHITE else self.black


@dataclass(slots=True)
class GameCount:
    all: int = 0
    rated: int = 0
    win: int = 0
    draw: int = 0
    loss: int = 0


def store_games(connection: Connection, batch: Sequence[FinishedGame]) -> list[StoredGame]:
    ledger = Ledger(connection, {_user_id(game, color) for game in batch for color in Color})
    stored = load_games(connection, [game.created.id for game in batch])
    rows = []
    for game in batch:
        if game.created.id not in stored:
            rows.append(_rated_row(game, ledger))
            stored[game.created.id] = stored_game(rows[-1])
    if rows:
        connection.execute(insert(games), rows)
        totals.add_games(connection, rows)
    ledger.save()
    return [stored[game.created.id] for game in batch]


def correct_games(connection: Connection, corrected: Sequence[GameColumns]) -> None:
    """Give stored games these columns, the same ones for each. Their logs and ratings stay."""
    hold(connection, Lock.ARCHIVE)
    wanted, tally, changed = {game["id"]: game for game in corrected}, totals.Tally(), []
    shown = select(*(column for column in games.c if column is not games.c.log))
    for batch in in_batches(list(wanted)):
        for row in connection.execute(shown.where(games.c.id.in_(batch))).mappings():
            old, columns = dict(row), dict(wanted[row["id"]])
            if (new := old | columns) != old:
                tally.add(old, -1)
                tally.add(new)
                columns["game"] = columns.pop("id")
                changed.append(columns)
    if changed:
        connection.execute(update(games).where(games.c.id == bindparam("game")), changed)
        tally.save(connection)


def search_columns(
    tournament_id: str | None, created: GameCreated, result: GameResult, *, private: bool
) -> GameColumns:
    """All that a player's games are filtered, sorted and counted by."""
    return {
        "id": created.id,
        "tournament_id": tournament_id,
        "private": private,
        "white_id": created.white.name.lower(),
        "black_id": created.black.name.lower(),
        "speed": created.perf_type.value,
        "rated": created.rated and not result.unrated,
        "status": result.status.value,
        "winner": result.winner and result.winner.value,
        "created_ms": created.at_ms,
        "ended_ms": result.at_ms,
    }


def load_games(connection: Connection, ids: Sequence[str]) -> dict[str, StoredGame]:
    return {
        row["id"]: stored_game(row)
        for batch in in_batches(ids)
        for row in connection.execute(select(games).where(games.c.id.in_(batch))).mappings()
    }


def count_games(connection: Connection, user_id: str, *, include_private: bool) -> GameCount:
    count = GameCount()
    for row in connection.execute(select(game_counts).where(game_counts.c.user_id == user_id)):
        if include_private or not row.private:
            count.all += row.played
            count.rated += row.rated
            count.win += row.won
            count.draw += row.drawn
            count.loss += row.lost
    scores = list(_hall_scores(connection, user_id, include_private=include_private))
    count.all += len(scores)
    count.rated += len(scores)
    count.win += scores.count(1)
    count.draw += scores.count(0.5)
    count.loss += scores.count(0)
    return count


def _hall_scores(connection: Connection, user_id: str, *, include_private: bool) -> Iterator[float]:
    """Of rated games in finished events. They have no row, so the ledger's last word counts."""
    event, entry = tournaments.c, rating_entries.c
    played = select(event.id).join(entries, entries.c.tournament_id == event.id)
    played = played.where(entries.c.user_id == user_id, event.over_the_board)
    played = played if include_private else played.where(~event.private, ~event.hidden)
    if ids := set(connection.scalars(played)):
        query = select(entry.game, entry.tournament_id, entry.score)
        rows = connection.execute(
            query.where(entry.user_id == user_id, entry.in_hall).order_by(entry.id)
        )
        latest = {game: score for game, id, score in rows if id in ids}
        yield from (score for score in latest.values() if score is not None)


def count_meetings(connection: Connection, one: str, other: str) -> int:
    """The public games between two users."""
    white, black = games.c.white_id, games.c.black_id
    query = select(func.count()).where(
        ((white == one) & (black == other)) | ((white == other) & (black == one)),
        games.c.status != Status.ABORTED.value,
        ~games.c.private,
    )
    return connection.scalar(query) or 0


def load_progress(
    connection: Connection, user_ids: Sequence[str]
) -> dict[tuple[str, PerfType], int]:
    """What each user's latest rated games at each speed have added to their rating."""
    return {
        (row.user_id, PerfType(row.speed)): sum(
            diff for *_, diff in totals.read_changes(row.latest)
        )
        for batch in in_batches(user_ids)
        for row in connection.execute(
            select(rating_changes).where(rating_changes.c.user_id.in_(batch))
        )
    }


def stored_game(row: Mapping[Any, Any]) -> StoredGame:
    white, black = (
        RatingAfter(row[f"{color}_rating"], row[f"{color}_provisional"], row[f"{color}_diff"])
        for color in Color
    )
    log = zlib.decompress(row["log"])
    return StoredGame(row["id"], row["tournament_id"], log, white, black, row["private"])


def _user_id(game: FinishedGame, color: Color) -> str:
    return game.created.player(color).name.lower()


def _rated_row(game: FinishedGame, ledger: Ledger) -> dict[str, object]:
    result = RatedResult.as_played(GameRecord(game.created, "", game.result))
    made = ledger.rate(result, game.tournament_id) if result else None
    row = search_columns(game.tournament_id, game.created, game.result, private=game.private)
    row["log"] = zlib.compress(game.log)
    for color in Color:
        perf = ledger.perfs[_user_id(game, color)][game.created.perf_type]
        rating = perf.rating_at(game.result.at_ms)
        row[f"{color}_rating"] = rating.shown
        row[f"{color}_provisional"] = rating.provisional
        row[f"{color}_diff"] = made[color].change if made else None
    return row
