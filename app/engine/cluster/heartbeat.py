"""This node's heartbeat. It keeps the time, shares presence and learns of outages."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from app.engine.cluster.outages import Outages
from app.engine.cluster.presence import Presence
from app.engine.cluster.shards import Shards
from app.engine.cluster.time import ServerTime
from app.platform.errors import Unavailable
from app.platform.machine import Machine
from app.platform.redis import keys
from app.platform.redis.store import Lifeline
from clocks.clock import Span

log = logging.getLogger(__name__)

BEAT_S = 0.2
_SOONEST_BEAT_S = 0.02
_OVERDUE_MS = 500
_COMPANY_MS = 60_000


class Heartbeat:
    def __init__(
        self, store: Lifeline, time: ServerTime, presence: Presence, machine: Machine
    ) -> None:
        self._new_name = machine.token
        self._store, self._time, self._presence = store, time, presence
        self._patience = store.patience
        self.outages = Outages()
        self.shards = Shards(store, self._announce)
        #: Nobody is excused any time after this, on any shard.
        self.horizon_ms = 0
        self.on_outage: list[Callable[[], object]] = []
        #: When each other node last beat.
        self.heard_ms: dict[str, int] = {}
        #: The same, for those that have missed a beat but are not yet struck off.
        self.overdue: dict[str, int] = {}
        #: Whether another node has beaten lately. One that was struck off may be about to return.
        self.has_company = False
        #: True on one node, or for a moment on two. For chores that do no harm if done twice.
        self.is_first = True
        self._company_ms = 0
        self._node = self._new_name()
        self._registered = False
        self._version = 0
        self._seen: dict[str, int] = {}
        self._beat_ms = 0
        self._beaten = asyncio.Event()
        self._failing = False
        #: Since when each of these players has waited for us, until Redis has been told.
        self._waits: dict[str, int] = {}

    @property
    def is_fresh(self) -> bool:
        """Whether we know of every outage that we may have had."""
        return self._time.now_ms() - self._beat_ms <= self._patience.silence_ms

    def fresh_until_ms(self, log_id: str) -> int:
        """What is decided now for this log is void if Redis gets it later: an outage may hide."""
        shard = self._store.cluster and self.shards.holding(log_id)
        return (
            min(self._beat_ms, shard.beat_ms) if shard else self._beat_ms
        ) + self._patience.silence_ms

    async def wait_until_fresh(self, log_id: str) -> None:
        try:
            async with asyncio.timeout(self._patience.heartbeat_s):
                while self._time.now_ms() >= self.fresh_until_ms(log_id):
                    await self._beaten.wait()
        except TimeoutError:
            raise Unavailable from None

    def outages_around(self, log_id: str) -> list[Outages]:
        """The nodes' outages and, on a cluster, those of the shard that holds this log."""
        shard = self.shards.holding(log_id)
        return [self.outages, shard.outages] if shard else [self.outages]

    def unserved(self, tournament: str) -> list[Span]:
        """When no node could serve this tournament, earliest first."""
        return sorted(span for o in self.outages_around(tournament) for span in o.of_everyone())

    def report_wait(self, name: str, since_ms: int) -> None:
        """If our beats hid it, the next makes it an outage, which holds even if we then die."""
        if since_ms < self._beat_ms:
            self._waits[name] = min(since_ms, self._waits.get(name, since_ms))

    async def beat_when_due(self) -> None:
        """Early for a newcomer: if we die before the others know of them, nobody excuses them."""
        await asyncio.sleep(_SOONEST_BEAT_S if self.has_company else BEAT_S)
        if self.has_company:
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_S - _SOONEST_BEAT_S):
                    await self._presence.newcomer.wait()
        await self.beat()

    async def beat(self) -> None:
        try:
            while not await self._beat():
                self._node, self._registered = self._new_name(), False
                self._presence.mark_changed(self._presence.local)
        except Unavailable as error:
            if self._beat_ms and not self._failing:
                log.warning("Redis is away, and clocks wait for it: %s", error.__cause__)
            self._failing = True
            # The beat may have been lost, or stored: only a new name is sure to be complete.
            if not self._registered:
                self._node = self._new_name()
            raise
        if self._failing:
            log.warning("Redis is back")
        self._failing = False

    async def _beat(self) -> bool:
        """False if we were silent for so long that we have been struck off."""
        self._version += 1
        if self._beat_ms and not self._registered:
            self._presence.arrive_again(self._beat_ms)
        changes = self._presence.take_changes()
        beat: dict[str, Any] = {
            "node": self._node,
            "first": not self._registered,
            "silence_ms": self._patience.silence_ms,
            "version": self._version,
            "changes": changes,
            "seen": self._seen,
            "outage": self.outages.last_serial,
        }
        if self._beat_ms and not self._registered:
            beat["silent_since"] = self._beat_ms
        if waits := dict(self._waits):
            beat["waits"] = (min(waits.values()), list(waits))
        asked_us = self._time.monotonic_us()
        try:
            now_us, alive, others, outages = await self._store.run("beat", keys.NODES, beat)
        except Unavailable:
            self._presence.mark_changed(changes)
            raise
        self._time.align(now_us, asked_us, self._time.monotonic_us())
        if not alive:
            return False
        self._waits = {name: ms for name, ms in self._waits.items() if name not in waits}
        self._registered, self._beat_ms = True, now_us // 1000
        self.heard_ms = {node: heard_ms for node, heard_ms, _, _ in others}
        self.is_first = all(self._node < other for other in self.heard_ms)
        self._seen = {node: version for node, _, version, _ in others}
        self._presence.hear({node: changed for node, _, _, changed in others})
        late_ms = self._beat_ms - _OVERDUE_MS
        self.overdue = {node: ms for node, ms in self.heard_ms.items() if ms < late_ms}
        self._company_ms = self._beat_ms if others else self._company_ms
        self.has_company = self._beat_ms - self._company_ms < _COMPANY_MS
        self.outages.hear(outages)
        self._announce(bool(outages))
        return True

    def _announce(self, outage: bool) -> None:
        """Wake those who wait for a beat."""
        self._beaten.set()
        self._beaten.clear()
        if outage:
            self.horizon_ms = max(self.outages.horizon_ms, self.shards.horizon_ms)
            for listener in self.on_outage:
                listener()
