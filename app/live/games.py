"""The games that this node knows, and the one way to change them.

A game has no owner. Any node decides on its own copy and appends at the length it expects; if
another got there first, it catches up and decides again.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence

from app.db.archive import Archive
from app.errors import Forbidden, NotFound
from app.live import codec
from app.live.followed import LiveGame
from app.live.logs import Logs
from app.live.presence import Presence
from app.live.pulse import Pulse
from arena.errors import Refused
from arena.game.events import GameCreated, GameEnded, GameEvent
from arena.game.game import Game
from arena.tournament import ids
from clocks.color import Color

Command = Callable[[Game], Sequence[GameEvent]]

_COMPARED_AT_ONCE = 500


class Games:
    def __init__(self, logs: Logs, archive: Archive, pulse: Pulse, presence: Presence) -> None:
        self._logs, self._archive, self._pulse, self._presence = logs, archive, pulse, presence
        #: The games in play that somebody here has needed.
        self.live: dict[str, LiveGame] = {}
        #: Each is called with every game that this node starts to follow.
        self.on_follow: list[Callable[[LiveGame], None]] = []

    async def get(self, game: str) -> LiveGame:
        if game in self.live:
            return self.live[game]
        state = Game.replay(await self.events(game))
        if state.ended:
            return self.live.get(game) or LiveGame(game, state)
        live = self._follow(state)
        await self._logs.catch_up(live)
        return live

    def begin(self, created: GameCreated) -> LiveGame:
        """Follow a game that has only just been paired, with no need to read it."""
        return self._follow(Game(created))

    async def events(self, game: str) -> list[GameEvent]:
        """A game's whole log, from Redis or else from the archive."""
        entries: list[str] = []
        if ids.is_game_id(game):
            entries = await self._logs.read(game)
            if not entries and (stored := await self._archive.game(game)):
                entries = codec.unpack(stored.log)
        if not entries:
            raise NotFound("No such game", code="noSuchGame")
        return [codec.decode(entry) for entry in entries]

    async def play(
        self,
        game: str,
        name: str,
        now_ms: int,
        command: Callable[[Game, Color], Sequence[GameEvent]],
    ) -> tuple[LiveGame, Sequence[GameEvent]]:
        """Submit a command of the player `name`, received at `now_ms`."""
        live = self.live.get(game) or await self.get(game)
        color = live.state.color_of(name)
        if color is None:
            raise Forbidden("This is not your game", code="notYourGame")
        return live, await self.submit(live, now_ms, lambda state: command(state, color))

    async def submit(self, live: LiveGame, now_ms: int, command: Command) -> Sequence[GameEvent]:
        """Store what `command` decides, after any credit due, and return it once applied.

        Commands of one game take turns in the order received, so a flag never overtakes a move.
        """
        game = live.state
        async with live.lock:
            while True:
                if not self._pulse.is_fresh:
                    await self._pulse.wait_until_fresh()
                credit = self._credit(game, now_ms)
                try:
                    events = credit or command(game)
                except Refused:
                    if await self._logs.catch_up(live):
                        continue
                    raise
                if not events:
                    return events
                expected = game.length
                result = game.result_after(events) if type(events[-1]) is GameEnded else None
                if await self._logs.append_to_game(live.id, expected, events, result):
                    live.accept(expected, events)
                    if not credit:
                        return events
                elif not await self._logs.catch_up(live) and game.length == expected:
                    self._forget(live)
                    raise Refused("This game has changed; load it again", code="reload")

    def excuses(self, game: Game) -> list[tuple[int, int]]:
        """The outages for which the side to move has yet to be credited in full."""
        if game.ended or game.charged_from_ms >= self._pulse.outages.horizon_ms:
            return []
        name = game.created.player(game.turn).name
        spans = self._pulse.outages.excuses(name, self._presence.attendances(name))
        return [span for span in spans if span[1] > game.charged_from_ms]

    def absent_ms(self, game: Game, color: Color, now_ms: int) -> int:
        """How long a player has been gone of their own doing: unconnected, and not moving."""
        name = game.created.player(color).name
        since_ms = self._presence.absent_since_ms(name)
        if since_ms is None:
            return 0
        excused_ms = [until_ms for _, until_ms in self._pulse.outages.excuses(name, ())]
        return max(0, now_ms - max(since_ms, game.last_move_ms, *excused_ms))

    def _credit(self, game: Game, now_ms: int) -> Sequence[GameEvent]:
        for since_ms, until_ms in self.excuses(game):
            if credit := game.credit(since_ms, min(until_ms, now_ms), now_ms):
                return credit
        return ()

    async def refresh(self) -> None:
        """Compare lengths with Redis: a last event that never reached us leaves no gap to see."""
        by_tournament: dict[str, list[LiveGame]] = defaultdict(list)
        for live in self.live.values():
            by_tournament[ids.tournament_of(live.id)].append(live)
        for tournament, games in by_tournament.items():
            for start in range(0, len(games), _COMPARED_AT_ONCE):
                some = games[start : start + _COMPARED_AT_ONCE]
                lengths = await self._logs.lengths(tournament, [live.id for live in some])
                behind = [
                    live
                    for live, length in zip(some, lengths, strict=True)
                    if length > live.state.length and not live.lock.locked()
                ]
                await asyncio.gather(*map(self._logs.catch_up, behind))

    def _follow(self, state: Game) -> LiveGame:
        game = state.created.id
        if game not in self.live:
            live = self.live[game] = self._logs.followed[game] = LiveGame(game, state)
            live.listen(self._forget_if_ended)
            for listener in self.on_follow:
                listener(live)
        return self.live[game]

    def _forget_if_ended(self, live: LiveGame, event: GameEvent) -> None:
        if live.state.ended:
            self._forget(live)

    def _forget(self, live: LiveGame) -> None:
        if self.live.get(live.id) is live:
            del self.live[live.id], self._logs.followed[live.id]
