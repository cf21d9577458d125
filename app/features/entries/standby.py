"""`pairMeAsap`: a player with no connection waits in an arena, for a minute or one game."""

import asyncio

from app.engine.cluster.presence import Presence
from app.engine.log.replica import LiveGame
from arena.tournament.ids import tournament_of

_WAIT_S = 60


class Standby:
    """Stands in for a socket that has asked for a game."""

    def __init__(self, presence: Presence, name: str, tournament: str) -> None:
        self._presence, self._tournament = presence, tournament
        self._visit = presence.enter(name, self)
        presence.set_ready(self._visit, tournament)
        self._timer = asyncio.get_running_loop().call_later(_WAIT_S, self.end)
        self._has_ended = False

    def game_started(self, live: LiveGame) -> None:
        asked_ms = self._visit.attendance.ready_ms
        if tournament_of(live.id) == self._tournament and live.state.created.at_ms >= asked_ms:
            self.end()

    def end(self) -> None:
        if not self._has_ended:
            self._has_ended = True
            self._timer.cancel()
            self._presence.leave(self._visit)


def stand_by(presence: Presence, name: str, tournament: str) -> None:
    """Asking again starts the minute again."""
    for visit in list(presence.local.get(name, ())):
        if isinstance(visit.client, Standby):
            visit.client.end()
    Standby(presence, name, tournament)
