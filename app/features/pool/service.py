"""The seeks of every node. Nothing is stored: a seek lasts as long as its connection.

Each node keeps telling the others of its own seeks, and the first node pairs them all. Should two
pair at once, a player's one seat still gives them one game.
"""

import asyncio
from dataclasses import replace
from random import SystemRandom

import msgspec

from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.time import ServerTime
from app.engine.log.bus import Bus
from app.engine.tournament.hosts import Hosts
from app.features.accounts.service import Accounts
from app.features.challenges.service import Challenges
from app.features.entries.cards import player_of
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import PLAY_SCOPES
from app.platform.tasks import Duties, repeat
from arena.challenge import Challenged
from arena.errors import Refused
from arena.game.perf_type import PerfType
from arena.game.start import Setup
from arena.pool import Seek, Terms, pair_seeks
from clocks.color import WHITE, Color

_TOPIC = "seeks"
_TICK_S = 0.4
#: The seeks of a node that has been silent for so long are gone.
_LAPSE_MS = 2_500


class Pool:
    def __init__(
        self,
        challenges: Challenges,
        accounts: Accounts,
        hosts: Hosts,
        bus: Bus,
        heartbeat: Heartbeat,
        time: ServerTime,
        duties: Duties,
    ) -> None:
        self._challenges, self._accounts, self._hosts = challenges, accounts, hosts
        self._bus, self._heartbeat, self._time, self._duties = bus, heartbeat, time, duties
        self._own: list[Seek] = []
        #: By node, when it was last heard and its seeks.
        self._others: dict[str, tuple[int, list[Seek]]] = {}
        #: Those whose game is being started.
        self._starting: set[str] = set()
        self._has_seeks = asyncio.Event()
        bus.subscribe(_TOPIC, self._hear)
        duties.spawn(repeat(self._tick, _TICK_S))

    async def seek_of(
        self, caller: Caller, terms: Terms, color: Color | None, ratings: tuple[int, int] | None
    ) -> Seek:
        """One that the caller may `add`."""
        self.require_person(caller)
        perf_type = PerfType.of(terms.control, Setup(terms.chess960).variant)
        player = await player_of(self._accounts, caller.user, perf_type)
        return Seek(player, terms, self._time.now_ms(), color, ratings, _kept_from(caller))

    def renew(self, seek: Seek, caller: Caller) -> Seek:
        """A seek that stands, with its owner's blocks of now. Refuses if they may seek no more."""
        self._challenges.require_challenger(caller)
        if (kept_from := _kept_from(caller)) == seek.kept_from:
            return seek
        self.remove(seek)
        self.add(renewed := replace(seek, kept_from=kept_from))
        return renewed

    def require_person(self, caller: Caller) -> None:
        """Who is free to play."""
        caller.require(*PLAY_SCOPES)
        self._challenges.require_challenger(caller)
        if caller.user.bot:
            raise Refused("Quick pairing is for people, not bots", code="noBots.pool")
        self._challenges.require_free(caller.user.name)

    def add(self, seek: Seek) -> None:
        self._own.append(seek)
        self._has_seeks.set()

    def remove(self, seek: Seek) -> None:
        self._own = [each for each in self._own if each is not seek]
        self._bus.publish(_TOPIC, self._bus.address, self._own)

    def seeks(self) -> list[Seek]:
        since_ms = self._time.now_ms() - _LAPSE_MS
        self._others = {node: told for node, told in self._others.items() if told[0] > since_ms}
        return self._own + [seek for _, seeks in self._others.values() for seek in seeks]

    def _hear(self, node: str, seeks: object) -> None:
        self._others[node] = (self._time.now_ms(), msgspec.convert(seeks, list[Seek]))
        self._has_seeks.set()

    async def _tick(self) -> None:
        if not self.seeks():
            self._has_seeks.clear()
            await self._has_seeks.wait()
        if self._own:
            self._bus.publish(_TOPIC, self._bus.address, self._own)
        if not self._heartbeat.is_first:
            return
        busy = (self._starting, self._hosts.playing)
        free = [s for s in self.seeks() if not any(s.player.name in names for names in busy)]
        for white, black in pair_seeks(free, self._time.now_ms(), SystemRandom()):
            self._starting |= {white.player.name, black.player.name}
            self._duties.spawn(self._start(white, black))

    async def _start(self, white: Seek, black: Seek) -> None:
        by_lot, terms = not (white.color or black.color), white.terms
        try:
            await self._challenges.arrange(
                Challenged(white.player, black.player, WHITE, by_lot, pooled=True),
                terms.control,
                terms.rated,
                Setup(terms.chess960),
            )
        finally:
            self._starting -= {white.player.name, black.player.name}


def _kept_from(caller: Caller) -> frozenset[str]:
    return caller.blocking | caller.blocked_by
