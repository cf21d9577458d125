"""`/api/stream/event`: a player's games and challenges. While it is open they are ready to play."""

from collections.abc import Callable
from contextlib import suppress

from fastapi import Request

from app.engine.cluster.presence import Presence, Visit
from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveGame
from app.engine.play.game_starts import GameStarts
from app.engine.play.games import Games
from app.engine.tournament.hosts import Hosts
from app.engine.tournament.lobbies import Lobbies
from app.features.entries.service import Entries
from app.features.games.views import source
from app.lichess import views
from app.lichess.line_stream import LineStream
from app.lichess.schemas import GameFinishLine, GameStartLine
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import PLAY_SCOPES
from arena.errors import Refused
from arena.game.events import GameEvent
from arena.tournament.ids import tournament_of

#: Long enough for another node's heartbeat to tell of a game stream that has opened there.
_REOPENING_MS = 750


class EventStream(LineStream):
    def __init__(
        self,
        games: Games,
        hosts: Hosts,
        presence: Presence,
        game_starts: GameStarts,
        lobbies: Lobbies,
        entries: Entries,
        time: ServerTime,
        on_open: Callable[["EventStream"], None],
        on_leave: Callable[["EventStream"], None],
        request: Request,
        caller: Caller,
    ) -> None:
        super().__init__(request)
        self._live_games, self._hosts, self._presence = games, hosts, presence
        self._game_starts, self._lobbies, self._entries = game_starts, lobbies, entries
        self._time, self._on_open, self._on_leave, self._caller = time, on_open, on_leave, caller
        self.name = caller.user.name
        self._visit: Visit | None = None
        self._games: dict[str, LiveGame] = {}
        #: Kept from a game's start, as its tournament may have left the node by its end.
        self._sources: dict[str, str] = {}
        #: When the player was last known to have each game's stream open, on any node.
        self._streamed_ms: dict[str, int] = {}

    async def arrive(self) -> None:
        self._on_open(self)
        if self._caller.has(*PLAY_SCOPES):
            self._visit = self._presence.enter(self.name, self, streaming=True)
            await self._game_starts.welcome(self._visit)
            if self._caller.user.bot:
                await self._end_no_show_pause()
        # Some clients see no answer until its body has begun.
        self._outbox.put("\n")

    def leave(self) -> None:
        self._on_leave(self)
        if self._visit:
            self._presence.leave(self._visit)
            self._visit = None
        for live in list(self._games.values()):
            self._drop(live)

    def game_started(self, live: LiveGame) -> None:
        tournament = self._hosts.live.get(tournament_of(live.id))
        if tournament is None:
            # The node is reading the tournament anew, and `GameStarts` will then tell us again.
            if self._visit:
                self._visit.told.discard(live.id)
            return
        self._sources[live.id] = source(live.state.created, tournament.state)
        self._games[live.id] = live
        live.listen(self._changed)
        self._announce(GameStartLine, live)

    def note_game_stream(self, game: str) -> None:
        if game in self._games:
            self._streamed_ms[game] = self._time.now_ms()

    def recall_to_games(self) -> None:
        """Send `gameStart` again where a game's stream was cut: lichess-bot waits to be told."""
        now_ms = self._time.now_ms()
        for game, live in list(self._games.items()):
            if self._live_games.live.get(game) is not live and self._visit:
                # The node has read the game anew, and `GameStarts` will show us to that copy.
                self._drop(live)
                self._visit.told.discard(game)
            elif any(each.game == game for each in self._presence.attendances(self.name)):
                self._streamed_ms[game] = now_ms
            elif now_ms - self._streamed_ms.get(game, now_ms) > _REOPENING_MS:
                del self._streamed_ms[game]
                self._announce(GameStartLine, live)

    async def _end_no_show_pause(self) -> None:
        """A bot that missed a game cannot ask to come back, so connecting again says it."""
        for entrant, live in self._lobbies.arenas_of(self.name)[:1]:
            if entrant.no_show:
                with suppress(Refused):
                    await self._entries.join(self._caller, live.id)

    def _changed(self, live: LiveGame, event: GameEvent) -> None:
        if live.state.ended:
            self._announce(GameFinishLine, live)
            self._drop(live)

    def _drop(self, live: LiveGame) -> None:
        live.unlisten(self._changed)
        self._games.pop(live.id, None)
        self._sources.pop(live.id, None)
        self._streamed_ms.pop(live.id, None)

    def _announce(self, kind: type[GameStartLine | GameFinishLine], live: LiveGame) -> None:
        now_ms = self._time.now_ms()
        self.put(kind(views.own_game(live.state, self._sources[live.id], self.name, now_ms)))
