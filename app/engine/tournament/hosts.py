"""The tournaments and challenges that this node knows: all live ones, and a few finished ones."""

import asyncio
import logging
from collections.abc import Callable, Sequence, Set
from contextlib import AsyncExitStack
from random import Random, SystemRandom
from typing import TypeVar

from app.engine.archive.archive import Archive
from app.engine.cluster.time import ServerTime
from app.engine.log import codec
from app.engine.log.logs import Logs, Stale
from app.engine.log.replica import LiveHost, Replica
from app.engine.log.replicas import Replicas
from app.platform.errors import Unavailable
from app.platform.redis import keys
from app.platform.redis.resends import Attempt
from app.platform.redis.store import Store
from app.platform.tasks import Duties, Rota, for_each
from arena.errors import Refused
from arena.game.events import GameResult
from arena.host import Host
from arena.tournament import ids
from arena.tournament.events import Fact, Paired, TournamentEvent
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament

log = logging.getLogger(__name__)

H = TypeVar("H", bound=Host)

#: Gives the facts to store, or refuses, from the state and the time.
Command = Callable[[H, int], Sequence[Fact]]

#: Finished tournaments stay in memory up to this many events in all; the latest always does.
_KEPT_EVENTS = 20_000
_KEPT_FINISHED = 50
_FOLDED_AT_ONCE = 200
_CREATION_MS = 60_000
_SLEEPERS_A_ROUND = 10


