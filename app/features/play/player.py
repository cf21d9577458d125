"""What a signed-in socket can do: enter tournaments and play."""

from collections.abc import Sequence

from msgspec import to_builtins

from app.engine.cluster.presence import Visit
from app.engine.log.replica import LiveGame, LiveTournament
from app.features.challenges.service import open_challenge_events
from app.features.games import views
from app.features.tournaments import standings
from app.features.tournaments.service import Finder
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import ENTER_SCOPES, PLAY_SCOPES
from app.transport.outbox import Outbox
from app.transport.socket import frames
from app.transport.socket.hub import Hub
from app.transport.wire import text
from arena.game.events import GameEvent
from arena.game.game import Game, refuse_late_move
from arena.tournament.ids import tournament_of
from clocks.color import Color


class SocketPlayer:
    __slots__ = ("_hub", "_name", "_node", "_outbox", "caller", "visit")

    def __init__(self, hub: Hub, outbox: Outbox, caller: Caller) -> None:
        self._hub, self._node, self._outbox, self.caller = hub, hub.node, outbox, caller
        self._name = caller.user.name
        #: Present only with a token that may play.
        self.visit: Visit | None = None

    async def arrive(self) -> None:
        if not self.caller.scopes.isdisjoint(PLAY_SCOPES):
            self.visit = self._node.presence.enter(self._name, self)
            self._hub.notices.connect(self._name, self._outbox)
            for frame in open_challenge_events(self._node, self._name):
                self._outbox.put(text(frame))
            await self._node.game_starts.welcome(self.visit)

    def leave(self) -> None:
        if self.visit:
            self._node.presence.leave(self.visit)
            self._hub.notices.disconnect(self._name, self._outbox)
            for game in self.visit.told:
                self._hub.games.unfollow(game, self._outbox)
            self.visit = None

    def game_started(self, live: LiveGame) -> None:
        color = live.state.color_of(self._name)
        frame = {"type": "gameStart", "color": color}
        frame |= views.snapshot(live.state, self._node.time.now_ms())
        if color and (held := self._node.tournaments.live.get(tournament_of(live.id))):
            frame |= to_builtins(standings.worth(held.state, held.state.games[live.id], color))
        self._outbox.put(text(frame))
        self._hub.games.follow(live, self._outbox)

    async def attend(self, frame: frames.Frame) -> None:
        node, caller = self._node, self.caller
        caller.require(*(ENTER_SCOPES if isinstance(frame, frames.Pause) else PLAY_SCOPES))
        match frame:
            case frames.Join():
                live = await node.entries.join(
                    caller, frame.tournament, password=frame.password, team=frame.team
                )
                self._outbox.put(text({"type": "joined", "tournament": live.id}))
                await self._be_ready(live)
            case frames.Ready():
                await self._be_ready(
                    await node.parts.get(Finder).watchable(caller, frame.tournament)
                )
            case frames.Pause():
                await node.entries.leave(caller, frame.tournament)
            case frames.Unready() if self.visit:
                node.presence.set_ready(self.visit, None)

    async def _be_ready(self, live: LiveTournament) -> None:
        # A game may outlast its tournament, and its players could not know before they asked.
        if live.state.finished:
            return
        if self._name not in live.state.entrants:
            await self._node.logs.catch_up(live)
        self._hub.notices.explain_wait(live.state, self._name)
        if self.visit:
            self._node.presence.set_ready(self.visit, live.id)

    async def play(self, frame: frames.AboutGame, now_ms: int) -> None:
        if not self.visit:
            self.caller.require(*PLAY_SCOPES)
        _, events = await self._node.games.play(
            frame.game,
            self._name,
            now_ms,
            lambda game, color: self._command(frame, game, color, now_ms),
        )
        if events and isinstance(frame, frames.Move):
            refuse_late_move(events[0])
        elif isinstance(frame, frames.Move):
            self._outbox.put(text({"type": "ack", "game": frame.game, "ply": frame.ply}))

    def _command(
        self, frame: frames.AboutGame, game: Game, color: Color, now_ms: int
    ) -> Sequence[GameEvent]:
        match frame:
            case frames.Move():
                lag_ms = frame.lag_ms
                if frame.think_ms is not None:
                    lag_ms = now_ms - game.charged_from_ms - frame.think_ms
                ping_ms = self.visit.ping_ms if self.visit else None
                return game.move(
                    color, frame.uci, now_ms, ply=frame.ply, lag_ms=lag_ms, ping_ms=ping_ms
                )
            case frames.Resign():
                return game.resign(color, now_ms)
            case frames.Draw():
                return game.draw(color, now_ms)
            case frames.DeclineDraw():
                return game.decline_draw(color, now_ms)
            case frames.Berserk():
                return game.berserk(color, now_ms)
            case frames.Abort():
                return game.abort(color, now_ms)
            case frames.BoardLate():
                return game.board_late(color, frame.late_ms, now_ms)
            case frames.Claim():
                absent_ms = self._node.games.absent_ms(game, color.other, now_ms)
                return game.claim(color, now_ms, absent_ms=absent_ms, draw=frame.draw)
        raise AssertionError(frame)
