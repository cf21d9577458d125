"""What each arena game is worth to a player, and why."""

from dataclasses import dataclass
from enum import StrEnum

from clocks.color import Color

SHORTEST_SCORING_DRAW_PLIES = 20
LONG_DRAW_PLIES = 60
SHORTEST_BERSERK_WIN_PLIES = 14


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"

    @classmethod
    def of(cls, color: Color, winner: Color | None) -> "Outcome":
        if winner is None:
            return cls.DRAW
        return cls.WIN if winner is color else cls.LOSS


class Reason(StrEnum):
    """The values are stable words for programs and translations; `text` is for people."""

    WIN = "win"
    STREAK_WIN = "streakWin"
    BERSERK_WIN = "berserkWin"
    BERSERK_STREAK_WIN = "berserkStreakWin"
    SHORT_BERSERK_WIN = "shortBerserkWin"
    SHORT_BERSERK_STREAK_WIN = "shortBerserkStreakWin"
    DRAW = "draw"
    STREAK_DRAW = "streakDraw"
    EARLY_DRAW = "earlyDraw"
    REPEATED_DRAW = "repeatedDraw"
    DRAW_SINCE_LAST_WIN = "drawSinceLastWin"
    LONG_DRAW = "longDraw"
    LOSS = "loss"
    ABORTED = "aborted"

    @property
    def text(self) -> str:
        return _TEXTS[self]


_TEXTS = {
    Reason.WIN: "win",
    Reason.STREAK_WIN: "win on a streak, doubled",
    Reason.BERSERK_WIN: "win, plus one for berserk",
    Reason.BERSERK_STREAK_WIN: "win on a streak, doubled, plus one for berserk",
    Reason.SHORT_BERSERK_WIN: "win, too short for the berserk point",
    Reason.SHORT_BERSERK_STREAK_WIN: "win on a streak, doubled, too short for the berserk point",
    Reason.DRAW: "draw",
    Reason.STREAK_DRAW: "draw on a streak, doubled",
    Reason.EARLY_DRAW: "draw in the first 10 moves",
    Reason.REPEATED_DRAW: "second draw in a row",
    Reason.DRAW_SINCE_LAST_WIN: "another draw with no win in between",
    Reason.LONG_DRAW: "another draw, but of 30 moves or more",
    Reason.LOSS: "loss",
    Reason.ABORTED: "game called off",
}
_PERFORMANCE_EDGE = {Outcome.WIN: 500, Outcome.DRAW: 0, Outcome.LOSS: -500}


@dataclass(frozen=True, slots=True)
class Score:
    """One cell of a sheet. `points` includes the doubling and the berserk bonus."""

    points: int
    outcome: Outcome
    reason: Reason
    doubled: bool = False
    berserk_bonus: bool = False


# What a game that was called off is worth. It goes on no sheet.
NO_SCORE = Score(0, Outcome.DRAW, Reason.ABORTED)


class Sheet:
    """One player's scores in one arena, oldest first. `performance` is None before a game."""

    __slots__ = (
        "_has_drawn_since_win",
        "_wins_running",
        "performance",
        "scores",
        "streakable",
        "total",
    )

    def __init__(self, streakable: bool = True) -> None:
        self.streakable = streakable
        self.scores: list[Score] = []
        self.total = 0
        self.performance: int | None = None
        self._wins_running = 0
        self._has_drawn_since_win = False

    @property
    def on_fire(self) -> bool:
        """Whether the next game counts double."""
        return self.streakable and self._wins_running >= 2

    @property
    def digits(self) -> str:
        """The points of each game, newest first, as Lichess writes a sheet."""
        return "".join(str(score.points) for score in reversed(self.scores))

    def add(self, outcome: Outcome, *, plies: int, berserk: bool, opponent_rating: int) -> Score:
        if outcome is Outcome.WIN:
            score = self._win(plies, berserk)
            self._has_drawn_since_win = False
        elif outcome is Outcome.DRAW:
            score = self.preview_draw(plies)
            self._has_drawn_since_win = True
        else:
            score = Score(0, outcome, Reason.LOSS)
        self._wins_running = self._wins_running + 1 if outcome is Outcome.WIN else 0
        self.scores.append(score)
        self.total += score.points
        self._update_performance(opponent_rating + _PERFORMANCE_EDGE[outcome])
        return score

    def preview_draw(self, plies: int) -> Score:
        """What the next game would score if it were drawn at this length."""
        if plies < SHORTEST_SCORING_DRAW_PLIES:
            return Score(0, Outcome.DRAW, Reason.EARLY_DRAW)
        if self.on_fire:
            return Score(2, Outcome.DRAW, Reason.STREAK_DRAW, doubled=True)
        if not self._has_drawn_since_win:
            return Score(1, Outcome.DRAW, Reason.DRAW)
        if plies >= LONG_DRAW_PLIES:
            return Score(1, Outcome.DRAW, Reason.LONG_DRAW)
        last_draws = [score.outcome is Outcome.DRAW for score in self.scores[-2:]]
        is_second = last_draws in ([True], [False, True])
        reason = Reason.REPEATED_DRAW if is_second else Reason.DRAW_SINCE_LAST_WIN
        return Score(0, Outcome.DRAW, reason)

    def _win(self, plies: int, berserk: bool) -> Score:
        doubled = self.on_fire
        bonus = berserk and plies >= SHORTEST_BERSERK_WIN_PLIES
        if bonus:
            reason = Reason.BERSERK_STREAK_WIN if doubled else Reason.BERSERK_WIN
        elif berserk:
            reason = Reason.SHORT_BERSERK_STREAK_WIN if doubled else Reason.SHORT_BERSERK_WIN
        else:
            reason = Reason.STREAK_WIN if doubled else Reason.WIN
        return Score((4 if doubled else 2) + bonus, Outcome.WIN, reason, doubled, bonus)

    def _update_performance(self, game_value: int) -> None:
        """A running mean, rounded half up after every game."""
        games = len(self.scores)
        total = (self.performance or 0) * (games - 1) + game_value
        self.performance = (2 * total + games) // (2 * games)
