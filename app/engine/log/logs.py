"""Reading and appending to the logs. Nobody hears of an event before Redis has stored it."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from app.engine.cluster.time import ServerTime
from app.engine.log import codec
from app.engine.log.replica import LiveGame, Replica
from app.engine.log.replicas import Replicas
from app.platform.errors import Unavailable
from app.platform.machine import Machine
from app.platform.redis import keys
from app.platform.redis.store import Store
from app.platform.tasks import Done, Tasks, outcome_of
from arena.game.events import GameEvent, GameResult
from arena.tournament.events import Decision, Fact, Paired
from arena.tournament.ids import tournament_of

log = logging.getLogger(__name__)

_RETRY_EVERY_S = 0.05


class NotStored(IntEnum):
    """What `append.lua` answers in place of an index."""

    REFUSED = -1
    #: It reached Redis after it had expired.
    LATE = -2
    STALE = -3
    REPEATED = -4


class Stale(Exception):
    """Facts were decided without knowing of an event that could change them, and not stored."""


class Note(NamedTuple):
    """What a game's append also puts in its tournament's log, once for each `id`."""

    id: str
    event: GameResult | Fact


#: The command for `append.lua`; the log; the events, and as entries; a note; who waits.
_Append = tuple[tuple[Any, ...], str, Sequence[object], list[str], Note | None, Done[int]]


class Logs:
    def __init__(
        self,
        store: Store,
        replicas: Replicas,
        background: Tasks,
        time: ServerTime,
        machine: Machine,
    ) -> None:
        self._store, self._replicas, self._background = store, replicas, background
        self._time, self._new_id = time, machine.token
        #: If set, it is called once, with the seconds that the next batch takes to store.
        self.time_next_append: Callable[[float], None] | None = None
        self._waiting: dict[str, list[_Append]] = {}

    # Reading.

    async def read(self, log_id: str, start: int = 0) -> list[str]:
        return await self._replicas.read(log_id, start)

    async def catch_up(self, live: Replica[Any]) -> bool:
        return await self._replicas.catch_up(live)

    async def read_games(self, tournament: str, games: Sequence[str]) -> list[bytes]:
        """Whole logs as `codec.pack` gives them; empty for one that has expired."""
        logs = await self._store.run("read_games", keys.prefix(tournament), games)
        return [log.encode() for log in logs]

    async def marks(self, tournament: str, games: Sequence[str]) -> list[str]:
        """Of the last entry in each of these games' logs."""
        return list(await self._store.run("marks", keys.prefix(tournament), games))

    async def has_append(self, tournament: str, append_id: str) -> bool:
        key = keys.prefix(tournament) + "ids"
        return bool(await self._store.call(self._store.redis.hexists(key, append_id)))

    # Appending. Each of these is applied once however often it reaches Redis.

    def append_to_game(
        self,
        live: LiveGame,
        events: Sequence[GameEvent],
        note: Note | None,
        expires_ms: int,
        done: Done[int],
    ) -> None:
        """`done` is given their index, or `REFUSED` if the log is not as we know it, or `LATE`."""
        entries = [codec.encode(event) for event in events]
        noted = note is not None and (note.id, codec.encode(note.event))
        command = ("game", live.id, live.state.length, live.mark, entries, noted, expires_ms)
        self._append(command, live.id, events, entries, note, done)

    async def append_facts(
        self,
        tournament: str,
        facts: Sequence[Fact],
        *,
        first: bool = False,
        append_id: str | None = None,
        known: tuple[int, str] | None = None,
        ordered: bool = False,
    ) -> bool:
        """False if the log does not exist or, with `first`, if it does.

        `known` is the length and the mark of the log on which they were decided. Raises `Stale`
        if an `ordered` append has come since, or if Redis has lost some of that.
        """
        entries = [codec.encode(fact) for fact in facts]
        command = ("facts", append_id or self._new_id(), entries, first, known or False, ordered)
        index = await outcome_of(partial(self._append, command, tournament, facts, entries, None))
        if index == NotStored.STALE:
            raise Stale
        return bool(index != NotStored.REFUSED)

    async def append_decision(
        self,
        tournament: str,
        decision: Decision,
        *,
        token: str,
        number: int,
        expires_ms: int,
        known: tuple[int, str] | None = None,
        ordered: bool = False,
    ) -> bool:
        """False without the lease, out of turn, stale or late. A pairing creates its games."""
        entry = codec.encode(decision)
        pairings = decision.pairings if isinstance(decision, Paired) else ()
        games = [(pairing.game.id, codec.encode(pairing.game)) for pairing in pairings]
        fence = (token, number, expires_ms)
        command = ("decision", self._new_id(), entry, *fence, games, known or False, ordered)
        append = partial(self._append, command, tournament, [decision], [entry], None)
        return bool(await outcome_of(append) != NotStored.REFUSED)

    def _append(
        self,
        command: tuple[Any, ...],
        log_id: str,
        events: Sequence[object],
        entries: list[str],
        note: Note | None,
        done: Done[int],
    ) -> None:
        tournament = tournament_of(log_id)
        if (waiting := self._waiting.get(tournament)) is None:
            waiting = self._waiting[tournament] = []
            self._background.spawn(self._write(tournament))
        waiting.append((command, log_id, events, entries, note, done))

    async def _write(self, tournament: str) -> None:
        """What arrives while one call is in flight goes in the next, so idling adds no delay."""
        batch: list[_Append] = []
        try:
            while batch := self._waiting[tournament]:
                self._waiting[tournament] = []
                answers = await self._send(tournament, [append[0] for append in batch])
                stored, batch = batch, []
                for place, append in enumerate(stored):
                    try:
                        self._stored(tournament, append, *answers[3 * place : 3 * place + 3])
                    except Exception:
                        log.exception("An append to %s could not be applied", append[1])
        finally:
            for _, log_id, _, _, _, done in batch + self._waiting.pop(tournament):
                self._replicas.doubt(log_id)
                done(Unavailable())

    async def _send(self, tournament: str, commands: list[tuple[Any, ...]]) -> Any:
        report, self.time_next_append = self.time_next_append, None
        began_us = self._time.monotonic_us()
        try:
            while True:
                try:
                    return await self._store.run("append", keys.prefix(tournament), commands)
                except Unavailable:
                    if self._time.monotonic_us() - began_us >= 1e6 * self._store.patience.append_s:
                        raise
                await asyncio.sleep(_RETRY_EVERY_S)
        finally:
            if report:
                report((self._time.monotonic_us() - began_us) / 1e6)

    def _stored(
        self, tournament: str, append: _Append, index: int, note_index: int, before: str
    ) -> None:
        """`before` marks the entry of the tournament's log after which something was put."""
        command, log_id, events, entries, note, done = append
        try:
            if index >= 0:
                mark = before if log_id == tournament else command[3]
                self._replicas.stored(log_id, index, mark, entries, events)
            elif index == NotStored.REPEATED:
                self._replicas.doubt(log_id)
            if note and note_index >= 0:
                self._replicas.stored(tournament, note_index, before, [command[5][1]], [note.event])
        finally:
            done(index)
