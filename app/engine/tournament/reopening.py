"""Brings a finished tournament back among the live ones, for a ruling of the arbiter's."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from app.engine.archive.archive import Archive
from app.engine.cluster.time import ServerTime
from app.engine.log import codec
from app.engine.log.replica import LiveTournament
from app.engine.play.games import Games
from app.engine.play.ruled_games import end_ruled_games
from app.engine.tournament.hosted import LiveTournaments
from app.engine.tournament.hosts import Command, Hosts
from app.platform.redis import keys
from app.platform.redis.resends import Attempt
from app.platform.redis.store import Store
from arena.tournament.events import Decision
from arena.tournament.tournament import Tournament

_PATIENCE_S = 8


class Reopening:
    def __init__(
        self,
        store: Store,
        hosts: Hosts,
        tournaments: LiveTournaments,
        games: Games,
        archive: Archive,
        time: ServerTime,
    ) -> None:
        self._store, self._hosts, self._tournaments = store, hosts, tournaments
        self._games, self._archive, self._time = games, archive, time

    async def overrule(
        self, live: LiveTournament, command: Command[Tournament], attempt: Attempt | None = None
    ) -> LiveTournament:
        """Submit a command that may come after the finish, and wait a while for what follows.

        Gives the tournament as it is now followed.
        """
        if live.state.finished and not await self._hosts.is_done(live, attempt):
            # A command that will be refused, or has nothing to do, should wake nothing.
            if not command(live.state, self._time.now_ms()):
                return live
            archived = await self._archive.log(live.id)
            await self.revive(live.id, codec.unpack(archived) if archived else [])
        await self._hosts.submit(live, command, attempt)
        if live.state.first_finished_ms is not None:
            # The archiver may have put it away meanwhile. Its last step looks for a later ruling.
            await self.revive(live.id)
            await self._hosts.refresh()
        live = await self._tournaments.get(live.id)
        await end_ruled_games(self._games, self._time, live.state)
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_S):
                while live.state.format.is_recomputing:
                    await asyncio.sleep(0.02)
                    live = await self._tournaments.get(live.id)
        return live

    async def revive(self, id: str, archived: Sequence[str] = ()) -> None:
        decisions = await asyncio.to_thread(_count_decisions, archived)
        await self._store.run("revive", keys.prefix(id), (list(archived), decisions))
        await self._store.call(self._store.redis.zadd(keys.LIVE, {id: self._time.now_ms()}))


def _count_decisions(entries: Sequence[str]) -> int:
    return sum(isinstance(codec.decode(entry), Decision) for entry in entries)
