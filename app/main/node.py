"""One server process: its parts, how they are wired, and how they start and stop."""

import asyncio
import logging
from itertools import chain

from app.engine.archive import rebuild
from app.engine.archive.archive import Archive
from app.engine.cluster.durability import risks
from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.engine.engine import Engine
from app.engine.log.bus import Bus
from app.engine.log.logs import Logs
from app.engine.log.replicas import Replicas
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
from app.platform.tasks import Duties, Tasks, repeat
from app.transport.auth import Credentials
from app.transport.open_connections import OpenConnections
from arena.errors import Refused

log = logging.getLogger(__name__)

_UPKEEP_S = 1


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
        self.heartbeat = parts.get(Heartbeat)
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
        self.replicas = parts.get(Replicas)
        self.engine = parts.get(Engine)

        sign_ups = settings.sign_ups_per_hour
        self.accounts = parts.add(Accounts(self.database, self.store, sign_ups_an_hour=sign_ups))
        access = parts.add(self.accounts.access)
        access.on_new = lambda digest: self.bus.publish("grant", digest)
        self.bus.subscribe("grant", lambda digest: self.duties.spawn(access.preload(digest)))
        parts.add(Credentials(self.accounts.tokens.grant, self.accounts.sessions.grant))
        self.teams = parts.add(Teams(self.database, self.time.now_ms, self.store))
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
            await self.engine.join()
        except Unavailable as error:
            raise Refused(f"Cannot use Redis: {error.__cause__}") from error
        entrants = (live.state.entrants for live in self.tournaments.live.values())
        await self.accounts.access.expect(chain(self.hosts.playing, *entrants))
        self.duties.spawn(repeat(self.upkeep.make_round, _UPKEEP_S))

    async def drain(self) -> None:
        """The heartbeat stops before the sockets close, so our players are credited the silence."""
        self.connections.draining = True
        await self.engine.stop()
        self.connections.close_all()
        while self.connections.closers:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def stop(self) -> None:
        await self.engine.stop()
        await self.background.stop()
        await self.store.close()
        await self.lifeline.close()
        await self.database.close()
