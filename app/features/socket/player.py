"""What a signed-in socket can do: enter tournaments and play."""

from app.engine.cluster.presence import Presence, Visit
from app.engine.log.replica import LiveGame, LiveTournament
from app.engine.play.game_starts import GameStarts
from app.engine.tournament.hosted import LiveTournaments
from app.features.entries.service import Entries
from app.features.inbox.service import Inbox
from app.features.play.notices import Notices
from app.features.play.service import Play
from app.features.socket import requests
from app.features.socket.frames import GameStartFrame, JoinedFrame
from app.features.tournaments import standings
from app.features.tournaments.service import Finder
from app.features.watch.game_feeds import GameFeeds
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import ENTER_SCOPES, PLAY_SCOPES
from app.platform.tasks import Done
from app.transport.outbox import Outbox
from app.transport.wire import text
from arena.tournament.ids import tournament_of
from clocks.color import BLACK, WHITE


class SocketPlayer:
    def __init__(
        self,
        play: Play,
        entries: Entries,
        finder: Finder,
        tournaments: LiveTournaments,
        feeds: GameFeeds,
        notices: Notices,
        presence: Presence,
        game_starts: GameStarts,
        inbox: Inbox,
        outbox: Outbox,
        caller: Caller,
    ) -> None:
        self._play, self._entries, self._finder = play, entries, finder
        self._tournaments, self._feeds, self._notices = tournaments, feeds, notices
        self._presence, self._game_starts = presence, game_starts
        self._outbox, self.caller, self._name = outbox, caller, caller.user.name
        self._inbox = inbox
        #: Present only with a token that may play.
        self.visit: Visit | None = None

    async def arrive(self) -> None:
        if self.caller.has(*PLAY_SCOPES):
            self.visit = self._presence.enter(self._name, self)
            self._notices.connect(self._name, self._outbox)
            await self._game_starts.welcome(self.visit)

    def leave(self) -> None:
        if self.visit:
            self._presence.leave(self.visit)
            self._inbox.leave(self.caller.user.id, self._outbox)
            self._notices.disconnect(self._name, self._outbox)
            for game in self.visit.told:
                self._feeds.unfollow(game, self._outbox)
            self.visit = None

    def game_started(self, live: LiveGame) -> None:
        color, if_drawn = WHITE if live.state.created.white.name == self._name else BLACK, None
        if held := self._tournaments.live.get(tournament_of(live.id)):
            if_drawn = standings.worth(held.state, held.state.games[live.id], color).if_drawn
        frame = self._feeds.snapshot(GameStartFrame, live, color=color, if_drawn=if_drawn)
        self._outbox.put(text(frame))
        self._feeds.follow(live, self._outbox)

    async def attend(self, frame: requests.Request) -> None:
        caller = self.caller
        caller.require(*(ENTER_SCOPES if isinstance(frame, requests.PauseRequest) else PLAY_SCOPES))
        match frame:
            case requests.JoinTournamentRequest():
                live = await self._entries.join(
                    caller, frame.tournament, password=frame.password, team=frame.team
                )
                self._outbox.put(text(JoinedFrame(live.id)))
                await self._be_ready(live)
            case requests.ReadyRequest():
                await self._be_ready(await self._finder.watchable(caller, frame.tournament))
            case requests.PauseRequest():
                await self._entries.leave(caller, frame.tournament)
            case requests.NoticesRequest() if self.visit:
                await self._inbox.listen(caller, self._outbox)
            case requests.UnreadyRequest() if self.visit:
                self._presence.set_ready(self.visit, None)

    async def _be_ready(self, live: LiveTournament) -> None:
        # A game may outlast its tournament, and its players could not know before they asked.
        if live.state.finished:
            return
        if self._name not in live.state.entrants:
            await self._tournaments.catch_up(live)
        self._notices.explain_wait(live.state, self._name)
        if self.visit:
            self._presence.set_ready(self.visit, live.id)

    def move(self, frame: requests.MoveRequest, now_ms: int, done: Done[bool]) -> None:
        self._play.move(
            self.caller,
            frame.game,
            frame.uci,
            now_ms,
            done,
            ply=frame.ply,
            takebacks=frame.takebacks,
            think_ms=frame.think_ms,
            lag_ms=frame.lag_ms,
            left_tab=frame.left_tab,
            ping_ms=self.visit.ping_ms if self.visit else None,
        )

    async def play(self, frame: requests.GameRequest, now_ms: int) -> None:
        play, caller, game = self._play, self.caller, frame.game
        match frame:
            case requests.ResignRequest():
                await play.resign(caller, game, now_ms)
            case requests.DrawRequest():
                await play.draw(caller, game, now_ms)
            case requests.DeclineDrawRequest():
                await play.decline_draw(caller, game, now_ms)
            case requests.TakebackRequest():
                await play.takeback(caller, game, now_ms)
            case requests.DeclineTakebackRequest():
                await play.decline_takeback(caller, game, now_ms)
            case requests.BerserkRequest():
                await play.berserk(caller, game, now_ms)
            case requests.AbortRequest():
                await play.abort(caller, game, now_ms)
            case requests.BoardLateRequest():
                await play.board_late(caller, game, frame.late_ms, now_ms)
            case requests.EvaluationRequest():
                await play.evaluate(caller, game, now_ms, cp=frame.cp, mate=frame.mate)
            case requests.ClaimRequest():
                await play.claim(caller, game, now_ms, draw=frame.draw)
            case _:
                raise AssertionError(frame)
