"""Watches a node for its operator: samples the metrics, and logs what is worth knowing."""

import asyncio
import logging
import time

from app.engine.cluster.outages import SILENCE_MS
from app.engine.log.replica import LiveTournament
from app.platform import metrics
from app.platform.tasks import repeat
from app.transport.socket.hub import Hub
from arena.tournament.events import Finished, Started, TournamentEvent

log = logging.getLogger(__name__)

_PROBE_S = 0.1
_SAMPLE_S = 1


class Monitor:
    def __init__(self, hub: Hub) -> None:
        self._node, self._rights = hub.node, hub.rights
        self._moves, self._cpu_s = 0, 0.0
        self._outage, self._started_ms = 0, hub.node.time.now_ms()
        hub.node.tournaments.on_follow.append(lambda live: live.listen(self._changed))
        hub.node.heartbeat.on_outage.append(self._log_outages)
        hub.node.duties.spawn(repeat(self._probe, 0))
        hub.node.duties.spawn(repeat(self.sample, _SAMPLE_S))

    async def sample(self) -> None:
        node, sessions = self._node, self._rights.sessions
        sockets, visitors = sum(map(len, sessions.values())), len(sessions.get(None, ()))
        metrics.WORKERS.set(1)
        metrics.CONNECTIONS.labels("user").set(sockets - visitors)
        metrics.CONNECTIONS.labels("visitor").set(visitors)
        metrics.CONNECTIONS.labels("stream").set(max(0, len(node.connections.closers) - sockets))

        tournaments = [live.state for live in node.tournaments.live.values()]
        metrics.TOURNAMENTS.set(sum(not each.finished for each in tournaments))
        metrics.GAMES.set(sum(len(each.state.in_play) for each in node.hosts.live.values()))
        metrics.NODES.set(1 + len(node.heartbeat.heard_ms))
        metrics.OUTAGES.set(node.heartbeat.outages.last_serial)
        metrics.REDIS_AWAY.set(not node.heartbeat.is_fresh)

        now_ms = node.time.now_ms()
        waiting = [
            record.result for each in node.leases.archivers.values() for record in each.waiting
        ]
        oldest_ms = min((result.at_ms for result in waiting if result), default=now_ms)
        metrics.ARCHIVE_BACKLOG.set(len(waiting))
        metrics.ARCHIVE_LAG.set(max(0, now_ms - oldest_ms) / 1000)

        moves, cpu_s = node.games.moves_stored, time.process_time()
        metrics.MOVES.inc(moves - self._moves)
        metrics.CPU.inc(cpu_s - self._cpu_s)
        self._moves, self._cpu_s = moves, cpu_s

    async def _probe(self) -> None:
        self._node.logs.time_next_append = metrics.APPEND.observe
        due_s = time.monotonic() + _PROBE_S
        await asyncio.sleep(_PROBE_S)
        metrics.LOOP_LAG.observe(max(0, time.monotonic() - due_s))

    def _changed(self, live: LiveTournament, event: TournamentEvent) -> None:
        # Every node hears of it, and the one that directs the tournament speaks for them all.
        if isinstance(event, Started | Finished) and self._node.leases.holds(live.id):
            state, what = live.state, type(event).__name__
            facts = {"tournament": live.id, "players": len(state.entrants)}
            facts |= {"event": f"tournament{what}", "games": len(state.games)}
            name = state.settings.name
            log.info("Tournament %s %s: %s", live.id, what.lower(), name, extra=facts)

    def _log_outages(self) -> None:
        outages = self._node.heartbeat.outages
        for outage in outages.after(self._outage):
            # A new node is also told of those long past.
            if outage.until_ms >= self._started_ms - SILENCE_MS:
                seconds = (outage.until_ms - outage.since_ms) / 1000
                whose = "every node" if outage.players is None else "one node"
                facts = {"event": "outage", "outage": outage.serial, "seconds": seconds}
                log.warning("Clocks are credited %.1f s: %s was out", seconds, whose, extra=facts)
        self._outage = outages.last_serial
