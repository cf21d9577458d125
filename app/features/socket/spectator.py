"""What one socket watches."""

from msgspec.structs import asdict

from app.engine.log.replica import LiveTournament
from app.engine.tournament.hosted import LiveTournaments
from app.engine.tournament.hosts import Hosts
from app.features.history.played_games import PlayedGames
from app.features.socket import requests
from app.features.socket.frames import ErrorFrame
from app.features.tournaments.policy import delay_ms, may_see
from app.features.tournaments.service import Finder
from app.features.watch.game_feeds import GameFeeds
from app.features.watch.leaderboards import Leaderboards
from app.platform.errors import NotFound, TooMany
from app.platform.identity.caller import Caller
from app.platform.limits import MAX_WATCHED_GAMES, MAX_WATCHED_TOURNAMENTS
from app.transport.outbox import Outbox
from app.transport.refusals import told
from app.transport.socket.fanout import Fanout
from app.transport.wire import text
from arena.errors import Refused
from arena.tournament.ids import tournament_of


class Spectator:
    def __init__(
        self,
        feeds: GameFeeds,
        leaderboards: Leaderboards,
        fanout: Fanout,
        finder: Finder,
        live_tournaments: LiveTournaments,
        hosts: Hosts,
        played: PlayedGames,
        outbox: Outbox,
        caller: Caller | None,
    ) -> None:
        self._feeds, self._leaderboards, self._fanout = feeds, leaderboards, fanout
        self._finder, self._live_tournaments, self._hosts = finder, live_tournaments, hosts
        self._played, self._outbox, self._caller = played, outbox, caller
        self._games: list[str] = []
        self._tournaments: list[str] = []

    async def watch(self, frame: requests.WatchRequest) -> None:
        if frame.game is not None:
            await self._watch_game(frame.game, frame.since)
        elif frame.tournament is not None:
            await self._watch_tournament(frame.tournament, (frame.page, frame.size))
        else:
            raise Refused("Say which game or tournament to watch", code="badFrame.nothingToWatch")

    def unwatch(self, frame: requests.UnwatchRequest) -> None:
        if frame.game in self._games:
            self._games.remove(frame.game)
            # A player always hears of their own game.
            if not self._is_playing(frame.game):
                self._feeds.unfollow(frame.game, self._outbox)
        if frame.tournament in self._tournaments:
            self._tournaments.remove(frame.tournament)
            self._leaderboards.unwatch(frame.tournament, self._outbox)

    def stop_watching_hidden(self, live: LiveTournament) -> None:
        """Call it when who may see a tournament has changed: a game's moves cannot ask."""
        games = [game for game in self._games if tournament_of(game) == live.id]
        if (games or live.id in self._tournaments) and not may_see(self._caller, live.state):
            for game in games:
                self.unwatch(requests.UnwatchRequest(game=game))
            if live.id in self._tournaments:
                self.unwatch(requests.UnwatchRequest(tournament=live.id))
                gone = told(NotFound("No such tournament", code="noSuchTournament"))
                self._outbox.put(text(ErrorFrame(**asdict(gone), tournament=live.id)))
        for game in games:
            if self._feeds.is_shown_at_once(game, self._outbox) and delay_ms(
                self._caller, live.state, game
            ):
                # They have moves that the delayed game has not come to, so they must start again.
                self._outbox.close()

    def become(self, caller: Caller) -> None:
        """The account's teams, or its place on the roster, have changed."""
        self._caller = caller
        for tournament in {*self._tournaments, *map(tournament_of, self._games)}:
            self._leaderboards.change_caller(tournament, self._outbox, caller)
            if live := self._live_tournaments.live.get(tournament):
                self.stop_watching_hidden(live)

    def leave(self) -> None:
        for game in self._games:
            self._feeds.unfollow(game, self._outbox)
        for tournament in self._tournaments:
            self._leaderboards.unwatch(tournament, self._outbox)

    async def _watch_game(self, game: str, since: int | None) -> None:
        if not self._is_playing(game):
            await self._fanout.admit()
        feeds = self._feeds
        self._games = [g for g in self._games if g != game and feeds.is_followed(g, self._outbox)]
        if len(self._games) >= MAX_WATCHED_GAMES:
            raise TooMany(
                "A socket may watch {limit} games at once",
                code="tooManyWatched.games",
                limit=MAX_WATCHED_GAMES,
            )
        if since is None and (old := await self._played.archived(self._caller, game)):
            feeds.show(old.game, self._outbox)
            return
        live = await self._finder.host_of_game(self._caller, game)
        try:
            await feeds.watch(game, self._outbox, since, delay_ms(self._caller, live.state, game))
        finally:
            self._games.append(game)
            if tournament := self._live_tournaments.live.get(live.id):
                self.stop_watching_hidden(tournament)

    async def _watch_tournament(self, tournament: str, page: tuple[int, int]) -> None:
        live = await self._finder.watchable(self._caller, tournament)
        if tournament not in self._tournaments:
            if len(self._tournaments) >= MAX_WATCHED_TOURNAMENTS:
                raise TooMany(
                    "A socket may watch {limit} tournaments at once",
                    code="tooManyWatched.tournaments",
                    limit=MAX_WATCHED_TOURNAMENTS,
                )
            self._tournaments.append(tournament)
        self._leaderboards.watch(live, self._outbox, self._caller, page)

    def _is_playing(self, game: str) -> bool:
        playing = self._hosts.playing
        return self._caller is not None and game in playing.get(self._caller.user.name, ())
