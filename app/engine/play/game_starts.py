"""Shows connected players to their games, and sees that no game in play goes unwatched."""

from contextlib import suppress

from app.engine.cluster.presence import Presence, Visit
from app.engine.log.replica import LiveGame, LiveHost
from app.engine.play.flags import Flags
from app.engine.play.games import Games
from app.engine.tournament.hosts import Hosts
from app.platform.errors import Unavailable
from app.platform.tasks import for_each, unhurried
from arena.game.events import GameCreated, GameResult
from arena.tournament.events import Paired, TournamentEvent


class GameStarts:
    def __init__(self, hosts: Hosts, games: Games, flags: Flags, presence: Presence) -> None:
        self._hosts, self._games = hosts, games
        self._flags, self._presence = flags, presence
        hosts.on_follow.append(lambda live: live.listen(self._changed))

    async def welcome(self, visit: Visit) -> None:
        """Tell a new connection of its games. If Redis is away, the next round will."""
        with suppress(Unavailable):
            for game in list(self._hosts.playing.get(visit.name, ())):
                live = await self._games.get(game)
                await self._flags.settle(live)
                self._tell(visit, live)

    async def make_round(self) -> None:
        """Follow the games of our own players, and those whose players no node holds."""
        await for_each(self._hosts.live.values(), self._look_round)

    async def _look_round(self, tournament: LiveHost) -> None:
        async for record in unhurried(tournament.state.in_play.values()):
            if record.result:
                continue
            game, visits = record.created.id, self._visits(record.created)
            if visits:
                if any(game not in visit.told for visit in visits):
                    await self._show(game)
            elif game not in self._games.live and not self._is_held(record.created):
                await self._games.get(game)

    async def _show(self, game: str) -> None:
        live = await self._games.get(game)
        for visit in self._visits(live.state.created):
            self._tell(visit, live)

    def _changed(self, tournament: LiveHost, event: TournamentEvent) -> None:
        if isinstance(event, Paired):
            for pairing in event.pairings:
                for visit in self._visits(pairing.game):
                    self._tell(visit, self._games.begin(pairing.game))
        elif isinstance(event, GameResult) and event.game in tournament.state.games:
            for visit in self._visits(tournament.state.games[event.game].created):
                visit.told.discard(event.game)

    def _tell(self, visit: Visit, live: LiveGame) -> None:
        if live.id not in visit.told and not live.state.ended:
            visit.told.add(live.id)
            visit.client.game_started(live)

    def _visits(self, game: GameCreated) -> list[Visit]:
        local = self._presence.local
        return [*local.get(game.white.name, ()), *local.get(game.black.name, ())]

    def _is_held(self, game: GameCreated) -> bool:
        return self._presence.is_online(game.white.name) or self._presence.is_online(
            game.black.name
        )
