"""Watches a node for its operator: samples the metrics, and logs what is worth knowing."""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic, process_time

from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.time import ServerTime
from app.engine.log.logs import Logs
from app.engine.log.replica import LiveTournament
from app.engine.play.games import Games
from app.engine.tournament.hosted import LiveTournaments
from app.engine.tournament.hosts import Hosts
from app.engine.tournament.lease_runner import LeaseRunner
from app.platform import metrics
from app.platform.patience import SILENCE_MS
from app.platform.tasks import Duties, repeat
from arena.tournament.events import Finished, Started, TournamentEvent

log = logging.getLogger(__name__)

_PROBE_S = 0.1
_SAMPLE_S = 1


class Monitor:
    def __init__(
        self,
        tournaments: LiveTournaments,
        hosts: Hosts,
        games: Games,
        logs: Logs,
        heartbeat: Heartbeat,
        leases: LeaseRunner,
        time: ServerTime,
        duties: Duties,
    ) -> None:
        self._tournaments, self._hosts, self._games, self._logs = tournaments, hosts, games, logs
        self._heartbeat, self._leases, self._time = heartbeat, leases, time
        self._moves, self._cpu_s = 0, 0.0
        self._outage, self._started_ms = 0, time.now_ms()
        #: Each sets metrics of its own.
        self.on_sample: list[Callable[[], None]] = []
        tournaments.on_follow.append(lambda live: live.listen(self._changed))
        heartbeat.on_outage.append(self._log_outages)
        duties.spawn(repeat(self._probe, 0))
        duties.spawn(repeat(self.sample, _SAMPLE_S))

    async def sample(self) -> None:
        metrics.WORKERS.set(1)
        for sample in self.on_sample:
            sample()

        tournaments = [live.state for live in self._tournaments.live.values()]
        metrics.TOURNAMENTS.set(sum(not each.finished for each in tournaments))
        metrics.GAMES.set(sum(len(each.state.in_play) for each in self._hosts.live.values()))
        metrics.NODES.set(1 + len(self._heartbeat.heard_ms))
        metrics.OUTAGES.set(self._heartbeat.outages.last_serial)
        metrics.REDIS_AWAY.set(not self._heartbeat.is_fresh)

        now_ms = self._time.now_ms()
        waiting = [
            record.result for each in self._leases.archivers.values() for record in each.waiting
        ]
        oldest_ms = min((result.at_ms for result in waiting if result), default=now_ms)
        metrics.ARCHIVE_BACKLOG.set(len(waiting))
        metrics.ARCHIVE_LAG.set(max(0, now_ms - oldest_ms) / 1000)

        moves, cpu_s = self._games.moves_stored, process_time()
        metrics.MOVES.inc(moves - self._moves)
        metrics.CPU.inc(cpu_s - self._cpu_s)
        self._moves, self._cpu_s = moves, cpu_s

    async def _probe(self) -> None:
        self._logs.time_next_append = metrics.APPEND.observe
        due_s = monotonic() + _PROBE_S
        await asyncio.sleep(_PROBE_S)
        metrics.LOOP_LAG.observe(max(0, monotonic() - due_s))

    def _changed(self, live: LiveTournament, event: TournamentEvent) -> None:
        # Every node hears of it, and the one that directs the tournament speaks for them all.
        if isinstance(event, Started | Finished) and self._leases.holds(live.id):
            state, what = live.state, type(event).__name__
            facts = {"tournament": live.id, "players": len(state.entrants)}
            facts |= {"event": f"tournament{what}", "games": len(state.games)}
            name = state.settings.name
            log.info("Tournament %s %s: %s", live.id, what.lower(), name, extra=facts)

    def _log_outages(self) -> None:
        outages = self._heartbeat.outages
        for outage in outages.after(self._outage):
            # A new node is also told of those long past.
            if outage.until_ms >= self._started_ms - SILENCE_MS:
                seconds = (outage.until_ms - outage.since_ms) / 1000
                whose = "every node" if outage.players is None else "one node"
                facts = {"event": "outage", "outage": outage.serial, "seconds": seconds}
                log.warning("Clocks are credited %.1f s: %s was out", seconds, whose, extra=facts)
        self._outage = outages.last_serial
