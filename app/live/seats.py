"""Keeps each player to one tournament game at a time, whichever nodes do the pairing.

A seat names the game that a player was last given, and when that claim expires if the pairing is
never stored. Nobody frees a seat: it is free once the logs say that its game is not in play.
"""

from collections.abc import Sequence

from app.errors import Unavailable
from app.live import keys
from app.live.logs import Logs
from app.live.store import Store
from app.live.time import ServerTime
from app.live.tournaments import Tournaments
from arena.tournament.events import Pairing
from arena.tournament.ids import tournament_of

_CLOCK_SLACK_MS = 100


class Seats:
    def __init__(
        self, store: Store, logs: Logs, tournaments: Tournaments, time: ServerTime
    ) -> None:
        self._store, self._logs, self._tournaments, self._time = store, logs, tournaments, time

    async def claim(self, pairings: Sequence[Pairing], expires_ms: int) -> list[Pairing]:
        """Those of the pairings whose players are both free, and now seated."""
        names = [player.name for p in pairings for player in (p.game.white, p.game.black)]
        found: list[str | None] = await self._store.call(self._store.redis.hmget(keys.SEATS, names))
        seats = {name: seat or "" for name, seat in zip(names, found, strict=True)}
        listed: dict[str, bool] = {}
        free = {name for name, seat in seats.items() if await self._is_free(name, seat, listed)}
        wanted = [p for p in pairings if p.game.white.name in free and p.game.black.name in free]
        claims = [
            (f"{game.id} {expires_ms}", white, seats[white], black, seats[black])
            for game, white, black in (
                (p.game, p.game.white.name, p.game.black.name) for p in wanted
            )
        ]
        seated = await self._store.run("seats", keys.SEATS, claims)
        return [pairing for pairing, ok in zip(wanted, seated, strict=True) if ok]

    async def _is_free(self, name: str, seat: str, listed: dict[str, bool]) -> bool:
        """`listed` remembers the index's answers, since a whole field may come from one event."""
        if not seat:
            return True
        game, expires_ms = seat.split()
        expired = self._time.now_ms() > int(expires_ms) + _CLOCK_SLACK_MS
        live = self._tournaments.live.get(tournament := tournament_of(game))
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
