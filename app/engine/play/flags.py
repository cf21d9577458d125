"""Ends the games whose time has run out, by one timer a game that most moves never touch."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveGame
from app.engine.play.games import Games
from app.platform.errors import Unavailable
from app.platform.tasks import Duties
from arena.game.events import GameEvent
from arena.game.game import Game

_RETRY_MS = 100
#: After an outage every game is due at once, which must not starve moves or the next heartbeat.
_SETTLED_AT_ONCE = 50
#: Only the holder knows the mover's ping, so others allow for the longest grace.
_ANY_PING_MS = 60_000
#: How long the node that holds the mover has to flag them, or to store their move, before we do.
_HOLDER_FIRST_MS = 300


class Flags:
    def __init__(
        self,
        games: Games,
        heartbeat: Heartbeat,
        presence: Presence,
        time: ServerTime,
        duties: Duties,
    ) -> None:
        self._games, self._heartbeat, self._presence = games, heartbeat, presence
        self._time, self._background = time, duties
        self._timers: dict[str, tuple[int, asyncio.TimerHandle]] = {}
        self._stopped = False
        self._queue: deque[LiveGame] = deque()
        self._queued: set[LiveGame] = set()
        self._workers = 0
        games.on_follow.append(self._watch)
        heartbeat.on_outage.append(self._credit_all)

    async def settle(self, live: LiveGame) -> None:
        """Credit what is due, then flag if the time is up."""
        now_ms = self._time.now_ms()
        try:
            await self._games.submit(live, now_ms, lambda game: self._time_out(game, now_ms))
        finally:
            self._arm(live, not_before_ms=self._time.now_ms() + _RETRY_MS, now_ms=now_ms)

    def stop(self) -> None:
        self._stopped = True
        for _, timer in self._timers.values():
            timer.cancel()

    def _watch(self, live: LiveGame) -> None:
        if stale := self._timers.pop(live.id, None):
            stale[1].cancel()
        live.listen(self._changed)
        self._arm(live)
        if self._games.time_owed(live.state):
            self._enqueue(live)

    def _changed(self, live: LiveGame, event: GameEvent) -> None:
        armed, deadline_ms = self._timers.get(live.id), live.state.deadline_ms
        if not (armed and deadline_ms and armed[0] <= deadline_ms) or self._games.time_owed(
            live.state
        ):
            self._arm(live)

    def _credit_all(self) -> None:
        for live in self._games.live.values():
            self._enqueue(live)

    def _enqueue(self, live: LiveGame) -> None:
        if live not in self._queued and not self._stopped:
            self._queued.add(live)
            self._queue.append(live)
            if self._workers < _SETTLED_AT_ONCE:
                self._workers += 1
                self._background.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._queue:
                self._queued.remove(live := self._queue.popleft())
                now_ms = self._time.now_ms()
                if now_ms >= self._heartbeat.fresh_until_ms(live.id):
                    # To wait for a shard that is away would hold up the games on the others.
                    self._arm(live, not_before_ms=now_ms + 5 * _RETRY_MS, now_ms=now_ms)
                elif self._games.live.get(live.id) is live:
                    with suppress(Unavailable):
                        await self.settle(live)
                await asyncio.sleep(0)
        finally:
            self._workers -= 1

    def _due_ms(self, game: Game) -> int | None:
        """When to look again: at the end of an excuse, or else at the flag."""
        if owed := self._games.time_owed(game):
            return max(until_ms for _, until_ms in owed)
        return game.flag_at_ms(self._presence.ping_ms(game.created.player(game.turn).name))

    def _arm(self, live: LiveGame, *, not_before_ms: int = 0, now_ms: int = 0) -> None:
        """A timer that is set too early stays: when it rings it finds nothing and is set again."""
        if self._games.live.get(live.id, live) is not live:
            return
        is_ours = not self._stopped and live.id in self._games.live
        due_ms = self._due_ms(live.state) if is_ours else None
        if due_ms is not None and due_ms <= now_ms:
            due_ms = not_before_ms
        if armed := self._timers.get(live.id):
            if due_ms is not None and armed[0] <= due_ms:
                return
            self._timers.pop(live.id)[1].cancel()
        if due_ms is not None:
            delay_s = (due_ms - self._time.now_ms() + 1) / 1000
            timer = asyncio.get_running_loop().call_later(delay_s, self._ring, live)
            self._timers[live.id] = (due_ms, timer)

    def _ring(self, live: LiveGame) -> None:
        del self._timers[live.id]
        due_ms = self._due_ms(live.state) if live.id in self._games.live else None
        if due_ms is not None and due_ms <= self._time.now_ms():
            self._enqueue(live)
        else:
            self._arm(live)

    def _time_out(self, game: Game, now_ms: int) -> Sequence[GameEvent]:
        deadline_ms = game.flag_at_ms(ping_ms=_ANY_PING_MS)
        if deadline_ms is None or self._games.time_owed(game):
            return ()
        mover = game.created.player(game.turn).name
        if mover not in self._presence.local:
            # A holder that has not beaten since the deadline may be having an outage.
            for node in self._presence.other_holders(mover):
                if self._heartbeat.heard_ms[node] < deadline_ms + _HOLDER_FIRST_MS:
                    return ()
        return game.time_out(now_ms, ping_ms=self._presence.ping_ms(mover))
