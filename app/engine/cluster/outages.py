"""Our downtime is nobody's time: which spans each player is excused."""

from bisect import insort
from collections.abc import Sequence

import msgspec

from app.engine.cluster.presence import Attendance
from clocks.clock import Span

#: How long after an outage a player's clock waits for them to reconnect.
RETURN_MS = 10_000
_KEPT = 100


class Outage(msgspec.Struct, array_like=True, frozen=True):
    """A failure of the node that held `players` or, with none named, of every node."""

    serial: int
    since_ms: int
    until_ms: int
    players: frozenset[str] | None = None

    def excused_until_ms(self, attendances: Sequence[Attendance]) -> int:
        """The silence, then the time until the player is back, within a limit."""
        returns_ms = [self._back_ms(attendance) for attendance in attendances]
        return min([self.until_ms + RETURN_MS, *returns_ms])

    def _back_ms(self, attendance: Attendance) -> int:
        if self.players is not None and attendance.since_ms > self.since_ms:
            return attendance.since_ms
        return max(attendance.since_ms, self.until_ms)


class Outages:
    def __init__(self) -> None:
        self._outages: list[Outage] = []
        self.last_serial = 0
        #: Nobody is excused any time after this.
        self.horizon_ms = 0

    def hear(self, stored: Sequence[str]) -> None:
        for text in stored:
            outage = msgspec.json.decode(text, type=Outage)
            insort(self._outages, outage, key=lambda known: known.since_ms)
            del self._outages[:-_KEPT]
            self.last_serial = outage.serial
            self.horizon_ms = max(self.horizon_ms, outage.until_ms + RETURN_MS)

    def after(self, serial: int) -> list[Outage]:
        return [outage for outage in self._outages if outage.serial > serial]

    def of_everyone(self) -> list[Span]:
        return [(o.since_ms, o.until_ms) for o in self._outages if o.players is None]

    def spans_lost_by(
        self, name: str, attendances: Sequence[Attendance], from_ms: int = 0
    ) -> list[Span]:
        """The (since, until) spans that are not charged to this player, earliest first."""
        return [
            (outage.since_ms, outage.excused_until_ms(attendances))
            for outage in self._outages
            if outage.until_ms + RETURN_MS > from_ms
            and (outage.players is None or name in outage.players)
        ]
