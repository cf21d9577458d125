"""One server process: its parts, how they are wired, and how they start and stop."""

import asyncio
import logging
from collections.abc import Callable
from itertools import chain

from app.accounts import Accounts
from app.accounts.attempts import Attempts
from app.db.archive import Archive, TournamentSummary
from app.db.database import Database
from app.entries.service import Entries
from app.entries.upkeep import Upkeep
from app.errors import Unavailable
from app.limits import ENTRY_CODE_GUESSES, GUESS_WINDOW_MS
from app.live.archiver import Archiver
from app.live.background import Background, for_each, repeat
from app.live.bus import Bus
from app.live.clock_service import ClockService
from app.live.durability import risks
from app.live.games import Games
from app.live.logs import Logs
from app.live.presence import Presence
from app.live.pulse import BEAT_S, Pulse
from app.live.readiness import Readiness
from app.live.resends import Resends
from app.live.seats import Seats
from app.live.steward import look_after
from app.live.store import Store
from app.live.time import ServerTime
from app.live.tournaments import Tournaments
from app.live.usher import Usher
from app.roster.copy import RosterCopy
from app.settings import Settings
from app.teams import Teams
from arena.errors import Refused
from arena.tournament.tournament import Tournament

log = logging.getLogger(__name__)

_COMPARE_S = 1
_ROUND_S = 0.5


class Node:
    def __init__(
        self, settings: Settings, summarise: Callable[[Tournament], TournamentSummary]
    ) -> None:
        if settings.redis_url is None:
            raise Refused("A node needs a Redis URL")
        self.settings = settings
        self.summarise = summarise
        self.database = Database(settings.sql_url)
        self.accounts = Accounts(self.database, sign_ups_an_hour=settings.sign_ups_per_hour)
        self.archive = Archive(self.database)

        #: Work that a command may be waiting for, which goes on until the very end.
        self.background = Background()
        #: What this node does unasked, which ends when it starts to drain.
        self.duties = Background()
        self.time = ServerTime()
        self.teams = Teams(self.database, self.time.now_ms)
        self.store = Store(settings.redis_url)
        #: For heartbeats and leases, which must never queue behind other work.
        self.lifeline = Store(settings.redis_url)
        self.presence = Presence(self.time)
        self.pulse = Pulse(self.lifeline, self.time, self.presence)
        self.bus = Bus(self.store, self.pulse, self.background)
        self.logs = Logs(self.store, self.bus, self.background)
        self.tournaments = Tournaments(
            self.store,
            self.logs,
            self.archive,
            self.time,
            self.duties,
            most_per_creator=settings.tournaments_per_user,
        )
        self.games = Games(self.logs, self.archive, self.pulse, self.presence, self.time)
        self.clocks = ClockService(self.games, self.pulse, self.presence, self.time, self.duties)
        self.usher = Usher(self.tournaments, self.games, self.clocks, self.presence)
        self.seats = Seats(self.store, self.logs, self.tournaments, self.time)
        self.readiness = Readiness(self.tournaments, self.presence)
        self.tournaments.on_follow.append(lambda live: self.duties.spawn(look_after(self, live)))
        self._outage = asyncio.Event()
        self._failures = 0
        self.pulse.on_outage.append(self._outage.set)
        self.logs.on_loss = self._start_over
        access = self.accounts.access
        access.on_new = lambda digest: self.bus.publish("grant", digest)
        self.bus.subscribe("grant", lambda digest: self.duties.spawn(access.preload(digest)))

        #: One for each tournament whose lease this node holds.
        self.archivers: dict[str, Archiver] = {}
        self.resends = Resends(self.store, self.duties)
        self.roster = RosterCopy(self.database, access)
        self.upkeep = Upkeep(
            self.tournaments,
            self.accounts,
            self.teams,
            self.roster,
            self.database,
            self.archivers.__contains__,
        )
        self.before_seeding = self.upkeep.catch_up
        code_guesses = Attempts(
            "wrong entry codes", ENTRY_CODE_GUESSES, GUESS_WINDOW_MS, self.time.now_ms
        )
        self.entries = Entries(
            self.tournaments, self.logs, self.accounts, self.teams, self.upkeep, code_guesses
        )
        self.draining = False
        #: One callback for each open socket or stream, which ends it politely.
        self.closers: set[Callable[[], None]] = set()

    async def start(self) -> None:
        await self.database.open()
        await self.accounts.access.catch_up()
        await self.roster.load()
        try:
            await self.store.open()
            await self.lifeline.open()
            for risk in await risks(self.store):
                log.warning("%s", risk)
            await self.pulse.beat()
            self.duties.spawn(repeat(self.pulse.beat_when_due, 0))
            self.duties.spawn(repeat(self.bus.listen, BEAT_S))
            if self.store.cluster and self.lifeline.cluster:
                self.duties.spawn(repeat(lambda: self.pulse.shards.beat(self.duties), BEAT_S))
                self.duties.spawn(repeat(self.store.cluster.refresh, _COMPARE_S))
                self.duties.spawn(repeat(self.lifeline.cluster.refresh, _COMPARE_S))
            if self.pulse.heard_ms:
                # The others publish only once their own heartbeat has told them of us.
                await asyncio.sleep(2 * BEAT_S)
            await self.tournaments.refresh()
        except Unavailable as error:
            raise Refused(f"Cannot use Redis: {error.__cause__}") from error
        entrants = (live.state.entrants for live in self.tournaments.live.values())
        await self.accounts.access.expect(chain(self.tournaments.playing, *entrants))
        self.duties.spawn(repeat(self.tournaments.refresh, _COMPARE_S))
        self.duties.spawn(repeat(self.upkeep.make_round, _COMPARE_S))
        self.duties.spawn(repeat(self.games.refresh, _COMPARE_S))
        self.duties.spawn(repeat(self._catch_up, 0))
        self.duties.spawn(repeat(self.usher.make_round, _ROUND_S))

    async def _catch_up(self) -> None:
        """An outage may have swallowed news, or the answer to an append of our own."""
        await self._outage.wait()
        self._outage.clear()
        await self.games.refresh()
        if self._failures != self.lifeline.failures:
            # This may be another Redis, whose logs are as long as ours and yet not the same.
            self._failures = self.lifeline.failures
            await for_each(self.logs.followed.values(), self.logs.catch_up)

    def _start_over(self, log_id: str) -> None:
        """What we and our clients know is no longer true, so all of it is read again."""
        log.error("Redis has lost events of %s; play goes on from what it has kept", log_id)
        self.games.forget_all()
        self.tournaments.forget_all()
        for close in tuple(self.closers):
            close()
        self.duties.spawn(self.tournaments.refresh())

    async def drain(self) -> None:
        """The heartbeat stops before the sockets close, so our players are credited the silence."""
        self.draining = True
        self.clocks.stop()
        await self.duties.stop()
        for close in tuple(self.closers):
            close()
        while self.closers:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def stop(self) -> None:
        self.clocks.stop()
        await self.duties.stop()
        await self.background.stop()
        await self.store.close()
        await self.lifeline.close()
        await self.database.close()
