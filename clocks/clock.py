"""A game's two clocks as one immutable value: every change gives a new `Clock`."""

from typing import NamedTuple

from clocks import lag
from clocks.color import BLACK, WHITE, Color
from clocks.time_control import TimeControl

LONGEST_BOARD_REFUND_MS = 5_000

#: Since and until, in milliseconds.
Span = tuple[int, int]


# Named tuples, because one of each is made on every move and frozen dataclasses are slow to make.
class Side(NamedTuple):
    """One player's time and lag quota between turns, and their first-move countdown."""

    time_ms: int
    quota_ms: int
    countdown_ms: int
    berserk: bool = False


class Punch(NamedTuple):
    """The mover's time and lag quota after a move."""

    time_ms: int
    quota_ms: int


class Clock(NamedTuple):
    """The first two plies run against a countdown each; the clocks proper run from then on.

    The side to move has used the spans in `spent`, plus all time since `charged_from_ms`.
    That instant lies in the future while the clock stands still.
    """

    control: TimeControl
    lag_gain_ms: int
    white: Side
    black: Side
    ply: int
    turn: Color
    charged_from_ms: int
    spent: tuple[Span, ...] = ()

    @classmethod
    def start(
        cls, control: TimeControl, *, first_move_ms: int, now_ms: int, first: Color = WHITE
    ) -> "Clock":
        quota_ms = lag.starting_quota_ms(control)
        white = Side(control.starting_ms(WHITE), quota_ms, first_move_ms)
        black = Side(control.starting_ms(BLACK), quota_ms, first_move_ms)
        return cls(control, lag.gain_ms(control), white, black, 0, first, now_ms)

    @property
    def is_running(self) -> bool:
        """Whether both sides have made their first move."""
        return self.ply >= 2

    @property
    def spent_ms(self) -> int:
        return sum(until_ms - since_ms for since_ms, until_ms in self.spent) if self.spent else 0

    def charged_within(self, since_ms: int, until_ms: int) -> Span | None:
        """The earliest part of this span for which the side to move still pays."""
        for from_ms, to_ms in (*self.spent, (self.charged_from_ms, until_ms)):
            if max(from_ms, since_ms) < min(to_ms, until_ms):
                return max(from_ms, since_ms), min(to_ms, until_ms)
        return None

    def side(self, color: Color) -> Side:
        return self.white if color is WHITE else self.black

    def next_move_number(self, color: Color) -> int:
        """From 1 at the start of play."""
        return (self.ply + (color is not self.turn)) // 2 + 1

    def elapsed_ms(self, now_ms: int) -> int:
        """What the running turn has cost so far."""
        return self.spent_ms + max(0, now_ms - self.charged_from_ms)

    def remaining_ms(self, color: Color, now_ms: int) -> int:
        time_ms = self.side(color).time_ms
        if self.is_running and color is self.turn:
            return max(0, time_ms - self.elapsed_ms(now_ms))
        return time_ms

    def countdown_ms(self, now_ms: int) -> int | None:
        """What is left of the first-move countdown, while one runs."""
        if self.is_running:
            return None
        return max(0, self.side(self.turn).countdown_ms - self.elapsed_ms(now_ms))

    def increment_ms(self, color: Color) -> int:
        """The increment in force for the next move of `color`."""
        control = self.control
        if self.side(color).berserk or self.next_move_number(color) < control.increment_from_move:
            return 0
        if control.black_odds and color is BLACK:
            return control.black_odds.increment_ms
        return control.increment_ms

    def flag_at_ms(self, ping_ms: int | None = None) -> int:
        """The first instant at which the side to move is too late, lag allowed for."""
        side = self.side(self.turn)
        if self.is_running:
            allowed_ms = side.time_ms + lag.grace_ms(side.quota_ms, ping_ms)
        else:
            allowed_ms = side.countdown_ms
        return self.charged_from_ms + allowed_ms - self.spent_ms

    def punch(
        self, now_ms: int, *, lag_ms: int = 0, ping_ms: int | None = None, is_last: bool = False
    ) -> Punch | None:
        """What a move received now leaves its player, or None if it is too late.

        A move that ends the game (`is_last`) earns no increment.
        """
        color = self.turn
        time_ms, quota_ms, countdown_ms, _ = self.side(color)
        elapsed_ms = self.elapsed_ms(now_ms)
        if not self.is_running:
            return Punch(time_ms, quota_ms) if elapsed_ms < countdown_ms else None
        refund_ms = lag.refund_ms(min(lag_ms, elapsed_ms), quota_ms, ping_ms)
        time_ms -= elapsed_ms
        if time_ms <= 0 and time_ms + min(refund_ms, lag.grace_ms(quota_ms, ping_ms)) <= 0:
            return None
        time_ms += refund_ms + (0 if is_last else self.increment_ms(color))
        return Punch(time_ms, lag.next_quota_ms(quota_ms - refund_ms, self.lag_gain_ms, ping_ms))

    def berserk_ms(self, color: Color) -> int:
        """The time that going berserk would leave `color`."""
        cost_ms = self.control.starting_ms(color) - self.control.starting_ms(color, berserk=True)
        return self.side(color).time_ms - cost_ms

    def moved(self, time_ms: int, quota_ms: int, at_ms: int) -> "Clock":
        control, lag_gain_ms, white, black, ply, turn, _, _ = self
        if turn is BLACK:
            black, turn = Side(time_ms, quota_ms, 0, black.berserk), WHITE
        else:
            white, turn = Side(time_ms, quota_ms, 0, white.berserk), BLACK
        return Clock(control, lag_gain_ms, white, black, ply + 1, turn, at_ms)

    def taken_back(
        self, ply: int, white_ms: int, black_ms: int, first_move_ms: int, at_ms: int
    ) -> "Clock":
        """A first move that is taken back has its countdown again."""
        return self._replace(
            white=self.white._replace(time_ms=white_ms, countdown_ms=first_move_ms),
            black=self.black._replace(time_ms=black_ms, countdown_ms=first_move_ms),
            ply=ply,
            turn=self.turn.other if (self.ply - ply) & 1 else self.turn,
            charged_from_ms=at_ms,
            spent=(),
        )

    def berserked(self, color: Color, time_ms: int) -> "Clock":
        return self._with(color, self.side(color)._replace(time_ms=time_ms, berserk=True))

    def with_more_time(self, color: Color, added_ms: int) -> "Clock":
        side = self.side(color)
        return self._with(color, side._replace(time_ms=side.time_ms + added_ms))

    def with_longer_countdown(self, color: Color, added_ms: int) -> "Clock":
        side = self.side(color)
        return self._with(color, side._replace(countdown_ms=side.countdown_ms + added_ms))

    def excused(self, since_ms: int, until_ms: int) -> "Clock":
        """The running clock or countdown stands still between two instants."""
        spent = tuple(
            part
            for from_ms, to_ms in (*self.spent, (self.charged_from_ms, since_ms))
            for part in ((from_ms, min(to_ms, since_ms)), (max(from_ms, until_ms), to_ms))
            if part[0] < part[1]
        )
        return self._replace(spent=spent, charged_from_ms=max(until_ms, self.charged_from_ms))

    def _with(self, color: Color, side: Side) -> "Clock":
        return self._replace(white=side) if color is WHITE else self._replace(black=side)
