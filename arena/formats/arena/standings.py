"""An arena's leaderboard, kept in order one result at a time."""

from dataclasses import dataclass

from sortedcontainers import SortedList

from arena.formats.arena.scoring import NO_SCORE, Outcome, Score, Sheet
from arena.game.events import GameCreated, GameResult, Status
from clocks.color import BLACK, WHITE, Color

#: Less is better: minus the score, having no game, minus the tie-break, the entry, the name.
Merit = tuple[int, bool, int, int, str]


@dataclass(slots=True)
class _Row:
    name: str
    rating: int
    entry: int
    sheet: Sheet

    @property
    def key(self) -> Merit:
        performance = self.sheet.performance
        tie_break = self.rating if performance is None else performance
        return -self.sheet.total, performance is None, -tie_break, self.entry, self.name


class Standings:
    """Ordered by score, then performance, then earlier entry. Those with no game come last.

    Reading about a name that is not entered raises `KeyError`.
    """

    def __init__(self, streakable: bool = True) -> None:
        self.streakable = streakable
        self._rows: dict[str, _Row] = {}
        self._order: SortedList[Merit] = SortedList()
        self._entries = 0

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, name: object) -> bool:
        return name in self._rows

    def enter(self, name: str, rating: int) -> None:
        """Add a player. One who is already entered keeps their place and sheet."""
        if name not in self._rows:
            self._entries += 1
            row = self._rows[name] = _Row(name, rating, self._entries, Sheet(self.streakable))
            self._order.add(row.key)

    def remove(self, name: str) -> None:
        if row := self._rows.pop(name, None):
            self._order.remove(row.key)

    def rerate(self, name: str, rating: int) -> None:
        if row := self._rows.get(name):
            self._order.remove(row.key)
            row.rating = rating
            self._order.add(row.key)

    def record(self, created: GameCreated, result: GameResult) -> tuple[Score, Score]:
        """Score a game for White and for Black.

        Nothing is kept for a name that is not entered, nor for an aborted game.
        """
        if result.status is Status.ABORTED:
            return NO_SCORE, NO_SCORE
        return self._score(WHITE, created, result), self._score(BLACK, created, result)

    def _score(self, color: Color, created: GameCreated, result: GameResult) -> Score:
        row = self._rows.get(created.player(color).name)
        if row:
            self._order.remove(row.key)
        score = (row.sheet if row else Sheet()).add(
            Outcome.of(color, result.winner),
            plies=result.plies,
            berserk=result.is_berserk(color),
            opponent_rating=created.player(color.other).rating,
        )
        if row:
            self._order.add(row.key)
        return score

    def sheet(self, name: str) -> Sheet:
        """For reading: only `record` may add to it."""
        return self._rows[name].sheet

    def rating(self, name: str) -> int:
        return self._rows[name].rating

    def entry(self, name: str) -> int:
        """The player's number in order of entry, from 1."""
        return self._rows[name].entry

    def merit(self, name: str) -> Merit:
        return self._rows[name].key

    def rank(self, name: str) -> int:
        """From 1. Ranks are never shared."""
        return self._order.index(self._rows[name].key) + 1

    def names(self, start: int = 0, stop: int | None = None) -> list[str]:
        """A slice of the leaderboard; the leader is at 0."""
        return [key[-1] for key in self._order.islice(start, stop)]
