"""Games as their spectators see them, in an event that holds its moves back."""

import asyncio

from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveGame
from app.features.games.policy import shown_at
from app.features.watch import game_views as views
from app.transport.outbox import Outbox
from app.transport.socket.fanout import Fanout
from app.transport.wire import text
from arena.game.events import GameEvent
from arena.game.game import Game


class DelayedFeed:
    """`events` is the whole log so far, and `game` what may be shown of it."""

    def __init__(
        self,
        live: LiveGame,
        events: list[GameEvent],
        delay_ms: int,
        fanout: Fanout,
        time: ServerTime,
    ) -> None:
        self._live, self._delay_ms, self._fanout, self._time = live, delay_ms, fanout, time
        self.events, self.game = events, Game.replay(events[:1])
        self.readers: dict[Outbox, None] = {}
        self._timer: asyncio.TimerHandle | None = None
        live.listen(self._hear)
        self._release()

    @property
    def now_ms(self) -> int:
        return self._time.now_ms() - self._delay_ms

    def close(self) -> None:
        self._live.unlisten(self._hear)
        self._cancel_timer()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _hear(self, live: LiveGame, event: GameEvent) -> None:
        self.events.append(event)
        if live.state.ended or not self._timer:
            self._release()

    def _release(self) -> None:
        self._cancel_timer()
        for event in shown_at(self.events, self.now_ms)[self.game.length :]:
            self.game.apply(event)
            self._fanout.put(self.readers, text(views.event_frame(self.game, event)))
        for held in self.events[self.game.length :][:1]:
            wait_s = (held.at_ms - self.now_ms + 1) / 1000
            self._timer = asyncio.get_running_loop().call_later(wait_s, self._release)
