"""Shows connected players to their games, and sees that no game in play goes unwatched."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from app.engine.cluster.presence import Presence, Visit
from app.engine.log.replica import LiveGame, LiveHost
from app.engine.log.replicas import Replicas
from app.engine.play.clock_credit import ClockCredit
from app.engine.play.flags import Flags
from app.engine.play.games import Games
from app.engine.tournament.hosts import Hosts
from app.platform.errors import NotFound, Unavailable
from app.platform.tasks import Rota, for_each
from arena.game.events import GameCreated, GameResult
from arena.tournament.events import Paired, TournamentEvent
from arena.tournament.ids import tournament_of

_LOOKED_AT_ONCE = 200


class GameStarts:
    def __init__(
        self,
        hosts: Hosts,
        games: Games,
        replicas: Replicas,
        flags: Flags,
        presence: Presence,
        clock_credit: ClockCredit,
    ) -> None:
        self._clock_credit = clock_credit
        self._hosts, self._games, self._replicas = hosts, games, replicas
        self._flags, self._presence = flags, presence
        #: Games to look at in the next round, beside those whose turn it is.
        self._due: dict[str, None] = {}
        self._rota = Rota[str](_LOOKED_AT_ONCE)
        hosts.on_follow.append(self._follow)
        games.on_follow.append(self._untell)
        games.on_loss.append(lambda live: self._due.setdefault(live.id))

    async def welcome(self, visit: Visit) -> None:
        """Tell a new connection of its games. If Redis is away, a later round will."""
        games = list(self._hosts.playing.get(visit.name, ()))
        try:
            for game in games:
                live = await self._games.get(game)
                await self._flags.settle(live)
                self._tell(visit, live, is_late=True)
        except (Unavailable, NotFound):
            self._due |= dict.fromkeys(games)

    def look_at_all(self) -> None:
        """A node has gone, or this one was away."""
        self._due |= dict.fromkeys(self._in_play())

    async def make_round(self) -> None:
        """Follow the games of our own players, and those whose players no node holds."""
        late, self._due = self._due, {}
        due = [*late, *self._rota.next(self._in_play())]
        for start in range(0, len(due), _LOOKED_AT_ONCE):
            unseen = [
                game for game in due[start : start + _LOOKED_AT_ONCE] if self._is_unseen(game)
            ]
            await for_each(unseen, lambda game: self._show(game, is_late=game in late))
            await asyncio.sleep(0)

    def _in_play(self) -> Iterator[str]:
        return chain.from_iterable(self._hosts.playing.values())

    def _is_unseen(self, game: str) -> bool:
        host = self._hosts.live.get(tournament_of(game))
        if not host or not (record := host.state.in_play.get(game)):
            return False
        if visits := self._visits(record.created):
            # A failover may have taken back its end.
            return game not in self._games.live or any(game not in v.told for v in visits)
        return game not in self._games.live and not self._is_held(record.created)

    async def _show(self, game: str, *, is_late: bool) -> None:
        self._due[game] = None
        with suppress(NotFound):
            live = await self._games.get(game, afresh=True)
            for visit in self._visits(live.state.created):
                self._tell(visit, live, is_late=is_late)
        self._due.pop(game, None)

    def _follow(self, host: LiveHost) -> None:
        self._due |= dict.fromkeys(host.state.in_play)
        host.listen(self._changed)

    def _untell(self, live: LiveGame) -> None:
        """Whoever was told of an earlier copy hears nothing more from it."""
        for visit in self._visits(live.state.created):
            visit.told.discard(live.id)

    def _changed(self, tournament: LiveHost, event: TournamentEvent) -> None:
        if isinstance(event, Paired):
            for pairing in event.pairings:
                for visit in (visits := self._visits(pairing.game)):
                    self._tell(visit, self._games.begin(pairing.game))
                if not visits:
                    self._due[pairing.game.id] = None
        elif isinstance(event, GameResult) and event.game in tournament.state.games:
            if unended := self._games.live.get(event.game):
                self._replicas.look_again(unended)
            for visit in self._visits(tournament.state.games[event.game].created):
                visit.told.discard(event.game)

    def _tell(self, visit: Visit, live: LiveGame, *, is_late: bool = False) -> None:
        """`is_late` says that any wait since the player connected was our doing."""
        if live.id not in visit.told and not (game := live.state).ended:
            if is_late and game.color_of(visit.name) is game.turn:
                self._clock_credit.note_wait(
                    game, max(visit.attendance.since_ms, game.last_move_ms)
                )
            visit.told.add(live.id)
            visit.client.game_started(live)

    def _visits(self, game: GameCreated) -> list[Visit]:
        local = self._presence.local
        return [*local.get(game.white.name, ()), *local.get(game.black.name, ())]

    def _is_held(self, game: GameCreated) -> bool:
        return self._presence.is_online(game.white.name) or self._presence.is_online(
            game.black.name
        )
