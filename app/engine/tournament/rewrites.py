"""Has every node read again the logs in which a name has been replaced.

That is the only change that a log ever has other than at its end.
"""

import asyncio

from app.engine.log.bus import Bus
from app.engine.play.games import Games
from app.engine.tournament.hosts import Hosts
from app.platform.redis import keys
from app.platform.redis.store import Store
from app.platform.tasks import Duties, repeat

#: Nobody directs a rewritten log for this long, by when every node has looked at the list.
FENCE_MS = 1_500

_LIST = keys.NODES + "rewrites"
_TOPIC = "rewrites"
_LOOK_S = 1


class Rewrites:
    def __init__(self, store: Store, bus: Bus, hosts: Hosts, games: Games, duties: Duties) -> None:
        self._store, self._bus, self._duties = store, bus, duties
        self._hosts, self._games = hosts, games
        self._known = 0
        self._turn = asyncio.Lock()
        bus.subscribe(_TOPIC, lambda: duties.spawn(self._look()))

    async def start(self) -> None:
        self._known = await self._store.call(self._store.redis.llen(_LIST))
        self._duties.spawn(repeat(self._look, _LOOK_S))

    async def announce(self, *ids: str) -> None:
        """Of live tournaments, challenges and games. Finished ones are all forgotten anyway."""
        await self._store.call(self._store.redis.rpush(_LIST, " ".join(ids)))
        self._bus.publish(_TOPIC)
        await self._look()

    async def _look(self) -> None:
        async with self._turn:
            news = await self._store.call(self._store.redis.lrange(_LIST, self._known, -1))
            self._known += len(news)
            if news:
                ids = " ".join(news).split()
                await self._hosts.read_again(ids)
                self._games.read_again(ids)
