"""Reading and appending to the logs. Nobody hears of an event before Redis has stored it."""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from app.engine.log import codec
from app.engine.log.bus import Bus
from app.engine.log.replica import Replica
from app.platform.errors import Unavailable
from app.platform.redis import keys
from app.platform.redis.store import Store
from app.platform.tasks import Tasks
from arena.game.events import GameEvent, GameResult
from arena.tournament.events import Decision, Fact, Paired
from arena.tournament.ids import tournament_of

_REFUSED = -1
_LATE = -2
_STALE = -3
_PAGE = 500
_RETRY_EVERY_S = 0.05


class TooLate(Unavailable):
    """An append reached Redis after it had expired, and was not stored."""


class Stale(Exception):
    """Facts were decided without knowing of an event that could change them, and not stored."""


class Note(NamedTuple):
    """What a game's append also puts in its tournament's log, once for each `id`."""

    id: str
    event: GameResult | Fact


class _Append(NamedTuple):
    command: tuple[object, ...]
    log_id: str
    events: Sequence[object]
    entries: list[str]
    note: Note | None
    stored: asyncio.Future[int]


class Logs:
    def __init__(self, store: Store, bus: Bus, background: Tasks) -> None:
        self._store, self._bus, self._background = store, bus, background
        #: The logs that this node keeps up with, by the id of their game or tournament.
        self.replicas: dict[str, Replica[Any]] = {}
        #: Called with the id of a log that has grown elsewhere and is not followed here.
        self.on_stranger: Callable[[str], None] = lambda log_id: None
        #: Called when Redis has lost events that we knew, as a failover can.
        self.on_loss: Callable[[str], None] = lambda log_id: None
        #: If set, it is called once, with the seconds that the next batch takes to store.
        self.time_next_append: Callable[[float], None] | None = None
        self._waiting: dict[str, list[_Append]] = {}
        self._behind: set[str] = set()
        bus.subscribe("log", self._hear)

    # Reading.

    async def read(self, log_id: str, start: int = 0) -> list[str]:
        entries: list[str] = []
        while True:
            first = start + len(entries)
            command = self._store.redis.lrange(keys.log(log_id), first, first + _PAGE - 1)
            page: list[str] = await self._store.call(command)
            entries += page
            if len(page) < _PAGE:
                return entries

    async def read_games(self, tournament: str, games: Sequence[str]) -> list[bytes]:
        """Whole logs as `codec.pack` gives them; empty for one that has expired."""
        logs = await self._store.run("read_games", keys.prefix(tournament), games)
        return [log.encode() for log in logs]

    async def lengths(self, tournament: str, games: Sequence[str]) -> list[int]:
        return list(await self._store.run("lengths", keys.prefix(tournament), games))

    async def has_append(self, tournament: str, append_id: str) -> bool:
        key = keys.prefix(tournament) + "ids"
        return bool(await self._store.call(self._store.redis.hexists(key, append_id)))

    async def catch_up(self, live: Replica[Any]) -> bool:
        """Read what we have missed. True if the state has moved on since the call."""
        known, last = live.state.length, live.last
        entries = await self.read(live.id, known - 1)
        if entries and (last is None or codec.is_entry_of(entries[0], last)):
            live.accept(known, [codec.decode(entry) for entry in entries[1:]])
        elif self.replicas.get(live.id) is live:
            self.on_loss(live.id)
            raise Unavailable
        return bool(live.state.length > known)

    # Appending. Each of these is applied once however often it reaches Redis.

    async def append_to_game(
        self,
        game: str,
        expected: int,
        events: Sequence[GameEvent],
        note: Note | None,
        expires_ms: int,
    ) -> bool:
        """False if the log has grown."""
        entries = [codec.encode(event) for event in events]
        noted = note is not None and (note.id, codec.encode(note.event))
        command = ("game", game, expected, entries, noted, expires_ms)
        index = await self._append(command, game, events, entries, note)
        if index == _LATE:
            raise TooLate
        return index != _REFUSED

    async def append_facts(
        self,
        tournament: str,
        facts: Sequence[Fact],
        *,
        first: bool = False,
        append_id: str | None = None,
        known: int | None = None,
        ordered: bool = False,
    ) -> bool:
        """False if the log does not exist or, with `first`, if it does.

        Raises `Stale` if an `ordered` append has come since the log was `known` events long.
        """
        entries = [codec.encode(fact) for fact in facts]
        append_id = append_id or secrets.token_urlsafe(9)
        command = ("facts", append_id, entries, first, known or False, ordered)
        index = await self._append(command, tournament, facts, entries)
        if index == _STALE:
            raise Stale
        return index != _REFUSED

    async def append_decision(
        self,
        tournament: str,
        decision: Decision,
        *,
        token: str,
        number: int,
        expires_ms: int,
        known: int | None = None,
        ordered: bool = False,
    ) -> bool:
        """False without the lease, out of turn, stale or late. A pairing creates its games."""
        entry = codec.encode(decision)
        pairings = decision.pairings if isinstance(decision, Paired) else ()
        games = [(pairing.game.id, codec.encode(pairing.game)) for pairing in pairings]
        command = ("decision", secrets.token_urlsafe(9), entry, token, number, expires_ms, games)
        order = (known or False, ordered)
        return await self._append((*command, *order), tournament, [decision], [entry]) != _REFUSED

    def _append(
        self,
        command: tuple[object, ...],
        log_id: str,
        events: Sequence[object],
        entries: list[str],
        note: Note | None = None,
    ) -> asyncio.Future[int]:
        tournament = tournament_of(log_id)
        if tournament not in self._waiting:
            self._waiting[tournament] = []
            self._background.spawn(self._write(tournament))
        stored = asyncio.get_running_loop().create_future()
        self._waiting[tournament].append(_Append(command, log_id, events, entries, note, stored))
        return stored

    async def _write(self, tournament: str) -> None:
        """What arrives while one call is in flight goes in the next, so idling adds no delay."""
        batch: list[_Append] = []
        try:
            while batch := self._waiting[tournament]:
                self._waiting[tournament] = []
                commands = [append.command for append in batch]
                send = self._send_timed if self.time_next_append else self._send
                answers = await send(tournament, commands)
                for append, index, note_index in zip(
                    batch, answers[::2], answers[1::2], strict=True
                ):
                    self._stored(append, index, note_index)
        finally:
            for append in batch + self._waiting.pop(tournament):
                if not append.stored.done():
                    append.stored.set_exception(Unavailable())

    async def _send_timed(self, tournament: str, commands: list[tuple[object, ...]]) -> Any:
        report, self.time_next_append, began_s = self.time_next_append, None, time.monotonic()
        try:
            return await self._send(tournament, commands)
        finally:
            if report:
                report(time.monotonic() - began_s)

    async def _send(self, tournament: str, commands: list[tuple[object, ...]]) -> Any:
        give_up_at = time.monotonic() + self._store.patience.append_s
        while True:
            try:
                return await self._store.run("append", keys.prefix(tournament), commands)
            except Unavailable:
                if time.monotonic() >= give_up_at:
                    raise
            await asyncio.sleep(_RETRY_EVERY_S)

    def _stored(self, append: _Append, index: int, note_index: int) -> None:
        if index >= 0:
            self._bus.publish("log", append.log_id, index, append.entries)
            self._deliver(append.log_id, index, append.events)
        if append.note and note_index != _REFUSED:
            tournament = tournament_of(append.log_id)
            self._bus.publish("log", tournament, note_index, [codec.encode(append.note.event)])
            self._deliver(tournament, note_index, [append.note.event])
        if not append.stored.done():
            append.stored.set_result(index)

    # Hearing.

    def _hear(self, log_id: str, index: int, entries: list[str]) -> None:
        if log_id in self.replicas:
            with suppress(codec.NewerFormat):
                self._deliver(log_id, index, [codec.decode(entry) for entry in entries])
        else:
            self.on_stranger(log_id)

    def _deliver(self, log_id: str, index: int, events: Sequence[object]) -> None:
        live = self.replicas.get(log_id)
        if live and not live.accept(index, events) and log_id not in self._behind:
            self._behind.add(log_id)
            self._background.spawn(self._close_gap(live))

    async def _close_gap(self, live: Replica[Any]) -> None:
        try:
            while await self.catch_up(live):
                pass
        finally:
            self._behind.discard(live.id)
