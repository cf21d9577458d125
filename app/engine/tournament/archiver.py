"""Copies a tournament's finished games to SQL, rates them, and at last archives its log."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass

from app.engine.archive.archive import Archive, FinishedGame, StoredGame
from app.engine.archive.games import search_columns
from app.engine.archive.summaries import LogSummary
from app.engine.log import codec
from app.engine.log.logs import Logs
from app.engine.log.replica import LiveHost
from app.engine.tournament.hosts import Hosts
from app.engine.tournament.reopening import Reopening
from app.platform.redis import keys
from app.platform.redis.store import Store
from arena.host import Host
from arena.tournament.events import Disqualified, Fact, NewRating, Reinstated, Rerated, Ruled
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament
from clocks.color import Color

TICK_S = 0.1
#: Most of a write's cost does not depend on its size, so a large event waits to make fewer.
_LARGE_EVENT = 100
_GATHERING_S = 0.15
_BATCH = 100
#: Long enough that a backup, which reads SQL and then Redis, finds each game in one or the other.
_KEPT_IN_REDIS_S = 24 * 3600


@dataclass(frozen=True, slots=True)
class Archiving:
    """What every archiver of a node works with."""

    store: Store
    logs: Logs
    hosts: Hosts
    archive: Archive
    reopening: Reopening
    #: Gives None if the log has been reopened meanwhile.
    summarise: Callable[[Host], Awaitable[LogSummary | None]]


class Archiver:
    """It starts from the first game, whoever ran before: SQL stores and rates each game once."""

    def __init__(self, parts: Archiving, live: LiveHost) -> None:
        self._parts, self._live = parts, live
        self._tournament = live.state if isinstance(live.state, Tournament) else None
        self._tournament_id = live.id if self._tournament else None
        self._private = self._is_private()
        self._stored = 0
        self._rulings = 0
        self._rated_to = 0

    @property
    def waiting(self) -> Sequence[GameRecord]:
        """The finished games that are not yet known to be in SQL."""
        return self._live.state.ended_games[self._stored :]

    async def step(self) -> None:
        tournament = self._live.state
        if self._private != self._is_private():
            self._private, self._stored = self._is_private(), 0
        await self._follow_rulings()
        if len(tournament.in_play) >= _LARGE_EVENT:
            await asyncio.sleep(_GATHERING_S)
        while records := tournament.ended_games[self._stored : self._stored + _BATCH]:
            if self._tournament and self._tournament.format.is_calling_roll:
                return
            await self._store_games(records)
            self._stored += len(records)
        await self._follow_ratings()
        if tournament.is_settled and not self._new_rulings():
            await self._store_log()

    def _is_private(self) -> bool:
        return bool(self._tournament and self._tournament.settings.is_restricted)

    def _new_rulings(self) -> Sequence[Fact]:
        return self._tournament.rulings[self._rulings :] if self._tournament else ()

    async def _follow_rulings(self) -> None:
        tournament = self._live.state
        rulings = self._new_rulings()
        ruled = [tournament.games[r.game] for r in rulings if isinstance(r, Ruled) and r.game]
        cheats = {r.name for r in rulings if isinstance(r, Disqualified | Reinstated)}
        for game in tournament.ended_games if cheats else ():
            if game.created.white.name in cheats or game.created.black.name in cheats:
                ruled.append(game)
        await self._correct(ruled)
        self._rulings += len(rulings)

    async def _follow_ratings(self) -> None:
        """Every game that has ended is stored by now, and so is in the ledger if it is rated."""
        if not self._tournament or (rated := self._tournament.rated).changed_at <= self._rated_to:
            return
        length, results, ratings = rated.changed_at, rated.since(self._rated_to), []
        for start in range(0, len(results), _BATCH):
            some = results[start : start + _BATCH]
            ratings += await self._parts.archive.follow_results(self._live.id, some)
        if rated.followed_to < length:
            await self._parts.logs.append_facts(self._live.id, [Rerated(tuple(ratings), length)])
        self._rated_to = length

    async def _correct(self, records: Sequence[GameRecord]) -> None:
        corrected = [
            search_columns(self._tournament_id, record.created, result, private=self._private)
            for record in records
            if (result := record.official)
        ]
        await self._parts.archive.correct_games(corrected)

    async def _store_games(self, records: Sequence[GameRecord]) -> None:
        parts, tournament = self._parts, self._live.id
        logs = await parts.logs.read_games(tournament, [record.created.id for record in records])
        # After a failover, these results may be no more.
        await parts.logs.catch_up(self._live)
        finished = [
            FinishedGame(self._tournament_id, record.created, record.result, log, self._private)
            for record, log in zip(records, logs, strict=True)
            if record.result and log
        ]
        stored = await parts.archive.store_games(finished)
        stale = {game.id for game in stored if game.private != self._private}
        await self._correct([r for r in records if r.ruling or r.created.id in stale])
        if ratings := tuple(rating for game in stored for rating in self._new_ratings(game)):
            await parts.logs.append_facts(tournament, [Rerated(ratings)])

    def _new_ratings(self, game: StoredGame) -> Iterator[NewRating]:
        record = self._live.state.games[game.id]
        for color in Color:
            side = game.after(color)
            if side.diff is not None and record.rating_diff(color) is None:
                name = record.created.player(color).name
                yield NewRating(game.id, name, side.rating, side.provisional, side.diff)

    async def _store_log(self) -> None:
        parts, live = self._parts, self._live
        entries = await parts.logs.read(live.id)
        await parts.logs.catch_up(live)
        # A log that has grown is stored at the next step. One that has gone must not be stored.
        summary = await parts.summarise(live.state) if len(entries) >= live.state.length else None
        if summary is None or len(entries) < live.state.length or self._new_rulings():
            return
        await parts.archive.store_log(live.id, codec.pack(entries), summary)
        # Leaving the index first could strand keys for ever; this order only repeats the work.
        suffixes = [*(f"game:{game}" for game in live.state.games), "ids", "decisions", "log"]
        for start in range(0, len(suffixes), 1000):
            argument = (_KEPT_IN_REDIS_S, suffixes[start : start + 1000])
            await parts.store.run("expire", keys.prefix(live.id), argument)
        await parts.store.call(parts.store.redis.zrem(keys.LIVE, live.id))
        # A revival just before that has kept these for ever, and nobody would come back to them.
        await parts.store.run("expire", keys.prefix(live.id), (_KEPT_IN_REDIS_S, suffixes[-3:]))
        if await parts.logs.read(live.id, len(entries)):
            # The arbiter has ruled meanwhile, and the archive does not have it yet.
            await parts.reopening.revive(live.id)
        else:
            parts.hosts.retire(live)
