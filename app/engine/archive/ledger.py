"""The rating ledger: every change of rating is an entry, and a rating is the sum of its entries.

Entries are whole points and are only ever added. A game's first entry keeps its stakes, which are
what a loss, a draw and a win were worth at the time. A correction moves the player from one stake
to another, so later games stand, and the opposite correction undoes it exactly.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from sqlalchemy import Connection, bindparam, insert, select, update

from app.engine.archive import totals
from app.engine.archive.ratings import Basis, Perf, load_perfs, save_perfs
from app.platform.sql.dialects import Lock, hold, in_batches
from app.platform.sql.tables import games, rating_entries, users
from arena.game.perf_type import PerfType
from arena.rating import FLOOR, IMPORTED_DEVIATION, Rating, Stakes, estimated_stakes
from arena.tournament.events import NewRating
from arena.tournament.rated import RatedResult
from clocks.color import BLACK, WHITE, Color
from clocks.time_control import Speed

#: The speed of the rating that a club keeps, wherever its games are played.
CLUB_SPEED = PerfType.RAPID


class Cause(StrEnum):
    OPENING = "opening"
    GAME = "game"
    CORRECTION = "correction"
    VOID = "void"
    IMPORT = "import"
    ADJUSTMENT = "adjustment"


@dataclass(slots=True)
class Entry:
    """A row of the ledger. `rating` is the sum so far."""

    user_id: str
    speed: str
    cause: str
    at_ms: int
    change: int
    rating: int
    game: str | None = None
    tournament_id: str | None = None
    opponent_id: str | None = None
    in_hall: bool = False
    score: float | None = None
    if_lost: int | None = None
    if_drawn: int | None = None
    if_won: int | None = None
    by_id: str | None = None
    reason: str | None = None


ENTRY_COLUMNS = [rating_entries.c[name] for name in Entry.__slots__]


class Ledger:
    """These users' ratings, within one transaction. Nothing is stored until `save`."""

    def __init__(self, connection: Connection, user_ids: Iterable[str]) -> None:
        hold(connection, Lock.ARCHIVE)
        self._connection = connection
        self.perfs = load_perfs(connection, user_ids)
        self._changed: dict[tuple[str, PerfType], Perf] = {}
        self._entries: list[Entry] = []
        self._progress: dict[tuple[str, str], list[totals.Change]] = defaultdict(list)

    def rate(self, result: RatedResult, tournament_id: str | None) -> dict[Color, Entry]:
        """A game that has not been rated before."""
        perf_type, at_ms, made = result.perf_type, result.at_ms, {}
        players = {WHITE: result.white, BLACK: result.black}
        before = {color: self.perfs[p.name.lower()][perf_type] for color, p in players.items()}
        for color, player in players.items():
            perf, opponent, score = before[color], players[color.other], _own(result.score, color)
            assert score is not None
            own, other = perf.rating_at(at_ms), before[color.other].rating_at(at_ms)
            halved = opponent.bot and not player.bot
            rating = own.after_game(other, score, halved=halved)
            after = Perf(rating, perf.games + 1, max(at_ms, perf.played_ms or 0), Basis.PLAY)
            made[color] = entry = self._enter(
                player.name.lower(), perf_type, after, Cause.GAME, at_ms
            )
            entry.game, entry.tournament_id, entry.score = result.game, tournament_id, score
            entry.opponent_id, entry.in_hall = opponent.name.lower(), result.played is None
            entry.if_lost, entry.if_drawn, entry.if_won = own.stakes(other, halved=halved)
            self._progress[entry.user_id, perf_type].append((at_ms, result.game, entry.change))
        return made

    def correct(
        self, result: RatedResult, color: Color, past: Sequence[Entry], stakes: Stakes
    ) -> int:
        """Make one player's entries for a game add up to `result`. Gives their sum."""
        first, score = past[0], _own(result.score, color)
        was = past[-1].score if len(past) > 1 or first.in_hall else _own(result.played, color)
        total = 0 if score is None else stakes[int(2 * score)]
        if score != was:
            perf = self.perfs[first.user_id][result.perf_type]
            moved = perf.rating.value + total - sum(entry.change for entry in past)
            count = perf.games + (score is not None) - (was is not None)
            after = replace(perf, rating=replace(perf.rating, value=moved), games=count)
            cause = Cause.VOID if score is None else Cause.CORRECTION
            entry = self._enter(first.user_id, result.perf_type, after, cause, result.at_ms)
            entry.game, entry.tournament_id, entry.score = first.game, first.tournament_id, score
            entry.opponent_id, entry.in_hall = first.opponent_id, first.in_hall
            entry.by_id, entry.reason = result.by.lower(), result.reason
            self._progress[first.user_id, first.speed].append((first.at_ms, result.game, total))
        return total

    def set(
        self,
        user_id: str,
        perf_type: PerfType,
        rating: int,
        at_ms: int,
        *,
        by: str = "",
        reason: str = "",
    ) -> None:
        """An admin's adjustment or, with nobody to sign it, an import."""
        perf = self.perfs[user_id][perf_type]
        old = perf.rating_at(at_ms)
        new = Rating(max(rating, FLOOR), min(old.deviation, IMPORTED_DEVIATION), old.volatility)
        after = Perf(new, perf.games, at_ms, Basis.ADJUSTMENT if by else Basis.IMPORT)
        entry = self._enter(
            user_id, perf_type, after, Cause.ADJUSTMENT if by else Cause.IMPORT, at_ms
        )
        entry.by_id, entry.reason = by.lower() or None, reason or None

    def outdate(self, user_id: str, perf_type: PerfType) -> None:
        """The rating stays, but the roster now has a later one."""
        if (perf := self.perfs[user_id][perf_type]).played_ms is not None:
            self._changed[user_id, perf_type] = replace(perf, basis=Basis.IMPORT)

    def save(self) -> None:
        if self._entries:
            rows = [{name: getattr(e, name) for name in Entry.__slots__} for e in self._entries]
            self._connection.execute(insert(rating_entries), rows)
        save_perfs(self._connection, self._changed)
        totals.note_changes(self._connection, self._progress)

    def _enter(
        self, user_id: str, perf_type: PerfType, after: Perf, cause: Cause, at_ms: int
    ) -> Entry:
        before = self.perfs[user_id][perf_type]
        if before.played_ms is None:
            self._entries.append(opening(user_id, perf_type, before, at_ms))
        self.perfs[user_id][perf_type] = self._changed[user_id, perf_type] = after
        shown = after.rating.shown
        entry = Entry(
            user_id, perf_type.value, cause.value, at_ms, shown - before.rating.shown, shown
        )
        self._entries.append(entry)
        return entry


