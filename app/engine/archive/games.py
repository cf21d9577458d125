"""Finished games as rows, and what storing one does to its players' ratings."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, func, insert, select, union_all, update

from app.engine.archive.ratings import Perf, load_perfs, save_perfs
from app.platform.sql.dialects import Lock, hold, in_batches
from app.platform.sql.tables import games
from arena.game.events import GameCreated, GameResult, Status
from clocks.color import WHITE, Color
from clocks.time_control import Speed

_PROGRESS_GAMES = 12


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
    hold(connection, Lock.ARCHIVE)
    stored = load_games(connection, [game.created.id for game in batch])
    perfs = load_perfs(connection, {_user_id(game, color) for game in batch for color in Color})
    changed: dict[tuple[str, Speed], Perf] = {}
    rows = []
    for game in batch:
        if game.created.id in stored:
            continue
        speed = game.created.time_control.speed
        before = {color: perfs[_user_id(game, color)][speed] for color in Color}
        after = _rate(game, before) if _is_rated(game) else before
        if _is_rated(game):
            for color, perf in after.items():
                user_id = _user_id(game, color)
                perfs[user_id][speed] = changed[user_id, speed] = perf
        rows.append(_row(game, before, after))
        stored[game.created.id] = stored_game(rows[-1])
    if rows:
        connection.execute(insert(games), rows)
    save_perfs(connection, changed)
    return [stored[game.created.id] for game in batch]


def correct_games(connection: Connection, results: Sequence[GameResult]) -> None:
    """Give stored games the results that the arbiter has ruled. Their logs and ratings stay."""
    for result in results:
        ruled = {"status": result.status.value, "winner": result.winner and result.winner.value}
        connection.execute(update(games).where(games.c.id == result.game).values(ruled))


def load_games(connection: Connection, ids: Sequence[str]) -> dict[str, StoredGame]:
    return {
        row["id"]: stored_game(row)
        for batch in in_batches(ids)
        for row in connection.execute(select(games).where(games.c.id.in_(batch))).mappings()
    }


def count_games(connection: Connection, user_id: str, *, include_private: bool) -> GameCount:
    count = GameCount()
    for color in Color:
        query = (
            select(games.c.rated, games.c.winner, func.count())
            .where(games.c[f"{color}_id"] == user_id, games.c.status != Status.ABORTED.value)
            .group_by(games.c.rated, games.c.winner)
        )
        if not include_private:
            query = query.where(~games.c.private)
        for rated, winner, number in connection.execute(query):
            count.all += number
            count.rated += number if rated else 0
            count.win += number if winner == color else 0
            count.draw += number if winner is None else 0
            count.loss += number if winner == color.other else 0
    return count


def count_meetings(connection: Connection, one: str, other: str) -> int:
    """The public games between two users."""
    white, black = games.c.white_id, games.c.black_id
    query = select(func.count()).where(
        ((white == one) & (black == other)) | ((white == other) & (black == one)),
        games.c.status != Status.ABORTED.value,
        ~games.c.private,
    )
    return connection.scalar(query) or 0


def load_progress(connection: Connection, user_ids: Sequence[str]) -> dict[tuple[str, Speed], int]:
    """What each user's latest rated games at each speed have added to their rating."""
    progress = {}
    for batch in in_batches(user_ids):
        seats = union_all(
            *(
                select(
                    games.c[f"{color}_id"].label("user_id"),
                    games.c[f"{color}_diff"].label("diff"),
                    games.c.speed,
                    games.c.ended_ms,
                ).where(games.c[f"{color}_id"].in_(batch), games.c[f"{color}_diff"].is_not(None))
                for color in Color
            )
        ).subquery()
        age = func.row_number().over(
            partition_by=(seats.c.user_id, seats.c.speed), order_by=seats.c.ended_ms.desc()
        )
        aged = select(seats, age.label("age")).subquery()
        query = (
            select(aged.c.user_id, aged.c.speed, func.sum(aged.c.diff))
            .where(aged.c.age <= _PROGRESS_GAMES)
            .group_by(aged.c.user_id, aged.c.speed)
        )
        for user_id, speed, gain in connection.execute(query):
            progress[user_id, Speed(speed)] = gain
    return progress


def stored_game(row: Mapping[Any, Any]) -> StoredGame:
    white, black = (
        RatingAfter(row[f"{color}_rating"], row[f"{color}_provisional"], row[f"{color}_diff"])
        for color in Color
    )
    log = zlib.decompress(row["log"])
    return StoredGame(row["id"], row["tournament_id"], log, white, black, row["private"])


def _user_id(game: FinishedGame, color: Color) -> str:
    return game.created.player(color).name.lower()


def _is_rated(game: FinishedGame) -> bool:
    return (
        game.created.rated and not game.result.unrated and game.result.status is not Status.ABORTED
    )


def _rate(game: FinishedGame, before: Mapping[Color, Perf]) -> dict[Color, Perf]:
    at_ms, winner = game.result.at_ms, game.result.winner
    after = {}
    for color, perf in before.items():
        rating = perf.rating_at(at_ms).after_game(
            before[color.other].rating_at(at_ms),
            0.5 if winner is None else float(winner is color),
            halved=game.created.player(color.other).bot and not game.created.player(color).bot,
        )
        after[color] = Perf(rating, perf.games + 1, max(at_ms, perf.played_ms or 0))
    return after


def _row(
    game: FinishedGame, before: Mapping[Color, Perf], after: Mapping[Color, Perf]
) -> dict[str, object]:
    row: dict[str, object] = {
        "id": game.created.id,
        "tournament_id": game.tournament_id,
        "private": game.private,
        "speed": game.created.time_control.speed.value,
        "rated": game.created.rated and not game.result.unrated,
        "status": game.result.status.value,
        "winner": game.result.winner and game.result.winner.value,
        "created_ms": game.created.at_ms,
        "ended_ms": game.result.at_ms,
        "log": zlib.compress(game.log),
    }
    for color in Color:
        rating = after[color].rating_at(game.result.at_ms)
        diff = rating.shown - before[color].rating.shown
        row[f"{color}_id"] = _user_id(game, color)
        row[f"{color}_rating"] = rating.shown
        row[f"{color}_provisional"] = rating.provisional
        row[f"{color}_diff"] = diff if _is_rated(game) else None
    return row
