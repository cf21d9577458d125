"""The games that this node follows: those that somebody here plays, watches or must flag."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from app.engine.archive.archive import Archive
from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.presence import Presence
from app.engine.log import codec
from app.engine.log.logs import Logs, Note
from app.engine.log.replica import LiveGame, Replica
from app.engine.log.replicas import Replicas
from app.engine.play.clock_credit import ClockCredit
from app.engine.play.commands import Command, Commands, Events
from app.platform.errors import Forbidden, NotFound
from app.platform.tasks import Rota, for_each, outcome_of
from arena.game.events import GameCreated, GameEvent, Moved, TookBack
from arena.game.game import Game
from arena.tournament import ids
from clocks.clock import Span
from clocks.color import Color

_COMPARED_AT_ONCE = 200
_KEPT_ENDED = 100


class Games:
    def __init__(
        self,
        logs: Logs,
        replicas: Replicas,
        commands: Commands,
        clock_credit: ClockCredit,
        archive: Archive,
        heartbeat: Heartbeat,
        presence: Presence,
    ) -> None:
        self._logs, self._replicas, self._commands = logs, replicas, commands
        self._clock_credit, self._archive = clock_credit, archive
        self._heartbeat, self._presence = heartbeat, presence
        #: The games in play that somebody here has needed.
        self.live: dict[str, LiveGame] = {}
        #: Those lately asked for after their end, as a top game is by a whole crowd.
        self._ended: dict[str, LiveGame] = {}
        #: Each is called with every game that this node starts to follow.
        self.on_follow: list[Callable[[LiveGame], None]] = []
        #: Each is called with a game of which Redis has lost events that people here were told.
        self.on_loss: list[Callable[[LiveGame], object]] = []
        #: As `submit`, with no task.
        self.give = commands.give
        self._rota = Rota[str](_COMPARED_AT_ONCE)
        replicas.on_loss.append(self._lose)

    @property
    def moves_stored(self) -> int:
        return self._commands.moves_stored

    async def get(self, game: str, *, afresh: bool = False) -> LiveGame:
        """With `afresh`, one that we take to be over is read again."""
        if afresh:
            self._ended.pop(game, None)
        if known := self.live.get(game) or self._ended.get(game):
            return known
        entries = await self._entries(game)
        if known := self._ended.get(game):
            return known
        state = Game.replay(map(codec.decode, entries))
        if state.ended:
            return self.live.get(game) or self._keep_ended(LiveGame(game, state, entries[-1]))
        live = self._follow(state, entries[-1])
        await self._replicas.catch_up(live)
        return live

    def _keep_ended(self, live: LiveGame) -> LiveGame:
        self._ended[live.id] = live
        if len(self._ended) > _KEPT_ENDED:
            del self._ended[next(iter(self._ended))]
        return live

    def begin(self, created: GameCreated) -> LiveGame:
        """Follow a game that has only just been paired, with no need to read it."""
        if created.id not in self.live:
            game = Game(created)
            self._clock_credit.turn_begins(game)
            self._follow(game, codec.encode(created))
        return self.live[created.id]

    async def events(self, game: str) -> list[GameEvent]:
        """A game's whole log, from Redis or else from the archive."""
        return [codec.decode(entry) for entry in await self._entries(game)]

    async def _entries(self, game: str) -> list[str]:
        entries: list[str] = []
        if ids.is_game_id(game):
            entries = await self._logs.read(game)
            if not entries and (stored := await self._archive.game(game)):
                entries = codec.unpack(stored.log)
        if not entries:
            raise NotFound("No such game", code="noSuchGame")
        return entries

    async def play(
        self, game: str, name: str, now_ms: int, command: Callable[[Game, Color], Events]
    ) -> tuple[LiveGame, Events]:
        """Submit a command of the player `name`, received at `now_ms`."""
        live = self.live.get(game) or await self.get(game)
        color = live.state.color_of(name)
        if color is None:
            raise Forbidden("This is not your game", code="notYourGame")
        return live, await self.submit(live, now_ms, lambda state: command(state, color))

    async def submit(
        self, live: LiveGame, now_ms: int, command: Command, note: Note | None = None
    ) -> Events:
        """Store what `command` decides, and return it once applied: see `Commands.give`."""
        stored: asyncio.Future[Events] = outcome_of(
            partial(self.give, live, now_ms, command, note=note)
        )
        return await stored

    def time_owed(self, game: Game) -> list[Span]:
        return self._clock_credit.due(game)

    def absent_ms(self, game: Game, color: Color, now_ms: int) -> int:
        """How long a player has been gone of their own doing: unconnected, and not moving."""
        name = game.created.player(color).name
        since_ms = self._presence.absent_since_ms(name)
        if since_ms is None:
            return 0
        excused_ms = [until_ms for _, until_ms in self._heartbeat.outages.spans_lost_by(name, ())]
        return max(0, now_ms - max(since_ms, game.last_move_ms, *excused_ms))

    async def make_round(self) -> None:
        """Compare a few with Redis: a last event that never reached us leaves no gap to see."""
        await self.compare(self._rota.next(self.live))

    async def compare(self, games: Iterable[str]) -> None:
        by_tournament: dict[str, list[LiveGame]] = defaultdict(list)
        for game in games:
            if live := self.live.get(game):
                by_tournament[ids.tournament_of(game)].append(live)
        await for_each(by_tournament.values(), self._compare)

    async def _compare(self, games: list[LiveGame]) -> None:
        for start in range(0, len(games), _COMPARED_AT_ONCE):
            some = [(live, live.mark) for live in games[start : start + _COMPARED_AT_ONCE]]
            tournament = ids.tournament_of(games[0].id)
            marks = await self._logs.marks(tournament, [live.id for live, _ in some])
            astray = [
                live
                for (live, known), mark in zip(some, marks, strict=True)
                if mark not in (known, live.mark) and live not in self._commands.waiting
            ]
            await for_each(astray, self._replicas.check)

    def read_again(self, games: Iterable[str]) -> None:
        """These logs have been rewritten, and so may any ended one have been."""
        self._ended.clear()
        for game in games:
            if live := self.live.get(game):
                self._lose(live)

    def _lose(self, lost: Replica[Any]) -> None:
        if self.live.get(lost.id) is lost:
            self._forget(lost)
            for listener in self.on_loss:
                listener(lost)
        elif ids.is_tournament_id(lost.id):
            self._ended.clear()
            for game, live in self.live.items():
                if ids.tournament_of(game) == lost.id:
                    self._replicas.doubt(live.id)

    def _forget(self, live: LiveGame) -> None:
        if self.live.get(live.id) is live:
            del self.live[live.id]
            self._replicas.unfollow(live)
            self._clock_credit.forget(live.id)

    def _follow(self, state: Game, last_entry: str) -> LiveGame:
        game = state.created.id
        if game not in self.live:
            live = self.live[game] = LiveGame(game, state, last_entry)
            self._replicas.follow(live)
            live.listen(self._changed)
            for listener in self.on_follow:
                listener(live)
        return self.live[game]

    def _changed(self, live: LiveGame, event: GameEvent) -> None:
        if type(event) is Moved or type(event) is TookBack:
            self._clock_credit.turn_begins(live.state)
        elif live.state.ended:
            self._forget(live)
