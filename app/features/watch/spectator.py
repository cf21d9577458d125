"""What one socket watches."""

from app.engine.log.replica import LiveTournament
from app.features.tournaments.policy import may_see
from app.features.tournaments.service import Finder
from app.platform.errors import TooMany
from app.platform.identity.caller import Caller
from app.platform.limits import MAX_WATCHED_GAMES, MAX_WATCHED_TOURNAMENTS
from app.transport.outbox import Outbox
from app.transport.socket import frames
from app.transport.socket.hub import Hub
from app.transport.wire import text
from arena.errors import Refused
from arena.tournament.ids import tournament_of


class Spectator:
    __slots__ = ("_caller", "_games", "_hub", "_outbox", "_tournaments")

    def __init__(self, hub: Hub, outbox: Outbox, caller: Caller | None) -> None:
        self._hub, self._outbox, self._caller = hub, outbox, caller
        self._games: list[str] = []
        self._tournaments: list[str] = []

    async def watch(self, frame: frames.Watch) -> None:
        if frame.game is not None:
            await self._watch_game(frame.game, frame.since)
        elif frame.tournament is not None:
            await self._watch_tournament(frame.tournament, (frame.page, frame.size))
        else:
            raise Refused("Say which game or tournament to watch", code="badFrame")

    def unwatch(self, frame: frames.Unwatch) -> None:
        if frame.game in self._games:
            self._games.remove(frame.game)
            # A player always hears of their own game.
            if not self._is_playing(frame.game):
                self._hub.games.unfollow(frame.game, self._outbox)
        if frame.tournament in self._tournaments:
            self._tournaments.remove(frame.tournament)
            self._hub.leaderboards.unwatch(frame.tournament, self._outbox)

    def stop_watching_hidden(self, live: LiveTournament) -> None:
        """Call it when who may see a tournament has changed: a game's moves cannot ask."""
        games = [game for game in self._games if tournament_of(game) == live.id]
        if (games or live.id in self._tournaments) and not may_see(self._caller, live.state):
            for game in games:
                self.unwatch(frames.Unwatch(game=game))
            if live.id in self._tournaments:
                self.unwatch(frames.Unwatch(tournament=live.id))
                gone = {"error": "No such tournament", "code": "noSuchTournament"}
                self._outbox.put(text({"type": "error", **gone, "tournament": live.id}))

    def become(self, caller: Caller) -> None:
        """The account's teams, or its place on the roster, have changed."""
        self._caller = caller
        for tournament in {*self._tournaments, *map(tournament_of, self._games)}:
            self._hub.leaderboards.change_caller(tournament, self._outbox, caller)
            if live := self._hub.node.tournaments.live.get(tournament):
                self.stop_watching_hidden(live)

    def leave(self) -> None:
        for game in self._games:
            self._hub.games.unfollow(game, self._outbox)
        for tournament in self._tournaments:
            self._hub.leaderboards.unwatch(tournament, self._outbox)

    async def _watch_game(self, game: str, since: int | None) -> None:
        if not self._is_playing(game):
            await self._hub.fanout.admit()
        feeds = self._hub.games
        self._games = [g for g in self._games if g != game and feeds.is_followed(g, self._outbox)]
        if len(self._games) >= MAX_WATCHED_GAMES:
            limit = f"A socket may watch {MAX_WATCHED_GAMES} games at once"
            raise TooMany(limit, code="tooManyWatched")
        live = await self._hub.node.parts.get(Finder).host_of_game(self._caller, game)
        try:
            await feeds.watch(game, self._outbox, since)
        finally:
            self._games.append(game)
            if tournament := self._hub.node.tournaments.live.get(live.id):
                self.stop_watching_hidden(tournament)

    async def _watch_tournament(self, tournament: str, page: tuple[int, int]) -> None:
        live = await self._hub.node.parts.get(Finder).watchable(self._caller, tournament)
        if tournament not in self._tournaments:
            if len(self._tournaments) >= MAX_WATCHED_TOURNAMENTS:
                limit = f"A socket may watch {MAX_WATCHED_TOURNAMENTS} tournaments at once"
                raise TooMany(limit, code="tooManyWatched")
            self._tournaments.append(tournament)
        self._hub.leaderboards.watch(live, self._outbox, self._caller, page)

    def _is_playing(self, game: str) -> bool:
        playing = self._hub.node.hosts.playing
        return self._caller is not None and game in playing.get(self._caller.user.name, ())
