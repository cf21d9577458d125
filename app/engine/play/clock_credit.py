"""Which part of the running turn was lost to us, and is not the mover's to pay for."""

from collections.abc import Sequence

from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from arena.game.events import GameEvent
from arena.game.game import Game
from clocks.clock import Span

#: A move or a pairing that takes longer than this to reach a player's node was held up by a fault.
_LATE_MS = 500


class ClockCredit:
    def __init__(self, heartbeat: Heartbeat, presence: Presence, time: ServerTime) -> None:
        self._heartbeat, self._presence, self._time = heartbeat, presence, time
        #: By game, when in this turn the mover could not be told, or could not be obeyed.
        self._held_up: dict[str, list[Span]] = {}

    def turn_begins(self, game: Game) -> None:
        """This node has just heard of the move or the pairing."""
        now_ms = self._time.now_ms()
        if now_ms - game.last_move_ms > _LATE_MS:
            self._held_up[game.created.id] = [(game.last_move_ms, now_ms)]
        elif self._held_up:
            self.forget(game.created.id)

    def note_wait(self, game: Game, since_ms: int) -> None:
        """The mover has waited for us, though the heartbeat may have missed nothing."""
        if (now_ms := self._time.now_ms()) - since_ms > _LATE_MS and not game.ended:
            self._held_up.setdefault(game.created.id, []).append((since_ms, now_ms))
            if self._depends_on_us(name := game.created.player(game.turn).name):
                self._heartbeat.report_wait(name, since_ms)

    def forget(self, game: str) -> None:
        self._held_up.pop(game, None)

    def events(self, game: Game, now_ms: int) -> Sequence[GameEvent]:
        """The next credit to store, if one is due."""
        for since_ms, until_ms in self.due(game):
            if credit := game.credit(since_ms, min(until_ms, now_ms), now_ms):
                return credit
        return ()

    def due(self, game: Game) -> list[Span]:
        """The spans for which the side to move has yet to be credited in full, earliest first."""
        heartbeat, from_ms = self._heartbeat, game.last_move_ms
        if game.ended or not (from_ms < heartbeat.horizon_ms or heartbeat.overdue or self._held_up):
            return []
        name = game.created.player(game.turn).name
        spans = self._unheard(game, name) + self._fled(name)
        for outages in heartbeat.outages_around(game.created.id):
            if from_ms < outages.horizon_ms:
                spans += outages.spans_lost_by(name, self._presence.attendances(name), from_ms)
        return sorted(span for span in spans if game.owed_within(*span))

    def _unheard(self, game: Game, name: str) -> list[Span]:
        """A player who depends on this node alone is held up when the node is."""
        spans = self._held_up.get(game.created.id, [])
        return spans if spans and self._depends_on_us(name) else []

    def _depends_on_us(self, name: str) -> bool:
        return name in self._presence.local and not self._presence.other_holders(name)

    def _fled(self, name: str) -> list[Span]:
        """A player may come here from a silent node before its silence is long enough to count."""
        overdue, visits = self._heartbeat.overdue, self._presence.local.get(name)
        if not overdue or not visits:
            return []
        since_ms = visits[0].attendance.since_ms
        holders = self._presence.other_holders(name)
        return [(overdue[node], since_ms) for node in holders if node in overdue]
