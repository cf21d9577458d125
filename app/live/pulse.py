"""This node's heartbeat. It keeps the time, shares presence and learns of outages."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any

import msgspec

from app.errors import Unavailable
from app.live import keys
from app.live.outages import Outage, Outages
from app.live.presence import Presence
from app.live.store import Store
from app.live.time import ServerTime, monotonic_us

log = logging.getLogger(__name__)

BEAT_S = 0.2
#: A node unheard for longer than this is having an outage.
SILENCE_MS = 1_000
_PATIENCE_S = 1


class Pulse:
    def __init__(self, store: Store, time: ServerTime, presence: Presence) -> None:
        self._store, self._time, self._presence = store, time, presence
        self.outages = Outages()
        self.on_outage: list[Callable[[], None]] = []
        #: When each other node last beat.
        self.heard_ms: dict[str, int] = {}
        self._node = secrets.token_hex(8)
        self._registered = False
        self._version = 0
        self._seen: dict[str, int] = {}
        self._beat_ms = 0
        self._beaten = asyncio.Event()
        self._failing = False

    @property
    def is_fresh(self) -> bool:
        """Whether we know of every outage that we may have had."""
        return self._time.now_ms() - self._beat_ms <= SILENCE_MS

    async def wait_until_fresh(self) -> None:
        try:
            async with asyncio.timeout(_PATIENCE_S):
                while not self.is_fresh:
                    await self._beaten.wait()
        except TimeoutError:
            raise Unavailable from None

    async def beat(self) -> None:
        try:
            while not await self._beat():
                self._node, self._registered = secrets.token_hex(8), False
                self._presence.mark_changed(self._presence.local)
        except Unavailable as error:
            if self._beat_ms and not self._failing:
                log.warning("Redis is away, and clocks wait for it: %s", error.__cause__)
            self._failing = True
            # The beat may have been lost, or stored: only a new name is sure to be complete.
            if not self._registered:
                self._node = secrets.token_hex(8)
            raise
        if self._failing:
            log.warning("Redis is back")
        self._failing = False
        self._beaten.set()
        self._beaten.clear()

    async def _beat(self) -> bool:
        """False if we were silent for so long that we have been struck off."""
        self._version += 1
        changes = self._presence.take_changes()
        beat: dict[str, Any] = {
            "node": self._node,
            "first": not self._registered,
            "silence_ms": SILENCE_MS,
            "version": self._version,
            "changes": changes,
            "seen": self._seen,
            "outage": self.outages.last_serial,
        }
        if self._beat_ms and not self._registered:
            beat["silent_since"] = self._beat_ms
        asked_us = monotonic_us()
        try:
            now_us, alive, others, outages = await self._store.run("beat", keys.NODES, beat)
        except Unavailable:
            self._presence.mark_changed(changes)
            raise
        self._time.align(now_us, asked_us, monotonic_us())
        if not alive:
            return False
        self._registered, self._beat_ms = True, now_us // 1000
        self.heard_ms = {node: heard_ms for node, heard_ms, _, _ in others}
        self._seen = {node: version for node, _, version, _ in others}
        self._presence.hear({node: changed for node, _, _, changed in others})
        for outage in outages:
            self.outages.add(msgspec.json.decode(outage, type=Outage))
        for listener in self.on_outage if outages else ():
            listener()
        return True
