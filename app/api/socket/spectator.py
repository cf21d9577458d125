"""What one socket watches."""

from app.api.access import may_see, tournament_of_game, visible_tournament
from app.api.auth import Caller
from app.api.outbox import Outbox
from app.api.socket import frames
from app.api.socket.hub import Hub
from app.errors import TooMany
from app.limits import MAX_WATCHED_GAMES, MAX_WATCHED_TOURNAMENTS
from app.live.followed import LiveTournament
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
        """The leaderboard asks who may see it at each push, which a game's moves cannot afford."""
        games = [game for game in self._games if tournament_of(game) == live.id]
        if games and not may_see(live.state, self._caller):
            for game in games:
                self.unwatch(frames.Unwatch(game=game))

    def leave(self) -> None:
        for game in self._games:
            self._hub.games.unfollow(game, self._outbox)
        for tournament in self._tournaments:
            self._hub.leaderboards.unwatch(tournament, self._outbox)

    async def _watch_game(self, game: str, since: int | None) -> None:
        if not self._is_playing(game):
            await self._hub.pacer.admit()
        feeds = self._hub.games
        self._games = [g for g in self._games if g != game and feeds.is_followed(g, self._outbox)]
        if len(self._games) >= MAX_WATCHED_GAMES:
            limit = f"A socket may watch {MAX_WATCHED_GAMES} games at once"
            raise TooMany(limit, code="tooManyWatched")
        live = await tournament_of_game(self._hub.node, game, self._caller)
        try:
            await feeds.watch(game, self._outbox, since)
        finally:
            self._games.append(game)
            self.stop_watching_hidden(live)

    async def _watch_tournament(self, tournament: str, page: tuple[int, int]) -> None:
        live = await visible_tournament(self._hub.node, tournament, self._caller)
        if tournament not in self._tournaments:
            if len(self._tournaments) >= MAX_WATCHED_TOURNAMENTS:
                limit = f"A socket may watch {MAX_WATCHED_TOURNAMENTS} tournaments at once"
                raise TooMany(limit, code="tooManyWatched")
            self._tournaments.append(tournament)
        self._hub.leaderboards.watch(live, self._outbox, self._caller, page)

    def _is_playing(self, game: str) -> bool:
        playing = self._hub.node.tournaments.playing
        return self._caller is not None and game in playing.get(self._caller.user.name, ())
