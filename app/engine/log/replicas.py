"""Keeps this node's copies of logs up with Redis.

Every node hears of a tournament's events. A game's go only to the nodes that follow it, which
make themselves known to one another.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from app.engine.log import codec
from app.engine.log.bus import Bus
from app.engine.log.replica import Replica, mark_of
from app.platform.errors import Unavailable
from app.platform.redis import keys
from app.platform.redis.store import Store
from app.platform.tasks import Tasks, for_each
from arena.tournament.ids import tournament_of

_PAGE = 500


class Replicas:
    def __init__(self, store: Store, bus: Bus, background: Tasks) -> None:
        self._store, self._bus, self._background = store, bus, background
        #: By the id of their game or tournament.
        self.followed: dict[str, Replica[Any]] = {}
        #: Called with the id of a log that has grown elsewhere and is not followed here.
        self.on_stranger: Callable[[str], None] = lambda log_id: None
        #: Each is called with a copy of which Redis has lost events, as a failover can.
        self.on_loss: list[Callable[[Replica[Any]], None]] = []
        self._behind: set[str] = set()
        self._doubted: dict[Replica[Any], None] = {}
        self._lapses = 0
        bus.subscribe("log", self._hear)
        bus.subscribe("follow", self._meet)

    def follow(self, live: Replica[Any]) -> None:
        self.followed[live.id] = live
        if tournament_of(live.id) != live.id:
            self._introduce(live)

    def unfollow(self, live: Replica[Any]) -> None:
        del self.followed[live.id]

    async def read(self, log_id: str, start: int = 0) -> list[str]:
        entries: list[str] = []
        while True:
            first = start + len(entries)
            command = self._store.redis.lrange(keys.log(log_id), first, first + _PAGE - 1)
            page: list[str] = await self._store.call(command)
            entries += page
            if len(page) < _PAGE:
                return entries

    async def catch_up(self, live: Replica[Any]) -> bool:
        """Read what we have missed. True if the state has moved on since the call."""
        known, mark = live.state.length, live.mark
        entries = await self.read(live.id, known - 1)
        if entries and mark_of(entries[0]) == mark:
            live.accept(known, mark, entries[1:], [codec.decode(entry) for entry in entries[1:]])
        elif self.followed.get(live.id) is live:
            live.is_lost = True
            for listener in self.on_loss:
                listener(live)
        if live.is_lost:
            raise Unavailable
        return bool(live.state.length > known)

    async def check(self, live: Replica[Any]) -> None:
        """For a copy that should be up to date. If it was not, others may not be either."""
        if await self.catch_up(live):
            self._introduce(live)

    def doubt(self, log_id: str) -> None:
        """An append of ours may have been stored, and nobody told."""
        if live := self.followed.get(log_id):
            self._doubted[live] = None

    async def make_round(self) -> None:
        await for_each(self._doubted, self._settle_doubt)
        if self._lapses != self._bus.lapses:
            self._lapses = self._bus.lapses
            for live in self.followed.values():
                self._introduce(live)

    async def _settle_doubt(self, live: Replica[Any]) -> None:
        if not live.is_lost:
            await self.catch_up(live)
            self._introduce(live)
        del self._doubted[live]

    def stored(
        self, log_id: str, index: int, before: str, entries: list[str], events: Sequence[object]
    ) -> None:
        """Tell this node, and those that want to know, of an append that Redis has confirmed."""
        live = self.followed.get(log_id)
        if tournament_of(log_id) == log_id:
            self._bus.publish("log", log_id, index, before, entries)
        elif live:
            for address in live.followers:
                self._bus.send(address, "log", log_id, index, before, entries)
        if live and not live.accept(index, before, entries, events):
            self.look_again(live)

    def look_again(self, live: Replica[Any]) -> None:
        if live.id not in self._behind:
            self._behind.add(live.id)
            self._background.spawn(self._close_gap(live))

    async def _close_gap(self, live: Replica[Any]) -> None:
        try:
            while await self.catch_up(live):
                pass
        except Unavailable:
            self.doubt(live.id)
        finally:
            self._behind.discard(live.id)

    def _hear(self, log_id: str, index: int, before: str, entries: list[str]) -> None:
        if (live := self.followed.get(log_id)) is None:
            self.on_stranger(log_id)
            return
        with suppress(codec.NewerFormat):
            if not live.accept(index, before, entries, [codec.decode(entry) for entry in entries]):
                self.look_again(live)

    def _introduce(self, live: Replica[Any]) -> None:
        self._bus.publish("follow", live.id, self._bus.address, live.state.length, False)

    def _meet(self, log_id: str, address: str, length: int, is_reply: bool) -> None:
        """Each says how much it knows, so nothing stored while they were strangers is missed."""
        if (live := self.followed.get(log_id)) is None:
            return
        if address not in live.followers:
            live.followers += (address,)
        if length > live.state.length:
            self.look_again(live)
        if not is_reply or length < live.state.length:
            self._bus.send(address, "follow", log_id, self._bus.address, live.state.length, True)
