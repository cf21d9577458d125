"""The games that this node knows, and the one way to change them.

A game has no owner. Any node decides on its own copy and appends at the length it expects; if
another got there first, it catches up and decides again.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from app.engine.archive.archive import Archive
from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.outages import Span
from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.engine.log import codec
from app.engine.log.logs import Logs, Note, TooLate
from app.engine.log.replica import LiveGame
from app.engine.play.backlog import Backlog
from app.engine.play.clock_credit import ClockCredit
from app.platform.errors import Forbidden, NotFound
from app.platform.patience import SILENCE_MS
from app.platform.tasks import for_each
from arena.errors import Refused
from arena.game.events import GameCreated, GameEnded, GameEvent, Moved
from arena.game.game import Game
from arena.tournament import ids
from clocks.color import Color

Command = Callable[[Game], Sequence[GameEvent]]

_COMPARED_AT_ONCE = 500
_HELD_UP_MS = 100
_ATTEMPTS = 3
_KEPT_ENDED = 100


class Games:
    def __init__(
        self,
        logs: Logs,
        archive: Archive,
        heartbeat: Heartbeat,
        presence: Presence,
        time: ServerTime,
    ) -> None:
        self._logs, self._archive, self._heartbeat, self._presence = (
            logs,
            archive,
            heartbeat,
            presence,
        )
        self._time, self._clock_credit = time, ClockCredit(heartbeat, presence, time)
        #: The games in play that somebody here has needed.
        self.live: dict[str, LiveGame] = {}
        #: Those lately asked for after their end, as a top game is by a whole crowd.
        self._ended: dict[str, LiveGame] = {}
        #: Each is called with every game that this node starts to follow.
        self.on_follow: list[Callable[[LiveGame], None]] = []
        self.moves_stored = 0
        self._backlog = Backlog()

    async def get(self, game: str) -> LiveGame:
        if known := self.live.get(game) or self._ended.get(game):
            return known
        events = await self.events(game)
        if known := self._ended.get(game):
            return known
        state = Game.replay(events)
        if state.ended:
            return self.live.get(game) or self._keep_ended(LiveGame(game, state))
        live = self._follow(state, events[-1])
        await self._logs.catch_up(live)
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
            self._follow(game, created)
        return self.live[created.id]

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

    async def submit(
        self, live: LiveGame, now_ms: int, command: Command, note: Note | None = None
    ) -> Sequence[GameEvent]:
        """Store what `command` decides, after any credit due, and return it once applied.

        Commands of one game take turns in the order received, so a flag never overtakes a move.
        `note` is stored with the events, in the tournament's log.
        """
        game, attempts = live.state, 0
        async with live.lock:
            while True:
                await self._backlog.enter()
                expires_ms, decided_ms = (
                    self._heartbeat.fresh_until_ms(live.id),
                    self._time.now_ms(),
                )
                if decided_ms >= expires_ms:
                    await self._heartbeat.wait_until_fresh(live.id)
                    continue
                credit = self._credit(game, now_ms)
                try:
                    events = credit or command(game)
                except Refused:
                    if await self._logs.catch_up(live):
                        continue
                    raise
                if not events:
                    return events
                if decided_ms - now_ms > _HELD_UP_MS and type(moved := events[-1]) is Moved:
                    # The mover's clock stopped on receipt; the opponent's must not start then.
                    events = [*events[:-1], replace(moved, at_ms=max(moved.at_ms, decided_ms))]
                if type(events[-1]) is not GameEnded:
                    # Only an ending cannot be made good once an outage has come to light.
                    expires_ms = decided_ms + SILENCE_MS
                try:
                    stored = await self._append(live, events, expires_ms, None if credit else note)
                    if stored and not credit:
                        return events
                except TooLate:
                    if (attempts := attempts + 1) == _ATTEMPTS:
                        raise

    async def _append(
        self, live: LiveGame, events: Sequence[GameEvent], expires_ms: int, note: Note | None
    ) -> bool:
        """False if another node got there first, and we have caught up with it."""
        game = live.state
        expected = game.length
        if type(events[-1]) is GameEnded:
            note = Note(live.id, game.result_after(events))
        if await self._logs.append_to_game(live.id, expected, events, note, expires_ms):
            live.accept(expected, events)
            self.moves_stored += Moved in map(type, events)
            return True
        if not await self._logs.catch_up(live) and game.length == expected:
            raise Refused("This game has changed; load it again", code="reload")
        return False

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

    def _credit(self, game: Game, now_ms: int) -> Sequence[GameEvent]:
        for since_ms, until_ms in self.time_owed(game):
            if credit := game.credit(since_ms, min(until_ms, now_ms), now_ms):
                return credit
        return ()

    async def refresh(self) -> None:
        """Compare lengths with Redis: a last event that never reached us leaves no gap to see."""
        by_tournament: dict[str, list[LiveGame]] = defaultdict(list)
        for live in self.live.values():
            by_tournament[ids.tournament_of(live.id)].append(live)
        await for_each(by_tournament.values(), self._compare)

    async def _compare(self, games: list[LiveGame]) -> None:
        for start in range(0, len(games), _COMPARED_AT_ONCE):
            some = [(live, live.state.length) for live in games[start : start + _COMPARED_AT_ONCE]]
            tournament = ids.tournament_of(games[0].id)
            lengths = await self._logs.lengths(tournament, [live.id for live, _ in some])
            astray = [
                live
                for (live, known), length in zip(some, lengths, strict=True)
                if length < known or (length > live.state.length and not live.lock.locked())
            ]
            await for_each(astray, self._logs.catch_up)

    def forget_all(self) -> None:
        for live in list(self.live.values()):
            self.forget(live)
        self._ended.clear()

    def forget(self, live: LiveGame) -> None:
        if self.live.get(live.id) is live:
            del self.live[live.id], self._logs.replicas[live.id]
            self._clock_credit.forget(live.id)

    def _follow(self, state: Game, last: GameEvent) -> LiveGame:
        game = state.created.id
        if game not in self.live:
            live = self.live[game] = self._logs.replicas[game] = LiveGame(game, state)
            live.last = last
            live.listen(self._changed)
            for listener in self.on_follow:
                listener(live)
        return self.live[game]

    def _changed(self, live: LiveGame, event: GameEvent) -> None:
        if live.state.ended:
            self.forget(live)
        elif type(event) is Moved:
            self._clock_credit.turn_begins(live.state)
