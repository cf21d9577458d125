"""`/api/board/seek`: the seek stands while this is open, and a game of any kind ends it."""

from fastapi import Request

from app.engine.cluster.presence import Presence, Visit
from app.engine.log.replica import LiveGame
from app.features.pool.service import Pool
from app.lichess.line_stream import LineStream
from app.platform.identity.caller import Caller
from arena.pool import Seek


class SeekStream(LineStream):
    def __init__(self, pool: Pool, presence: Presence, request: Request, seek: Seek) -> None:
        super().__init__(request)
        self._pool, self._presence, self._seek, self.name = pool, presence, seek, seek.player.name
        self._visit: Visit | None = None

    async def arrive(self) -> None:
        self._visit = self._presence.enter(self.name, self)
        self._pool.add(self._seek)
        self._outbox.put("\n")

    def renew(self, caller: Caller) -> None:
        self._seek = self._pool.renew(self._seek, caller)

    def leave(self) -> None:
        self._pool.remove(self._seek)
        if self._visit:
            self._presence.leave(self._visit)
            self._visit = None

    def game_started(self, live: LiveGame) -> None:
        self.close()
