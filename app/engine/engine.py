"""What a node does unasked to keep games and tournaments going. The simulation runs this too."""

import asyncio
import logging
from typing import Any

from app.engine.cluster.heartbeat import BEAT_S, Heartbeat
from app.engine.log.bus import Bus
from app.engine.log.replica import Replica
from app.engine.log.replicas import Replicas
from app.engine.play.flags import Flags
from app.engine.play.game_starts import GameStarts
from app.engine.play.games import Games
from app.engine.tournament.hosts import Hosts
from app.engine.tournament.lease_runner import LeaseRunner
from app.platform.redis.store import Lifeline, Store
from app.platform.tasks import Duties, repeat

log = logging.getLogger(__name__)

_COMPARE_S = 1
_ROUND_S = 0.5


class Engine:
    def __init__(
        self,
        store: Store,
        lifeline: Lifeline,
        heartbeat: Heartbeat,
        bus: Bus,
        replicas: Replicas,
        hosts: Hosts,
        games: Games,
        flags: Flags,
        game_starts: GameStarts,
        leases: LeaseRunner,
        duties: Duties,
    ) -> None:
        self._store, self._lifeline, self._heartbeat, self._bus = store, lifeline, heartbeat, bus
        self._replicas, self._hosts, self._games, self._flags = replicas, hosts, games, flags
        self._game_starts, self._leases, self._duties = game_starts, leases, duties
        self._outage = asyncio.Event()
        heartbeat.on_outage.append(self._outage.set)
        replicas.on_loss.append(_report_loss)

    async def join(self) -> None:
        """Make ourselves known to the other nodes, and read every live tournament."""
        spawn, heartbeat = self._duties.spawn, self._heartbeat
        await heartbeat.beat()
        spawn(repeat(heartbeat.beat_when_due, 0))
        spawn(repeat(self._bus.listen, BEAT_S))
        if self._store.cluster and self._lifeline.cluster:
            spawn(repeat(lambda: heartbeat.shards.beat(self._duties), BEAT_S))
            spawn(repeat(self._store.cluster.refresh, _COMPARE_S))
            spawn(repeat(self._lifeline.cluster.refresh, _COMPARE_S))
        if heartbeat.heard_ms:
            # The others publish only once their own heartbeat has told them of us.
            await asyncio.sleep(2 * BEAT_S)
        await self._hosts.refresh()
        spawn(repeat(lambda: self._hosts.make_round(self._leases.asleep), _COMPARE_S))
        spawn(repeat(self._games.make_round, _ROUND_S))
        spawn(repeat(self._replicas.make_round, BEAT_S))
        spawn(repeat(self._game_starts.make_round, _ROUND_S))
        spawn(repeat(self._catch_up, 0))

    async def stop(self) -> None:
        self._flags.stop()
        self._leases.stop()
        await self._duties.stop()

    async def _catch_up(self) -> None:
        """An outage may have swallowed news, or brought another Redis that has lost some."""
        await self._outage.wait()
        self._outage.clear()
        self._game_starts.look_at_all()
        await self._games.compare(self._games.live)
        await self._hosts.refresh()


def _report_loss(lost: Replica[Any]) -> None:
    log.error("Redis has lost events of %s; play goes on from what it has kept", lost.id)
