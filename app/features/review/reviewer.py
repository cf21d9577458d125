"""Works through the reviews that are waiting, a game at a time, on one node that has an engine."""

import asyncio
import logging
from functools import partial

from app.engine.archive.archive import Archive
from app.engine.cluster.lease import RENEW_S, Lease
from app.engine.cluster.time import ServerTime
from app.engine.log import codec
from app.engine.log.bus import Bus
from app.features.review import store
from app.features.review.engine import AnalystStopped, analyst, find_engine
from app.platform.errors import Unavailable
from app.platform.redis.store import Store
from app.platform.settings import Settings
from app.platform.sql.database import Database
from app.platform.tasks import Duties, repeat
from arena.game.game import Game
from clocks.color import Color

log = logging.getLogger(__name__)

_TOPIC = "review"


class Reviewer:
    def __init__(
        self,
        database: Database,
        archive: Archive,
        redis: Store,
        bus: Bus,
        settings: Settings,
        time: ServerTime,
        duties: Duties,
    ) -> None:
        self._database, self._archive, self._redis, self._bus = database, archive, redis, bus
        self._named, self._time = settings.stockfish, time
        self._is_asked = asyncio.Event()
        # A restart may have cut one short.
        self._is_asked.set()
        bus.subscribe(_TOPIC, self._is_asked.set)
        duties.spawn(repeat(self._compete, RENEW_S))

    @property
    def engine(self) -> str | None:
        """Looked for each time, so that installing one needs no restart."""
        return find_engine(self._named)

    def wake(self) -> None:
        self._bus.broadcast(_TOPIC)

    async def _compete(self) -> None:
        await self._is_asked.wait()
        await self._database.opened.wait()
        self._is_asked.clear()
        if not (engine := self.engine):
            return
        try:
            is_due = await self._database.read(store.next_review) is not None
        except Unavailable:
            is_due = True
        if is_due:
            self._is_asked.set()
            await Lease(self._redis, "review").hold(partial(self._work, engine))

    async def _work(self, engine: str) -> None:
        database = self._database
        async with analyst(engine) as judge:
            while review := await database.read(store.next_review):
                id, now_ms = review.tournament_id, self._time.now_ms()
                game = await database.write(partial(store.next_game, review=review, now_ms=now_ms))
                if not (game and (stored := await self._archive.game(game))):
                    await asyncio.sleep(RENEW_S)
                    continue
                try:
                    judged = await judge(stored.log)
                except AnalystStopped:
                    log.warning("The review of %s has stopped: %s failed on %s", id, engine, game)
                    await database.write(partial(store.fail, id=id))
                    return
                first = Game(codec.decode(codec.unpack(stored.log)[0])).turn
                sides = {c: [m for m in judged if (m.ply % 2 == 1) == (c is first)] for c in Color}
                await database.write(partial(store.save, id=id, game=game, sides=sides))
