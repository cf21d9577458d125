"""Keeps each player to one game at a time, whichever nodes do the pairing.

A seat names the game that a player was last given, and when that claim expires if the pairing is
never stored. Nobody frees a seat: it is free once the logs say that its game is not in play.
"""

from collections.abc import Sequence
from itertools import compress

from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.time import ServerTime
from app.engine.log.logs import Logs
from app.engine.tournament.hosts import Hosts
from app.platform.errors import Unavailable
from app.platform.redis import keys
from app.platform.redis.store import Store
from arena.host import Host
from arena.tournament.events import Pairing
from arena.tournament.ids import tournament_of

_CLOCK_SLACK_MS = 100


class Seats:
    def __init__(
        self, store: Store, logs: Logs, hosts: Hosts, heartbeat: Heartbeat, time: ServerTime
    ) -> None:
        self._heartbeat = heartbeat
        self._store, self._logs, self._hosts, self._time = store, logs, hosts, time

    async def claim(
        self, host: Host, pairings: Sequence[Pairing], expires_ms: int
    ) -> list[Pairing]:
        """Those of the pairings whose players are free, and now seated."""
        seated = {pairing.game.id: host.seated(pairing.game) for pairing in pairings}
        if not (names := [name for players in seated.values() for name in players]):
            return list(pairings)
        found: list[str | None] = await self._store.call(self._store.redis.hmget(keys.SEATS, names))
        seats = {name: seat or "" for name, seat in zip(names, found, strict=True)}
        listed: dict[str, bool] = {}
        await self._check_logs({tournament_of(seat) for seat in seats.values()} - {host.id})
        free = {name for name, seat in seats.items() if await self._is_free(name, seat, listed)}
        wanted = {game: players for game, players in seated.items() if free.issuperset(players)}
        claims = [
            (f"{game} {expires_ms}", players[0], seats[players[0]], players[-1], seats[players[-1]])
            for game, players in wanted.items()
        ]
        won = set(compress(wanted, await self._store.run("seats", keys.SEATS, claims)))
        return [pairing for pairing in pairings if pairing.game.id in won]

    async def _check_logs(self, hosts: set[str]) -> None:
        """A failover may have taken back a result. A shard that is away must not stop us."""
        for id in sorted(hosts):
            is_away = (
                self._store.cluster and self._heartbeat.fresh_until_ms(id) < self._time.now_ms()
            )
            if (live := self._hosts.live.get(id)) and not is_away:
                await self._logs.catch_up(live)

    async def _is_free(self, name: str, seat: str, listed: dict[str, bool]) -> bool:
        """`listed` remembers the index's answers, since a whole field may come from one event."""
        if not seat:
            return True
        game, expires_ms = seat.split()
        expired = self._time.now_ms() > int(expires_ms) + _CLOCK_SLACK_MS
        live = self._hosts.live.get(tournament := tournament_of(game))
        if live is None:
            if tournament not in listed:
                score = await self._store.call(self._store.redis.zscore(keys.LIVE, tournament))
                listed[tournament] = score is not None
            return not listed[tournament]
        if game not in live.state.games and expired:
            try:
                await self._logs.catch_up(live)
            except Unavailable:
                return False
        record = live.state.games.get(game)
        if record is None or name not in (record.created.white.name, record.created.black.name):
            return expired
        return record.result is not None
