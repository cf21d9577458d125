"""Where each connected player is waiting to be paired: in one arena at a time."""

from app.live.presence import Presence
from app.live.tournaments import Tournaments
from arena.formats.arena import Arena


class Readiness:
    def __init__(self, tournaments: Tournaments, presence: Presence) -> None:
        self._tournaments, self._presence = tournaments, presence

    def asked_ms(self, tournament: str, name: str) -> int | None:
        """When the player's socket last asked for a game here, if that is its latest wish."""
        asked = [a for a in self._presence.attendances(name) if a.ready_for is not None]
        latest = max(asked, key=lambda attendance: attendance.ready_ms, default=None)
        return latest.ready_ms if latest and latest.ready_for == tournament else None

    def streaming_ms(self, tournament: str, name: str) -> int | None:
        """Since when an event stream has kept the player ready in the arena they joined last."""
        streams = [a.since_ms for a in self._presence.attendances(name) if a.streaming]
        if not streams:
            return None
        entries = [
            (entrant.joined_ms, live.id)
            for live in self._tournaments.live.values()
            if isinstance(arena := live.state, Arena)
            and arena.started_ms is not None
            and not arena.finished
            and (entrant := arena.entrants.get(name))
            and not entrant.paused
        ]
        joined_ms, last_joined = max(entries, default=(0, None))
        return max(min(streams), joined_ms) if last_joined == tournament else None
