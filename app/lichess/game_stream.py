"""One game as one of its players follows it: `gameFull`, then a `gameState` for each change."""

import asyncio
from collections.abc import Callable

from fastapi import Request

from app.engine.cluster.presence import Presence, Visit
from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveGame
from app.engine.play.game_starts import GameStarts
from app.engine.play.games import Games
from app.lichess import views
from app.lichess.line_stream import LineStream
from arena.game.events import BoardLate, Evaluated, GameEvent


class GameStream(LineStream):
    def __init__(
        self,
        games: Games,
        presence: Presence,
        game_starts: GameStarts,
        time: ServerTime,
        on_open: Callable[["GameStream"], None],
        on_leave: Callable[["GameStream"], None],
        request: Request,
        name: str,
        live: LiveGame,
    ) -> None:
        super().__init__(request)
        self._games, self._presence, self._game_starts = games, presence, game_starts
        self._time, self._on_open, self._on_leave, self._live = time, on_open, on_leave, live
        self.name, self.game = name, live.id
        self._visit: Visit | None = None
        self._is_due = False

    async def arrive(self) -> None:
        live = self._live
        if not live.state.ended:
            # An outage is credited first, since a bot budgets its move by the first clocks it sees.
            self._visit = self._presence.enter(self.name, self, game=live.id)
            await self._game_starts.welcome(self._visit)
        self.put(views.game_full(live.state, self._time.now_ms()))
        if live.state.ended:
            self.close()
            return
        live.listen(self._changed)
        self._on_open(self)

    def leave(self) -> None:
        self._live.unlisten(self._changed)
        self._on_leave(self)
        if self._visit:
            self._presence.leave(self._visit)
            self._visit = None

    def game_started(self, live: LiveGame) -> None:
        """The event stream tells of that."""

    def repeat_state(self) -> None:
        if not self._is_due:
            self.put(views.game_state(self._live.state, self._time.now_ms()))

    def close_if_stale(self) -> None:
        """The node has had to read the game anew, so our copy will hear nothing more."""
        if not self._is_due and self._games.live.get(self.game) is not self._live:
            self.close()

    def _changed(self, live: LiveGame, event: GameEvent) -> None:
        # Events stored together leave as one state, or a bot would be asked to move when mated.
        if not self._is_due and not isinstance(event, BoardLate | Evaluated):
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._send_state)

    def _send_state(self) -> None:
        game, self._is_due = self._live.state, False
        self.put(views.game_state(game, game.last_event_ms))
        if game.ended:
            self.close()
