"""A game as the fold of its log."""

from collections.abc import Iterable
from copy import copy
from typing import Self

from arena.game.events import (
    Berserked,
    BoardLate,
    Credited,
    DrawDeclined,
    DrawOffered,
    Evaluated,
    GameCreated,
    GameEnded,
    GameEvent,
    GameResult,
    Moved,
    Status,
    TakebackDeclined,
    TakebackOffered,
    TimeAdded,
    TookBack,
)
from arena.game.position import Position
from clocks.clock import Clock, Span
from clocks.color import BLACK, WHITE, Color


class GameState:
    """What can be read from a game. Only `apply` changes it.

    `length` counts the events applied, `GameCreated` included. `moves` are in UCI, and `clocks_ms`
    has the mover's time after each. `last_move_ms` starts as the time of creation. Plies count from
    the start of play, whoever moves first.
    """

    evaluations: tuple[Evaluated, ...] = ()
    #: A move ends the offer, so that it is always about the position that both sides saw.
    takeback_offer: Color | None = None
    takebacks = 0
    #: Who has asked, and at which ply, since the last takeback.
    _takeback_asked: tuple[tuple[Color, int], ...] = ()

    def __init__(self, created: GameCreated) -> None:
        self.created = created
        self.length = 1
        self.moves: list[str] = []
        self.clocks_ms: list[int] = []
        self.ended: GameEnded | None = None
        self.draw_offer: Color | None = None
        self.is_rated = created.rated
        self.last_event_ms = created.at_ms
        self.last_move_ms = created.at_ms
        self._clock = Clock.start(
            created.time_control,
            first_move_ms=created.first_move_ms,
            now_ms=created.at_ms,
            first=created.start.first,
        )
        self._offered_at_ply: dict[Color, int] = {}
        self._board_was_late: tuple[Color, ...] = ()
        self._known = Position.at(created.start)
        # The position after the move last decided on, which `apply` need not work out again.
        self._proposed = self._known

    @classmethod
    def replay(cls, events: Iterable[GameEvent]) -> Self:
        log = iter(events)
        created = next(log, None)
        if not isinstance(created, GameCreated):
            raise ValueError("a game's log starts with GameCreated")
        game = cls(created)
        for event in log:
            game.apply(event)
        return game

    def apply(self, event: GameEvent) -> None:
        """Take in the log's next event as recorded. After the end, events are only counted."""
        self.length += 1
        if self.ended:
            return
        self.last_event_ms = max(self.last_event_ms, event.at_ms)
        match event:
            case Moved():
                self._apply_move(event)
            case Berserked():
                self._clock = self._clock.berserked(event.color, event.clock_ms)
                if event.color is self.created.start.first and self.clocks_ms:
                    # One may go berserk after moving first, and a first clock is how PGN shows it.
                    self.clocks_ms[0] = event.clock_ms
            case DrawOffered():
                self.draw_offer = event.color
                self._offered_at_ply[event.color] = self.ply
            case DrawDeclined():
                self.draw_offer = None
            case TakebackOffered():
                self.takeback_offer = event.color
                self._takeback_asked = (*self._takeback_asked, (event.color, self.ply))
            case TakebackDeclined():
                self.takeback_offer = None
            case TookBack():
                self._take_back(event)
            case BoardLate():
                self._clock = self._clock.with_longer_countdown(event.color, event.refund_ms)
                self._board_was_late += (event.color,)
            case Credited():
                self._clock = self._clock.excused(event.until_ms - event.credit_ms, event.until_ms)
            case TimeAdded():
                self._clock = self._clock.with_more_time(event.color, event.added_ms)
                self.is_rated &= not event.unrated
            case Evaluated():
                self.evaluations += (event,)
            case GameEnded():
                self.ended = event
                self.is_rated &= not event.unrated
                self.draw_offer = self.takeback_offer = None

    def _take_back(self, event: TookBack) -> None:
        del self.moves[event.ply :], self.clocks_ms[event.ply :]
        self.evaluations = tuple(each for each in self.evaluations if each.ply <= event.ply)
        self.draw_offer, self.takeback_offer, self._takeback_asked = None, None, ()
        self._offered_at_ply = {c: min(ply, event.ply) for c, ply in self._offered_at_ply.items()}
        self.takebacks += 1
        self.last_move_ms = event.at_ms
        self._clock = self._clock.taken_back(
            event.ply, event.white_ms, event.black_ms, self.created.first_move_ms, event.at_ms
        )
        self._known = self._proposed = Position.at(self.created.start)

    def _apply_move(self, event: Moved) -> None:
        if self.takeback_offer:
            self.takeback_offer = None
        if self.draw_offer and self.draw_offer is not self.turn:
            self.draw_offer = None
        self.moves.append(event.uci)
        self.clocks_ms.append(event.clock_ms)
        self.last_move_ms = event.at_ms
        self._clock = self._clock.moved(event.clock_ms, event.quota_ms, event.at_ms)
        proposed = self._proposed
        if proposed.ply == len(self.moves) and proposed.last_move == event.uci:
            self._known = proposed

    @property
    def _position(self) -> Position:
        """Worked out on demand, since a game that is only relayed or archived needs no board."""
        while self._known.ply < len(self.moves):
            self._known = self._known.after(self.moves[self._known.ply])
        return self._known

    @property
    def ply(self) -> int:
        return len(self.moves)

    @property
    def turn(self) -> Color:
        return self._clock.turn

    @property
    def fen(self) -> str:
        return self._position.fen

    @property
    def status(self) -> Status:
        return self.ended.status if self.ended else Status.STARTED

    @property
    def winner(self) -> Color | None:
        """Who gets the win: Black for a drawn Armageddon, nobody for an aborted game."""
        if not self.ended or self.ended.status is Status.ABORTED:
            return None
        if self.ended.winner is None and self.created.time_control.is_armageddon:
            return BLACK
        return self.ended.winner

    def result(self) -> GameResult:
        if not self.ended:
            raise ValueError(f"game {self.created.id} is still being played")
        return GameResult(
            self.created.id,
            self.ended.status,
            self.winner,
            self.ply,
            self.ended.at_ms,
            white_berserk=self.is_berserk(WHITE),
            black_berserk=self.is_berserk(BLACK),
            unrated=self.created.rated and not self.is_rated,
        )

    def result_after(self, events: Iterable[GameEvent]) -> GameResult:
        """The result that these last events will give, so that it can be stored with them."""
        after = copy(self)
        after.moves, after.clocks_ms = list(self.moves), list(self.clocks_ms)
        after._offered_at_ply = {}
        for event in events:
            after.apply(event)
        return after.result()

    def color_of(self, name: str) -> Color | None:
        if name == self.created.white.name:
            return WHITE
        return BLACK if name == self.created.black.name else None

    def mover_of(self, ply: int) -> Color:
        first = self.created.start.first
        return first if ply & 1 else first.other

    @property
    def allows_takebacks(self) -> bool:
        """Only the casual game of a challenge."""
        return self.created.abortable and not self.created.rated

    def has_moved(self, color: Color) -> bool:
        return self._clock.next_move_number(color) > 1

    def is_berserk(self, color: Color) -> bool:
        return self._clock.side(color).berserk

    def remaining_ms(self, color: Color, now_ms: int) -> int:
        if self.ended:
            return self.ended.white_ms if color is WHITE else self.ended.black_ms
        return self._clock.remaining_ms(color, now_ms)

    def increment_ms(self, color: Color) -> int:
        """The increment in force for the next move of `color`, as bots are told it."""
        return self._clock.increment_ms(color)

    def countdown_ms(self, now_ms: int) -> int | None:
        """What the side to move has left for its first move, while that is still to come."""
        return None if self.ended else self._clock.countdown_ms(now_ms)

    def flag_at_ms(self, ping_ms: int | None) -> int | None:
        """The instant from which `time_out` ends the game, given the mover's measured ping."""
        return None if self.ended else self._clock.flag_at_ms(ping_ms)

    @property
    def deadline_ms(self) -> int | None:
        """When the countdown or the running clock reaches zero: the earliest possible flag."""
        return self.flag_at_ms(None)

    @property
    def charged_from_ms(self) -> int:
        """When the turn began or, if later, when its last credit ends."""
        return self._clock.charged_from_ms

    def owed_within(self, since_ms: int, until_ms: int) -> Span | None:
        """The earliest part of an outage for which the side to move has yet to be credited.

        An outage that began after the time had run out excuses nothing.
        """
        span = None if self.ended else self._clock.charged_within(since_ms, until_ms)
        return span if span and span[0] < self._clock.flag_at_ms() else None
