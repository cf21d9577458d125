"""What a tournament has to say to one player: why they wait, and what a game was worth."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec.structs import asdict

from app.engine.cluster.time import ServerTime
from app.engine.log.bus import Bus
from app.engine.log.replica import LiveHost
from app.engine.tournament.hosts import Hosts
from app.features.play.frames import (
    RatingFrame,
    ScoreFrame,
    TournamentEndFrame,
    WaitingFrame,
    WinnerName,
)
from app.features.tournaments import standings
from app.transport.frames import Frame
from app.transport.outbox import Outbox
from app.transport.socket.fanout import Fanout
from app.transport.wire import text
from arena.formats.arena.arena import Arena
from arena.game.events import GameResult
from arena.tournament.events import Finished, Paired, Rerated, TournamentEvent
from arena.tournament.tournament import Tournament
from clocks.color import Color
from pairing.matchmaker import Wait

_TEXTS: dict[str, str] = {
    **{wait.value: wait.text for wait in Wait},
    "notStarted": "The tournament has not started yet.",
    "paused": "You are paused. Join again to be paired.",
    "playing": "You have a game in play.",
    "pairingsClosed": "The arena is about to end, so no more games will start.",
}


class Notices:
    def __init__(self, hosts: Hosts, bus: Bus, fanout: Fanout, time: ServerTime) -> None:
        self._hosts, self._fanout, self._time = hosts, fanout, time
        self._outboxes: dict[str, list[Outbox]] = {}
        self._reasons: dict[str, dict[str, str]] = defaultdict(dict)
        #: Each gives, for a player's name, the frames that a new socket of theirs begins with.
        self.greetings: list[Callable[[str], Iterable[Frame]]] = []
        bus.subscribe("waiting", self._hear_reasons)
        hosts.on_follow.append(lambda live: live.listen(self._changed))

    def connect(self, name: str, outbox: Outbox) -> None:
        self._outboxes.setdefault(name, []).append(outbox)
        for greeting in self.greetings:
            for frame in greeting(name):
                outbox.put(text(frame))

    def disconnect(self, name: str, outbox: Outbox) -> None:
        self._outboxes[name].remove(outbox)
        if not self._outboxes[name]:
            del self._outboxes[name]

    def tell(self, name: str, frame: Frame) -> None:
        """Send a frame to each of a player's sockets on this node."""
        if outboxes := self._outboxes.get(name):
            self._fanout.put(outboxes, text(frame))

    def explain_wait(self, tournament: Tournament, name: str) -> None:
        """Answer a player who has just said that they are ready."""
        if reason := self._reason(tournament, name):
            self._tell_reason(tournament.id, name, reason)

    def _reason(self, tournament: Tournament, name: str) -> str | None:
        if tournament.entrant(name).paused:
            return "paused"
        if tournament.started_ms is None:
            return "notStarted"
        if any(game not in tournament.in_play for game in self._hosts.playing.get(name, ())):
            return "playing"
        if (
            isinstance(tournament.format, Arena)
            and self._time.now_ms() >= tournament.format.pairings_close_ms
        ):
            return "pairingsClosed"
        return self._reasons[tournament.id].get(name)

    def _hear_reasons(self, tournament: str, reasons: dict[str, str]) -> None:
        self._reasons[tournament].update(reasons)
        for name, reason in reasons.items():
            self._tell_reason(tournament, name, reason)

    def _tell_reason(self, tournament: str, name: str, reason: str) -> None:
        self.tell(name, WaitingFrame(tournament, reason, _TEXTS.get(reason, reason)))

    def _changed(self, live: LiveHost, event: TournamentEvent) -> None:
        tournament = live.state
        if isinstance(event, Rerated):
            for new in event.ratings:
                self.tell(new.name, RatingFrame(new.game, new.rating, new.diff))
        if not isinstance(tournament, Tournament):
            return
        match event:
            case Paired():
                for pairing in event.pairings:
                    for color in Color:
                        self._reasons[live.id].pop(pairing.game.player(color).name, None)
            case GameResult() if record := tournament.games.get(event.game):
                for color in Color:
                    if (name := record.created.player(color).name) in self._outboxes:
                        worth = asdict(standings.worth(tournament, record, color))
                        self.tell(name, ScoreFrame(**worth, tournament=live.id, game=event.game))
            case Finished():
                self._reasons.pop(live.id, None)
                winner = WinnerName(event.winner) if event.winner else None
                for name in self._outboxes.keys() & tournament.entrants.keys():
                    self.tell(name, TournamentEndFrame(live.id, winner))
