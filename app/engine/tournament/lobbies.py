"""What a format may know of the world: who is connected, free, and waiting to be paired where."""

from functools import partial
from random import Random

from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveTournament
from app.engine.tournament.hosted import LiveTournaments
from app.engine.tournament.hosts import Hosts
from arena.formats.arena.arena import Arena
from arena.tournament.records import Entrant
from arena.tournament.steps import Lobby


class Lobbies:
    def __init__(
        self,
        hosts: Hosts,
        tournaments: LiveTournaments,
        presence: Presence,
        heartbeat: Heartbeat,
        time: ServerTime,
    ) -> None:
        self._hosts, self._tournaments, self._presence = hosts, tournaments, presence
        self._heartbeat, self._time = heartbeat, time

    def of(self, host: str, rng: Random) -> Lobby:
        return Lobby(
            now_ms=self._time.now_ms(),
            rng=rng,
            asked_ms=partial(self._asked_ms, host),
            streaming_ms=partial(self._streaming_ms, host),
            is_busy=self._hosts.playing.__contains__,
            is_online=self._presence.is_online,
            outages=self._heartbeat.unserved(host),
        )

    def arenas_of(self, name: str) -> list[tuple[Entrant, LiveTournament]]:
        """A player's entries in the arenas that are in play, the last joined first."""
        entries = [
            (entrant, live)
            for live in self._tournaments.live.values()
            if (entrant := live.state.entrants.get(name)) and isinstance(live.state.format, Arena)
            if live.state.started_ms is not None and not live.state.finished
        ]
        return sorted(entries, key=lambda entry: (entry[0].joined_ms, entry[1].id), reverse=True)

    def _asked_ms(self, tournament: str, name: str) -> int | None:
        """When the player's socket last asked for a game here, if that is its latest wish."""
        asked = [a for a in self._presence.attendances(name) if a.ready_for is not None]
        latest = max(asked, key=lambda attendance: attendance.ready_ms, default=None)
        return latest.ready_ms if latest and latest.ready_for == tournament else None

    def _streaming_ms(self, tournament: str, name: str) -> int | None:
        """Since when an event stream has kept the player ready in the arena they joined last."""
        streams = [a.since_ms for a in self._presence.attendances(name) if a.streaming]
        for entrant, live in self.arenas_of(name) if streams else ():
            if not entrant.paused:
                return max(min(streams), entrant.joined_ms) if live.id == tournament else None
        return None