class Hosts:
    def __init__(
        self,
        store: Store,
        logs: Logs,
        replicas: Replicas,
        archive: Archive,
        time: ServerTime,
        duties: Duties,
    ) -> None:
        self._replicas = replicas
        self._store, self._logs, self._archive = store, logs, archive
        self._time, self._background = time, duties
        self.live: dict[str, LiveHost] = {}
        #: The games in play, by player.
        self.playing: dict[str, dict[str, GameRecord]] = {}
        #: Each is called with every host that this node starts to follow, or stops following.
        self.on_follow: list[Callable[[LiveHost], object]] = []
        self.on_retire: list[Callable[[LiveHost], object]] = []
        self._finished: dict[str, LiveHost] = {}
        self._loading: dict[str, asyncio.Task[LiveHost | None]] = {}
        self._unreadable: set[str] = set()
        self._sleepers = Rota[str](_SLEEPERS_A_ROUND)
        replicas.on_stranger = self._notice
        replicas.on_loss.append(self._lose)

    async def create(
        self, opening: Callable[[str, int], Sequence[Fact]], attempt: Attempt | None = None
    ) -> str:
        """`opening(id, now_ms)` gives the first events of a new log, or refuses. Gives the id."""
        id = id_for(attempt)
        if attempt and attempt.is_resend and await self._load(id):
            return id
        facts = opening(id, now_ms := self._time.now_ms())
        # The index comes first: an id with no log is dropped, but a log with no id would be lost.
        await self._store.call(self._store.redis.zadd(keys.LIVE, {id: now_ms}))
        append_id = attempt.id if attempt else None
        if not await self._logs.append_facts(id, facts, first=True, append_id=append_id):
            raise Unavailable
        return id

    async def find(self, id: str) -> LiveHost | None:
        live = self.live.get(id) or self._finished.get(id)
        return live or (await self._load(id) if ids.is_tournament_id(id) else None)

    async def catch_up(self, live: Replica[H]) -> None:
        await self._logs.catch_up(live)

    async def is_done(self, live: Replica[H], attempt: Attempt | None) -> bool:
        """Whether this is a resend of a command that was stored, which is then applied here."""
        if not (attempt and attempt.is_resend and await self._logs.has_append(live.id, attempt.id)):
            return False
        await self._logs.catch_up(live)
        return True

    async def submit(
        self, live: Replica[H], command: Command[H], attempt: Attempt | None = None
    ) -> None:
        """Run `command(state, now_ms)` and store all its facts or none. They are applied on return.

        They are stored only if nothing that bears on them has come since the command read the
        state, so every condition that it checked holds where they lie in the log.
        """
        async with AsyncExitStack() as stack:
            has_turn = False
            while not await self.is_done(live, attempt) and (
                facts := await self._ask(live, command)
            ):
                ordered = not all(isinstance(fact, live.state.unordered) for fact in facts)
                if ordered and not has_turn:
                    # Without turns, each of a crowd would make all the others start again.
                    await stack.enter_async_context(live.lock)
                    has_turn = True
                elif await self._append(live, facts, attempt, ordered=ordered):
                    return

    async def _ask(self, live: Replica[H], command: Command[H]) -> Sequence[Fact]:
        """A refusal, or nothing to do, is final only on the latest state."""
        while True:
            try:
                facts = command(live.state, self._time.now_ms())
            except Refused:
                if await self._logs.catch_up(live):
                    continue
                raise
            if facts or not await self._logs.catch_up(live):
                return facts

    async def _append(
        self, live: Replica[H], facts: Sequence[Fact], attempt: Attempt | None, *, ordered: bool
    ) -> bool:
        append_id, known = attempt.id if attempt else None, (live.state.length, live.mark)
        try:
            if not await self._logs.append_facts(
                live.id, facts, append_id=append_id, known=known, ordered=ordered
            ):
                raise Refused("This tournament is over", code="tournamentOver")
            is_stored = True
        except Stale:
            is_stored = False
        await self._logs.catch_up(live)
        if not is_stored and live.state.length == known[0]:
            # Redis has lost the end of a finished tournament.
            self._finished.pop(live.id, None)
            raise Unavailable
        return is_stored

    async def make_round(self, asleep: Set[str]) -> None:
        """Those that are asleep take turns, so that a full calendar costs next to nothing."""
        await self.refresh(skip=asleep - set(self._sleepers.next(asleep)))

    async def refresh(self, skip: Set[str] = frozenset()) -> None:
        """Compare notes with Redis, in case something published never reached us."""
        followed = dict(self.live)
        listed = set(await self._store.call(self._store.redis.zrange(keys.LIVE, 0, -1)))

        async def compare(tournament: str) -> None:
            try:
                if live := followed.get(tournament):
                    await self._replicas.check(live)
                    if tournament not in listed:
                        self.retire(live)
                elif not await self._load(tournament):
                    await self._drop_if_abandoned(tournament)
            except codec.NewerFormat as error:
                self._unreadable.add(tournament)
                log.error("Tournament %s is left to other nodes: %s", tournament, error)
                if live := self.live.get(tournament):
                    self.retire(live)

        await for_each(sorted((followed.keys() | listed) - skip - self._unreadable), compare)

    async def _drop_if_abandoned(self, tournament: str) -> None:
        """A node may die between listing a tournament and storing its first event."""
        listed_ms = await self._store.call(self._store.redis.zscore(keys.LIVE, tournament))
        if listed_ms is not None and listed_ms < self._time.now_ms() - _CREATION_MS:
            await self._store.call(self._store.redis.zrem(keys.LIVE, tournament))

    def retire(self, live: LiveHost) -> None:
        """Stop following a tournament that has left the index."""
        if self._unfollow(live) and live.state.is_settled:
            self._keep_finished(live)

    async def read_again(self, ids: Sequence[str]) -> None:
        """These logs have been rewritten, and so may any finished one have been."""
        self._finished.clear()
        stale = [id for id in ids if id in self.live and self._unfollow(self.live[id])]
        await for_each(stale, self._load)

    def _lose(self, lost: LiveHost) -> None:
        if self._unfollow(lost):
            self._notice(lost.id)

    def _unfollow(self, live: LiveHost) -> bool:
        if self.live.get(live.id) is not live:
            return False
        del self.live[live.id]
        self._replicas.unfollow(live)
        for record in live.state.in_play.values():
            self._stand_up(record)
        for listener in self.on_retire:
            listener(live)
        return True

    def _notice(self, log_id: str) -> None:
        if ids.is_tournament_id(log_id) and log_id not in self._unreadable:
            self._background.spawn(self._load(log_id))

    async def _load(self, tournament: str) -> LiveHost | None:
        # A read that began before we were asked may have come too early to find it.
        if (earlier := self._loading.get(tournament)) and (live := await asyncio.shield(earlier)):
            return live
        if tournament not in self._loading:
            self._loading[tournament] = asyncio.create_task(self._read_for_all(tournament))
        return await asyncio.shield(self._loading[tournament])

    async def _read_for_all(self, tournament: str) -> LiveHost | None:
        try:
            return await self._read(tournament)
        finally:
            # Not in a callback, which would leave a stale answer on offer for a turn.
            del self._loading[tournament]

    async def _read(self, tournament: str) -> LiveHost | None:
        if tournament in self.live:
            return self.live[tournament]
        # The index first: the log of one that has left it is complete.
        listed = await self._store.call(self._store.redis.zscore(keys.LIVE, tournament))
        entries = await self._logs.read(tournament)
        is_live = bool(entries) and listed is not None
        if not entries and listed is None and (archived := await self._archive.log(tournament)):
            entries = codec.unpack(archived)
        if not entries:
            return None
        live = Replica(tournament, codec.open_host(entries[0]), entries[0])
        for start in range(1, len(entries), _FOLDED_AT_ONCE):
            some = entries[start : start + _FOLDED_AT_ONCE]
            live.accept(start, live.mark, some, [codec.decode(entry) for entry in some])
            await asyncio.sleep(0)
        if is_live:
            self._follow(live)
            await self._logs.catch_up(live)
        else:
            self._keep_finished(live)
        return live

    def _follow(self, live: LiveHost) -> None:
        self._finished.pop(live.id, None)
        self.live[live.id] = live
        self._replicas.follow(live)
        for record in live.state.in_play.values():
            self._sit_down(record)
        live.listen(self._track_players)
        for listener in self.on_follow:
            listener(live)

    def _keep_finished(self, live: LiveHost) -> None:
        # A challenge is read again in no time, and would push out a log that is not.
        if isinstance(live.state, Tournament):
            self._finished[live.id] = live
        kept = self._finished.values()
        while len(kept) > _KEPT_FINISHED or (
            len(kept) > 1 and sum(each.state.length for each in kept) > _KEPT_EVENTS
        ):
            del self._finished[next(iter(self._finished))]

    def _track_players(self, live: LiveHost, event: TournamentEvent) -> None:
        if isinstance(event, Paired):
            for pairing in event.pairings:
                self._sit_down(live.state.games[pairing.game.id])
        elif isinstance(event, GameResult) and event.game in live.state.games:
            self._stand_up(live.state.games[event.game])

    def _sit_down(self, record: GameRecord) -> None:
        for player in (record.created.white, record.created.black):
            self.playing.setdefault(player.name, {})[record.created.id] = record

    def _stand_up(self, record: GameRecord) -> None:
        for player in (record.created.white, record.created.black):
            games = self.playing.get(player.name, {})
            games.pop(record.created.id, None)
            if not games:
                self.playing.pop(player.name, None)


def id_for(attempt: Attempt | None) -> str:
    """Of a new log. An attempt's id is random and known to no client, and a resend has the same."""
    return ids.new_tournament_id(Random(attempt.id) if attempt else SystemRandom())
