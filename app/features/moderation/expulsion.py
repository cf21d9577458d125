"""Takes closed accounts out of everything that is to come or in play."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveHost
from app.engine.play.games import Games
from app.engine.tournament.hosts import Hosts
from app.platform.errors import Unavailable
from app.platform.redis import keys
from app.platform.redis.store import Store
from arena.challenge import Challenge
from arena.errors import Refused
from arena.game.game import Game
from arena.host import Host
from arena.tournament import entry_desk
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament


class Expulsion:
    def __init__(self, store: Store, hosts: Hosts, games: Games, time: ServerTime) -> None:
        self._store, self._hosts, self._games, self._time = store, hosts, games, time

    async def expel(self, names: Collection[str]) -> None:
        """They withdraw, their challenges end, and they resign any game in play."""
        for id in await self._store.call(self._store.redis.zrange(keys.LIVE, 0, -1)):
            if live := await self._hosts.find(id):
                await self._hosts.submit(live, partial(_leaving, names))
                await self._resign(live, names)

    async def _resign(self, live: LiveHost, names: Collection[str]) -> None:
        for game in [record.created for record in live.state.in_play.values()]:
            for name in {game.white.name, game.black.name}.intersection(names):
                now_ms = self._time.now_ms()
                try:
                    await self._games.play(
                        game.id, name, now_ms, partial(Game.resign, now_ms=now_ms)
                    )
                except Refused as refusal:
                    # Any other refusal says that the game has just ended.
                    if isinstance(refusal, Unavailable):
                        raise


def _leaving(names: Collection[str], host: Host, now_ms: int) -> list[Fact]:
    facts: list[Fact] = []
    for name in names if not host.finished else ():
        if isinstance(host, Tournament) and (name in host.entrants or name in host.invited):
            with suppress(Refused):
                facts += entry_desk.withdraw(host, name, now_ms, by_organiser=True)
        elif isinstance(host, Challenge):
            facts += host.leave(name, now_ms)
    return facts
