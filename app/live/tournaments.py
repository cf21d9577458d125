"""The tournaments that this node knows: every live one, and the finished ones lately asked for."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from random import Random, SystemRandom

from app.db.archive import Archive
from app.errors import NotFound, Unavailable
from app.limits import Places
from app.live import codec, keys
from app.live.background import Background, for_each
from app.live.followed import LiveTournament
from app.live.logs import Logs, Stale
from app.live.resends import Attempt
from app.live.store import Store
from app.live.time import ServerTime
from arena.errors import Refused
from arena.formats import open_tournament
from arena.game.events import GameResult
from arena.tournament import ids
from arena.tournament.events import Created, Fact, Paired, TournamentEvent
from arena.tournament.records import GameRecord
from arena.tournament.settings import System, TournamentSettings
from arena.tournament.tournament import Tournament

log = logging.getLogger(__name__)

Command = Callable[[Tournament, int], Sequence[Fact]]

#: Finished tournaments stay in memory up to this many events in all; the latest always does.
_KEPT_EVENTS = 20_000
_KEPT_FINISHED = 50
_FOLDED_AT_ONCE = 200
_CREATION_MS = 60_000


class Tournaments:
    def __init__(
        self,
        store: Store,
        logs: Logs,
        archive: Archive,
        time: ServerTime,
        background: Background,
        *,
        most_per_creator: int,
    ) -> None:
        self._store, self._logs, self._archive = store, logs, archive
        self._time, self._background = time, background
        self.live: dict[str, LiveTournament] = {}
        #: The games in play, by player.
        self.playing: dict[str, dict[str, GameRecord]] = {}
        #: Each is called with every tournament that this node starts to follow.
        self.on_follow: list[Callable[[LiveTournament], object]] = []
        self._finished: dict[str, LiveTournament] = {}
        self._loading: dict[str, asyncio.Task[LiveTournament | None]] = {}
        self._unreadable: set[str] = set()
        self._creating = Places(
            most_per_creator,
            "You have {} tournaments to come or in play; end one first",
            code="tooManyTournaments",
        )
        logs.on_stranger = self._notice

    async def create(
        self,
        creator: str,
        settings: TournamentSettings,
        facts: Sequence[Fact] = (),
        attempt: Attempt | None = None,
    ) -> LiveTournament:
        # An attempt's id is random and known to no client, and a resend has the same one.
        tournament = ids.new_tournament_id(Random(attempt.id) if attempt else SystemRandom())
        if attempt and attempt.is_resend and (made := await self._load(tournament)):
            return made
        created = Created(tournament, creator, settings, self._time.now_ms())
        if settings.system is System.CHALLENGE:
            return await self._create(created, facts, attempt)
        own = [live.state for live in self.live.values() if live.state.creator == creator]
        with self._creating.hold(creator, besides=sum(t.is_listed and not t.finished for t in own)):
            return await self._create(created, facts, attempt)

    async def _create(
        self, created: Created, facts: Sequence[Fact], attempt: Attempt | None
    ) -> LiveTournament:
        # The index comes first: an id with no log is dropped, but a log with no id would be lost.
        await self._store.call(self._store.redis.zadd(keys.LIVE, {created.id: created.at_ms}))
        if not await self._logs.append_facts(
            created.id, [created, *facts], first=True, append_id=attempt.id if attempt else None
        ):
            raise Unavailable
        return await self.get(created.id)

    async def get(self, tournament: str) -> LiveTournament:
        live = self.live.get(tournament) or self._finished.get(tournament)
        if live is None and ids.is_tournament_id(tournament):
            live = await self._load(tournament)
        if live is None:
            raise NotFound("No such tournament", code="noSuchTournament")
        return live

    def listed(self) -> list[Tournament]:
        """The live ones. Take them before you ask the archive, for which one may be leaving."""
        return [live.state for live in self.live.values() if live.state.is_listed]

    async def is_done(self, live: LiveTournament, attempt: Attempt | None) -> bool:
        """Whether this is a resend of a command that was stored, which is then applied here."""
        if not (attempt and attempt.is_resend and await self._logs.has_append(live.id, attempt.id)):
            return False
        await self._logs.catch_up(live)
        return True

    async def submit(
        self, live: LiveTournament, command: Command, attempt: Attempt | None = None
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

    async def _ask(self, live: LiveTournament, command: Command) -> Sequence[Fact]:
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
        self, live: LiveTournament, facts: Sequence[Fact], attempt: Attempt | None, *, ordered: bool
    ) -> bool:
        append_id, known = attempt.id if attempt else None, live.state.length
        try:
            if not await self._logs.append_facts(
                live.id, facts, append_id=append_id, known=known, ordered=ordered
            ):
                raise Refused("This tournament is over", code="tournamentOver")
            is_stored = True
        except Stale:
            is_stored = False
        await self._logs.catch_up(live)
        return is_stored

    async def refresh(self) -> None:
        """Compare notes with Redis, in case something published never reached us."""
        followed = dict(self.live)
        listed = dict(
            await self._store.call(self._store.redis.zrange(keys.LIVE, 0, -1, withscores=True))
        )

        async def compare(tournament: str) -> None:
            try:
                if live := followed.get(tournament):
                    await self._logs.catch_up(live)
                    if tournament not in listed:
                        self.retire(live)
                elif not await self._load(tournament) and listed[tournament] < abandoned_ms:
                    await self._store.call(self._store.redis.zrem(keys.LIVE, tournament))
            except codec.NewerFormat as error:
                self._unreadable.add(tournament)
                log.error("Tournament %s is left to other nodes: %s", tournament, error)
                if live := self.live.get(tournament):
                    self.retire(live)

        abandoned_ms = self._time.now_ms() - _CREATION_MS
        await for_each((followed.keys() | listed.keys()) - self._unreadable, compare)

    def forget_all(self) -> None:
        for live in list(self.live.values()):
            self.retire(live)
        self._finished.clear()

    def retire(self, live: LiveTournament) -> None:
        """Stop following a tournament that has left the index."""
        if self.live.get(live.id) is live:
            del self.live[live.id], self._logs.followed[live.id]
            for record in live.state.in_play.values():
                self._stand_up(record)
            if live.state.is_settled:
                self._keep_finished(live)

    def _notice(self, log_id: str) -> None:
        if ids.is_tournament_id(log_id) and log_id not in self._unreadable:
            self._background.spawn(self._load(log_id))

    async def _load(self, tournament: str) -> LiveTournament | None:
        # A read that began before we were asked may have come too early to find it.
        if (earlier := self._loading.get(tournament)) and (live := await asyncio.shield(earlier)):
            return live
        if tournament not in self._loading:
            self._loading[tournament] = asyncio.create_task(self._read_for_all(tournament))
        return await asyncio.shield(self._loading[tournament])

    async def _read_for_all(self, tournament: str) -> LiveTournament | None:
        try:
            return await self._read(tournament)
        finally:
            # Not in a callback, which would leave a stale answer on offer for a turn.
            del self._loading[tournament]

    async def _read(self, tournament: str) -> LiveTournament | None:
        if tournament in self.live:
            return self.live[tournament]
        # The index first: the log of one that has left it is complete.
        listed = await self._store.call(self._store.redis.zscore(keys.LIVE, tournament))
        entries = await self._logs.read(tournament)
        is_live = bool(entries) and listed is not None
        if (
            not entries
            and listed is None
            and (archived := await self._archive.tournament_log(tournament))
        ):
            entries = codec.unpack(archived)
        if not entries:
            return None
        live = LiveTournament(tournament, open_tournament(codec.decode(entries[0])))
        for start in range(1, len(entries), _FOLDED_AT_ONCE):
            live.accept(start, [codec.decode(e) for e in entries[start : start + _FOLDED_AT_ONCE]])
            await asyncio.sleep(0)
        if is_live:
            self._follow(live)
            await self._logs.catch_up(live)
        else:
            self._keep_finished(live)
        return live

    def _follow(self, live: LiveTournament) -> None:
        self._finished.pop(live.id, None)
        self.live[live.id] = self._logs.followed[live.id] = live
        for record in live.state.in_play.values():
            self._sit_down(record)
        live.listen(self._track_players)
        for listener in self.on_follow:
            listener(live)

    def _keep_finished(self, live: LiveTournament) -> None:
        # A challenge is read again in no time, and would push out a log that is not.
        if live.state.is_listed:
            self._finished[live.id] = live
        kept = self._finished.values()
        while len(kept) > _KEPT_FINISHED or (
            len(kept) > 1 and sum(each.state.length for each in kept) > _KEPT_EVENTS
        ):
            del self._finished[next(iter(self._finished))]

    def _track_players(self, live: LiveTournament, event: TournamentEvent) -> None:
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
