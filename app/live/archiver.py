"""Copies a tournament's finished games to SQL, rates them, and at last archives its log."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from app.db.archive import FinishedGame, StoredGame
from app.live import codec, keys
from app.live.followed import LiveTournament
from app.live.reopening import revive
from arena.tournament.events import NewRating, Rerated, Ruled
from arena.tournament.records import GameRecord
from clocks.color import Color

if TYPE_CHECKING:
    from app.node import Node

TICK_S = 0.1
_BATCH = 100
#: Long enough that a backup, which reads SQL and then Redis, finds each game in one or the other.
_KEPT_IN_REDIS_S = 24 * 3600


class Archiver:
    """It starts from the first game, whoever ran before: SQL stores and rates each game once."""

    def __init__(self, node: "Node", live: LiveTournament) -> None:
        self._node, self._live = node, live
        self._stored = 0
        self._rulings = 0

    @property
    def waiting(self) -> Sequence[GameRecord]:
        """The finished games that are not yet known to be in SQL."""
        return self._live.state.ended_games[self._stored :]

    async def step(self) -> None:
        tournament = self._live.state
        await self._follow_rulings()
        while records := tournament.ended_games[self._stored : self._stored + _BATCH]:
            if tournament.is_calling_roll:
                return
            await self._store_games(records)
            self._stored += len(records)
        if tournament.is_settled and self._rulings == len(tournament.rulings):
            await self._store_tournament()

    async def _follow_rulings(self) -> None:
        tournament = self._live.state
        rulings = tournament.rulings[self._rulings :]
        ruled = [tournament.games[r.game] for r in rulings if isinstance(r, Ruled) and r.game]
        await self._correct(ruled)
        self._rulings += len(rulings)

    async def _correct(self, records: Sequence[GameRecord]) -> None:
        results = [record.official for record in records if record.ruling]
        await self._node.archive.correct_games([result for result in results if result])

    async def _store_games(self, records: Sequence[GameRecord]) -> None:
        node, tournament = self._node, self._live.id
        logs = await node.logs.read_games(tournament, [record.created.id for record in records])
        private = self._live.state.settings.private or self._live.state.settings.hidden
        finished = [
            FinishedGame(tournament, record.created, record.result, log, private)
            for record, log in zip(records, logs, strict=True)
            if record.result and log
        ]
        stored = await node.archive.store_games(finished)
        await self._correct(records)
        if ratings := tuple(rating for game in stored for rating in self._new_ratings(game)):
            await node.logs.append_facts(tournament, [Rerated(ratings)])

    def _new_ratings(self, game: StoredGame) -> Iterator[NewRating]:
        record = self._live.state.games[game.id]
        for color in Color:
            side = game.after(color)
            if side.diff is not None and record.rating_diff(color) is None:
                name = record.created.player(color).name
                yield NewRating(game.id, name, side.rating, side.provisional, side.diff)

    async def _store_tournament(self) -> None:
        node, live = self._node, self._live
        entries = await node.logs.read(live.id)
        await node.logs.catch_up(live)
        # A log that has grown is stored at the next step. One that has gone must not be stored.
        if not live.state.is_settled or len(entries) < live.state.length:
            return
        await node.archive.store_tournament(node.summarise(live.state), codec.pack(entries))
        # Leaving the index first could strand keys for ever; this order only repeats the work.
        suffixes = [*(f"game:{game}" for game in live.state.games), "ids", "decisions", "log"]
        for start in range(0, len(suffixes), 1000):
            argument = (_KEPT_IN_REDIS_S, suffixes[start : start + 1000])
            await node.store.run("expire", keys.prefix(live.id), argument)
        await node.store.call(node.store.redis.zrem(keys.LIVE, live.id))
        if await node.logs.read(live.id, len(entries)):
            # The arbiter has ruled meanwhile, and the archive does not have it yet.
            await revive(node, live.id)
        else:
            node.tournaments.retire(live)
