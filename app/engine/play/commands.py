"""The one way to change a game: decide on our copy, and append to the log as we know it.

If another node got there first, we catch up and decide again. Every move comes this way, so each
step calls the next, and a task is made only when there is something unusual to wait for.
"""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.time import ServerTime
from app.engine.log.logs import Logs, Note, NotStored
from app.engine.log.replica import LiveGame
from app.engine.play.backlog import Backlog
from app.engine.play.clock_credit import ClockCredit
from app.platform.errors import Unavailable
from app.platform.patience import SILENCE_MS
from app.platform.tasks import Done, Tasks
from arena.errors import Refused
from arena.game.events import GameEnded, GameEvent, Moved
from arena.game.game import Game

log = logging.getLogger(__name__)

Events = Sequence[GameEvent]
Command = Callable[[Game], Events]

_HELD_UP_MS = 100
_ATTEMPTS = 3


@dataclass(slots=True)
class _Order:
    live: LiveGame
    now_ms: int
    command: Command
    done: Done[Events]
    note: Note | None
    attempts: int = 0


class Commands:
    def __init__(
        self,
        logs: Logs,
        heartbeat: Heartbeat,
        clock_credit: ClockCredit,
        time: ServerTime,
        background: Tasks,
    ) -> None:
        self._logs, self._heartbeat, self._clock_credit = logs, heartbeat, clock_credit
        self._time, self._background = time, background
        #: For each game that has a command under way, those that wait behind it.
        self.waiting: dict[LiveGame, list[_Order]] = {}
        self.moves_stored = 0
        self._backlog = Backlog(self._decide)

    def give(
        self,
        live: LiveGame,
        now_ms: int,
        command: Command,
        done: Done[Events],
        note: Note | None = None,
    ) -> None:
        """Store what `command` decides, after any credit due, and tell `done` once it is applied.

        Commands of one game take turns in the order received, so a flag never overtakes a move.
        `note` is stored with the events, in the tournament's log.
        """
        order = _Order(live, now_ms, command, done, note)
        if live in self.waiting:
            self.waiting[live].append(order)
        else:
            self.waiting[live] = []
            self._backlog.enter(order)

    def _decide(self, order: _Order) -> None:
        live, now_ms = order.live, order.now_ms
        expires_ms, decided_ms = self._heartbeat.fresh_until_ms(live.id), self._time.now_ms()
        if decided_ms >= expires_ms:
            return self._decide_again(order, self._heartbeat.wait_until_fresh(live.id))
        game = live.state
        try:
            credit = self._clock_credit.events(game, now_ms)
            if not (events := credit or order.command(game)):
                return self._finish(order, events)
            last, note = events[-1], None if credit else order.note
            if type(last) is GameEnded:
                note = Note(live.id, game.result_after(events))
            else:
                # Only an ending cannot be made good once an outage has come to light.
                expires_ms = decided_ms + SILENCE_MS
            if decided_ms - now_ms > _HELD_UP_MS and type(last) is Moved:
                # The mover's clock stopped on receipt; the opponent's must not start then.
                events = [*events[:-1], replace(last, at_ms=max(last.at_ms, decided_ms))]
            stored = partial(self._stored, order, None if credit else events, game.length)
            return self._logs.append_to_game(live, events, note, expires_ms, stored)
        except Refused as refusal:
            return self._decide_again(order, self._catch_up(live, game.length, refusal))
        except Exception as error:
            return self._finish(order, error)

    def _stored(
        self, order: _Order, events: Events | None, known: int, index: int | Exception
    ) -> None:
        """`events` is None if a credit went first."""
        if isinstance(index, Exception):
            self._finish(order, index)
        elif index >= 0 and events:
            self.moves_stored += Moved in map(type, events)
            self._finish(order, events)
        elif index == NotStored.REFUSED or (index >= 0 and order.live.state.length == known):
            # A copy that is followed no longer has not heard of its own credit.
            changed = Refused("This game has changed; load it again", code="reload")
            self._decide_again(order, self._catch_up(order.live, known, changed))
        elif index == NotStored.LATE and order.attempts + 1 == _ATTEMPTS:
            self._finish(order, Unavailable())
        else:
            order.attempts += index == NotStored.LATE
            self._backlog.enter(order)

    async def _catch_up(self, live: LiveGame, known: int, refusal: Refused) -> None:
        """A refusal is final only on the latest state."""
        await self._logs.catch_up(live)
        if live.state.length == known:
            raise refusal

    def _decide_again(self, order: _Order, first: Awaitable[None]) -> None:
        def go_on(error: Exception | None) -> None:
            if error:
                self._finish(order, error)
            else:
                self._backlog.enter(order)

        self._background.report(first, go_on)

    def _finish(self, order: _Order, outcome: Events | Exception) -> None:
        if isinstance(outcome, Unavailable):
            self._clock_credit.note_wait(order.live.state, order.now_ms)
        try:
            order.done(outcome)
        except Exception:
            log.exception("A command of %s could not be answered", order.live.id)
        if behind := self.waiting[order.live]:
            self._backlog.enter(behind.pop(0))
        else:
            del self.waiting[order.live]
