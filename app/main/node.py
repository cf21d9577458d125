"""One server process: its parts, how they are wired, and how they start and stop."""

import asyncio
import logging
from itertools import chain

from app.engine.archive import rebuild
from app.engine.archive.archive import Archive
from app.engine.cluster.durability import risks
from app.engine.cluster.heartbeat import BEAT_S, Heartbeat
from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.engine.log.bus import Bus
from app.engine.log.logs import Logs
from app.engine.play.flags import Flags
from app.engine.play.game_starts import GameStarts
from app.engine.play.games import Games
from app.engine.tournament.archiver import Archiving
from app.engine.tournament.hosted import LiveChallenges, LiveTournaments
from app.engine.tournament.hosts import Hosts
from app.engine.tournament.lease_runner import LeaseRunner
from app.engine.tournament.reopening import Reopening
from app.features.accounts.service import Accounts
from app.features.entries.service import Entries
from app.features.entries.upkeep import Upkeep
from app.features.history.summary import summarise
from app.features.roster.copy import RosterCopy
from app.features.teams.service import Teams
from app.main.parts import Parts
from app.main.rebuilding import rebuild_history
from app.platform.errors import Unavailable
from app.platform.patience import Patience
from app.platform.redis.store import Lifeline, Store
from app.platform.settings import Settings
from app.platform.sql.database import Database
from app.platform.tasks import Duties, Tasks, for_each, repeat
from app.transport.auth import Credentials
from app.transport.open_connections import OpenConnections
from arena.errors import Refused

log = logging.getLogger(__name__)

_COMPARE_S = 1
_ROUND_S = 0.5


class Node:
    def __init__(self, settings: Settings, patience: Patience | None = None) -> None:
        if settings.redis_url is None:
            raise Refused("A node needs a Redis URL")
        self.parts = parts = Parts()
        self.settings = parts.add(settings)
        self.time = parts.get(ServerTime)
        #: Work that a command may be waiting for, which goes on until the very end.
        self.background = parts.get(Tasks)
        self.duties = parts.get(Duties)
        self.database = parts.add(Database(settings.sql_url))
        self.store = parts.add(Store(settings.redis_url, patience))
        self.lifeline = parts.add(Lifeline(settings.redis_url, patience))
        self.presence = parts.get(Presence)
        self.heartbeat = parts.add(Heartbeat(self.lifeline, self.time, self.presence))
        self.bus = parts.get(Bus)
        self.logs = parts.get(Logs)
        self.archive = parts.get(Archive)
        self.hosts = parts.get(Hosts)
        self.tournaments = parts.get(LiveTournaments)
        self.challenges = parts.get(LiveChallenges)
        self.games = parts.get(Games)
        self.flags = parts.get(Flags)
        self.game_starts = parts.get(GameStarts)
        reopening = parts.get(Reopening)
        parts.add(Archiving(self.store, self.logs, self.hosts, self.archive, reopening, summarise))
        self.leases = parts.get(LeaseRunner)
        self._outage = asyncio.Event()
        self._failures = 0
        self.heartbeat.on_outage.append(self._outage.set)
        self.logs.on_loss = self._start_over

        sign_ups = settings.sign_ups_per_hour
        self.accounts = parts.add(Accounts(self.database, sign_ups_an_hour=sign_ups))
        access = parts.add(self.accounts.access)
        access.on_new = lambda digest: self.bus.publish("grant", digest)
        self.bus.subscribe("grant", lambda digest: self.duties.spawn(access.preload(digest)))
        parts.add(Credentials(self.accounts.tokens.grant, self.accounts.sessions.grant))
        self.teams = parts.add(Teams(self.database, self.time.now_ms))
        self.roster = parts.get(RosterCopy)
        self.upkeep = parts.get(Upkeep)
        self.entries = parts.get(Entries)
        self.connections = parts.get(OpenConnections)

    async def start(self) -> None:
        await self.database.open()
        if await self.database.read(rebuild.is_due):
            await rebuild_history(self.settings.sql_url, log.info, anew=False)
        await self.accounts.access.catch_up()
        await self.roster.load()
        try:
            await self.store.open()
            await self.lifeline.open()
            for risk in await risks(self.store):
                log.warning("%s", risk)
            await self.heartbeat.beat()
            self.duties.spawn(repeat(self.heartbeat.beat_when_due, 0))
            self.duties.spawn(repeat(self.bus.listen, BEAT_S))
            if self.store.cluster and self.lifeline.cluster:
                self.duties.spawn(repeat(lambda: self.heartbeat.shards.beat(self.duties), BEAT_S))
                self.duties.spawn(repeat(self.store.cluster.refresh, _COMPARE_S))
                self.duties.spawn(repeat(self.lifeline.cluster.refresh, _COMPARE_S))
            if self.heartbeat.heard_ms:
                # The others publish only once their own heartbeat has told them of us.
                await asyncio.sleep(2 * BEAT_S)
            await self.hosts.refresh()
        except Unavailable as error:
            raise Refused(f"Cannot use Redis: {error.__cause__}") from error
        entrants = (live.state.entrants for live in self.tournaments.live.values())
        await self.accounts.access.expect(chain(self.hosts.playing, *entrants))
        self.duties.spawn(repeat(self.hosts.refresh, _COMPARE_S))
        self.duties.spawn(repeat(self.upkeep.make_round, _COMPARE_S))
        self.duties.spawn(repeat(self.games.refresh, _COMPARE_S))
        self.duties.spawn(repeat(self._catch_up, 0))
        self.duties.spawn(repeat(self.game_starts.make_round, _ROUND_S))

    async def _catch_up(self) -> None:
        """An outage may have swallowed news, or the answer to an append of our own."""
        await self._outage.wait()
        self._outage.clear()
        await self.games.refresh()
        if self._failures != self.lifeline.failures:
            # This may be another Redis, whose logs are as long as ours and yet not the same.
            self._failures = self.lifeline.failures
            await for_each(self.logs.replicas.values(), self.logs.catch_up)

    def _start_over(self, log_id: str) -> None:
        """What we and our clients know is no longer true, so all of it is read again."""
        log.error("Redis has lost events of %s; play goes on from what it has kept", log_id)
        self.games.forget_all()
        self.hosts.forget_all()
        self.connections.close_all()
        self.duties.spawn(self.hosts.refresh())

    async def drain(self) -> None:
        """The heartbeat stops before the sockets close, so our players are credited the silence."""
        self.connections.draining = True
        self.flags.stop()
        await self.duties.stop()
        self.connections.close_all()
        while self.connections.closers:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def stop(self) -> None:
        self.flags.stop()
        await self.duties.stop()
        await self.background.stop()
        await self.store.close()
        await self.lifeline.close()
        await self.database.close()