def opening(user_id: str, perf_type: PerfType, perf: Perf, at_ms: int) -> Entry:
    """The rating that an account starts with. It is stored along with the first change."""
    shown = perf.rating.shown
    return Entry(user_id, perf_type.value, Cause.OPENING.value, at_ms, shown, shown)


def follow_results(
    connection: Connection, tournament_id: str, results: Sequence[RatedResult]
) -> list[NewRating]:
    """Bring the ledger into line with these results. Doing it again adds nothing."""
    ledger = Ledger(connection, {p.name.lower() for r in results for p in (r.white, r.black)})
    known = _entries_of(connection, [result.game for result in results])
    news, diffs = [], []
    for result in results:
        names = {WHITE: result.white.name, BLACK: result.black.name}
        past = {color: known[result.game, name.lower()] for color, name in names.items()}
        if not any(past.values()):
            if result.played is not None or result.score is None:
                continue
            past = {color: [e] for color, e in ledger.rate(result, tournament_id).items()}
        diffs.append({"game": result.game} | dict.fromkeys(("white_diff", "black_diff"), 0))
        # The entries of an account go when it is deleted.
        for color, name in ((color, name) for color, name in names.items() if past[color]):
            other = (past[color.other] or past[color])[0]
            stakes = _stakes(past[color][0], other, _own(result.played, color))
            diffs[-1][f"{color}_diff"] = diff = ledger.correct(result, color, past[color], stakes)
            now = ledger.perfs[name.lower()][result.perf_type].rating
            news.append(NewRating(result.game, name, now.shown, now.provisional, diff, stakes))
    ledger.save()
    if diffs:
        connection.execute(update(games).where(games.c.id == bindparam("game")), diffs)
    return news


def import_ratings(connection: Connection, imported: Mapping[str, int], at_ms: int) -> None:
    """By user id. It replaces the ratings that are the club's: its usual speed, and a hall's."""
    ledger, in_hall = Ledger(connection, imported), set[tuple[str, str]]()
    for batch in in_batches(list(imported)):
        played = select(rating_entries.c.user_id, rating_entries.c.speed).distinct()
        played = played.where(rating_entries.c.user_id.in_(batch), rating_entries.c.in_hall)
        in_hall.update((user_id, perf_type) for user_id, perf_type in connection.execute(played))
    for user_id, rating in imported.items():
        for perf_type in map(PerfType, Speed):
            if perf_type is CLUB_SPEED or (user_id, perf_type) in in_hall:
                ledger.set(user_id, perf_type, rating, at_ms)
            else:
                ledger.outdate(user_id, perf_type)
    ledger.save()
    if imported:
        starts = [{"user": id, "start_rating": max(r, FLOOR)} for id, r in imported.items()]
        connection.execute(update(users).where(users.c.id == bindparam("user")), starts)


def _entries_of(connection: Connection, ids: Sequence[str]) -> dict[tuple[str, str], list[Entry]]:
    """By game and user id, oldest first."""
    found = defaultdict[tuple[str, str], list[Entry]](list)
    for batch in in_batches(ids):
        query = select(*ENTRY_COLUMNS).where(rating_entries.c.game.in_(batch))
        for row in connection.execute(query.order_by(rating_entries.c.id)):
            found[row.game, row.user_id].append(Entry(*row))
    return found


def _stakes(own: Entry, other: Entry, played: float | None) -> Stakes:
    if own.if_lost is None or own.if_drawn is None or own.if_won is None:
        # The game is older than the ledger.
        lead = (own.rating - own.change) - (other.rating - other.change)
        return estimated_stakes(lead, played or 0.0, own.change)
    return own.if_lost, own.if_drawn, own.if_won


def _own(whites: float | None, color: Color) -> float | None:
    return whites if whites is None or color is WHITE else 1 - whites
