"""Competes for each live log's lease, and runs its director and archiver while this node has it."""

import asyncio
import logging
from contextlib import suppress

from app.engine.cluster.lease import RENEW_S, Lease
from app.engine.log.replica import LiveHost
from app.engine.tournament import archiver, director
from app.engine.tournament.archiver import Archiver, Archiving
from app.engine.tournament.director import Directing, Director
from app.engine.tournament.hosts import Hosts
from app.platform.errors import Unavailable
from app.platform.redis.store import Lifeline
from app.platform.tasks import Duties, Tasks, repeat
from arena.tournament.tournament import Tournament

log = logging.getLogger(__name__)

_RELEASE_S = 0.5


class LeaseRunner:
    def __init__(
        self,
        lifeline: Lifeline,
        hosts: Hosts,
        directing: Directing,
        archiving: Archiving,
        duties: Duties,
    ) -> None:
        self._lifeline, self._hosts = lifeline, hosts
        self._directing, self._archiving = directing, archiving
        #: One for each log whose lease this node holds.
        self.archivers: dict[str, Archiver] = {}
        hosts.on_follow.append(lambda live: duties.spawn(self._compete(live)))

    def holds(self, id: str) -> bool:
        return id in self.archivers

    async def _compete(self, live: LiveHost) -> None:
        while self._is_followed(live):
            lease = Lease(self._lifeline, live.id)
            with suppress(Unavailable):
                if await lease.take():
                    await self._hold(live, lease)
            await asyncio.sleep(RENEW_S)

    async def _hold(self, live: LiveHost, lease: Lease) -> None:
        if isinstance(live.state, Tournament) and live.state.started_ms is not None:
            facts = {"event": "takeover", "tournament": live.id}
            log.info("This node takes over tournament %s", live.id, extra=facts)
        ours = self.archivers[live.id] = Archiver(self._archiving, live)
        tasks = Tasks()
        tasks.spawn(repeat(Director(self._directing, live, lease.token).step, director.TICK_S))
        tasks.spawn(repeat(ours.step, archiver.TICK_S))
        try:
            while self._is_followed(live):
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
