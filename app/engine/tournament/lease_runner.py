"""Competes for the lease of each log that is awake, and directs it while this node has that.

One that has nothing to do until later has no lease and no task. An event or a timer wakes it.
"""

import asyncio
import logging
from collections.abc import Set
from contextlib import suppress

from app.engine.cluster.lease import RENEW_S, Lease
from app.engine.cluster.presence import Presence
from app.engine.log.replica import LiveHost
from app.engine.tournament import archiver, director
from app.engine.tournament.archiver import Archiver, Archiving
from app.engine.tournament.director import Directing, Director
from app.engine.tournament.hosts import Hosts
from app.platform.errors import Unavailable
from app.platform.redis.store import Lifeline
from app.platform.tasks import Duties, Tasks, repeat
from arena.sleep import sleeps_until_ms
from arena.tournament.tournament import Tournament

log = logging.getLogger(__name__)

_RELEASE_S = 0.5
#: So that the lease is taken by the time that something is due.
_WAKES_EARLY_MS = 2_000
#: Our timers may drift from Redis's clock.
_LONGEST_SLEEP_MS = 300_000


class LeaseRunner:
    def __init__(
        self,
        lifeline: Lifeline,
        hosts: Hosts,
        directing: Directing,
        archiving: Archiving,
        presence: Presence,
        duties: Duties,
    ) -> None:
        self._lifeline, self._hosts, self._presence = lifeline, hosts, presence
        self._directing, self._archiving, self._duties = directing, archiving, duties
        #: One for each log whose lease this node holds.
        self.archivers: dict[str, Archiver] = {}
        self._awake: set[LiveHost] = set()
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._is_stopped = False
        hosts.on_follow.append(self._follow)
        hosts.on_retire.append(self._cancel_alarm)

    @property
    def asleep(self) -> Set[str]:
        return self._alarms.keys()

    def holds(self, id: str) -> bool:
        return id in self.archivers

    def looks_after(self, id: str) -> bool:
        """Whether this node directs it or, while it sleeps, does any chore for it."""
        return self._directing.heartbeat.is_first if id in self._alarms else self.holds(id)

    def stop(self) -> None:
        self._is_stopped = True
        while self._alarms:
            self._alarms.popitem()[1].cancel()

    def _follow(self, live: LiveHost) -> None:
        live.listen(self._look)
        self._look(live)

    def _look(self, live: LiveHost, event: object = None) -> None:
        if live in self._awake or self._is_stopped or not self._is_followed(live):
            return
        self._cancel_alarm(live)
        if sleep_s := self._sleep_s(live):
            self._alarms[live.id] = asyncio.get_running_loop().call_later(sleep_s, self._look, live)
        else:
            self._awake.add(live)
            self._duties.spawn(self._compete(live))

    def _cancel_alarm(self, live: LiveHost) -> None:
        if alarm := self._alarms.pop(live.id, None):
            alarm.cancel()

    def _sleep_s(self, live: LiveHost) -> float:
        left_ms = sleeps_until_ms(live.state) - self._directing.time.now_ms() - _WAKES_EARLY_MS
        if not self._presence.local:
            # A node that serves somebody is the better director, and has first refusal.
            left_ms += _WAKES_EARLY_MS // 2
        return min(max(0, left_ms), _LONGEST_SLEEP_MS) / 1000

    async def _compete(self, live: LiveHost) -> None:
        try:
            while self._is_followed(live) and not self._sleep_s(live):
                lease = Lease(self._lifeline, live.id, self._directing.machine.token())
                with suppress(Unavailable):
                    if await lease.take():
                        await self._hold(live, lease)
                        continue
                await asyncio.sleep(RENEW_S)
        finally:
            self._awake.discard(live)
        self._look(live)

    async def _hold(self, live: LiveHost, lease: Lease) -> None:
        if isinstance(live.state, Tournament) and live.state.started_ms is not None:
            facts = {"event": "takeover", "tournament": live.id}
            log.info("This node takes over tournament %s", live.id, extra=facts)
        ours = self.archivers[live.id] = Archiver(self._archiving, live)
        tasks = Tasks()
        tasks.spawn(repeat(Director(self._directing, live, lease.token).step, director.TICK_S))
        tasks.spawn(repeat(ours.step, archiver.TICK_S))
        try:
            while self._is_followed(live) and not self._sleep_s(live):
                await asyncio.sleep(RENEW_S)
                with suppress(Unavailable):
                    if not await lease.renew():
                        return
        finally:
            if self.archivers.get(live.id) is ours:
                del self.archivers[live.id]
            await tasks.stop()
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(_RELEASE_S):
                    await lease.release()

    def _is_followed(self, live: LiveHost) -> bool:
        return self._hosts.live.get(live.id) is live
