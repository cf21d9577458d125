"""Who is connected, to this node and the others. It is not logged, and lapses with a node."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Protocol

import msgspec

from app.engine.cluster.time import ServerTime

if TYPE_CHECKING:
    from app.engine.log.replica import LiveGame


class Attendance(msgspec.Struct, array_like=True):
    """One connection of a player. An event stream is always ready; a socket says when it is."""

    since_ms: int
    streaming: bool = False
    ready_for: str | None = None
    ready_ms: int = 0
    #: The one game that this connection is a stream of.
    game: str | None = None


class Client(Protocol):
    def game_started(self, live: "LiveGame") -> None:
        """The player has this game in play: it has just begun, or they have just connected."""


@dataclass(slots=True, eq=False)
class Visit:
    """A connection to this node, and the games it has been told of."""

    name: str
    attendance: Attendance
    client: Client
    ping_ms: int | None = None
    told: set[str] = field(default_factory=set)


_decode = msgspec.json.Decoder(list[Attendance]).decode


class Presence:
    def __init__(self, time: ServerTime) -> None:
        self._time = time
        self._started_ms = time.now_ms()
        self.local: dict[str, list[Visit]] = {}
        self._remote: dict[str, dict[str, list[Attendance]]] = {}
        self._left_ms: dict[str, int] = {}
        self._changed: set[str] = set()
        #: Set while a player has come whom no heartbeat has carried yet.
        self.newcomer = asyncio.Event()

    def enter(
        self, name: str, client: Client, *, streaming: bool = False, game: str | None = None
    ) -> Visit:
        visit = Visit(name, Attendance(self._time.now_ms(), streaming, game=game), client)
        if name not in self.local:
            self.newcomer.set()
        self.local.setdefault(name, []).append(visit)
        self._changed.add(name)
        return visit

    def leave(self, visit: Visit) -> None:
        self.local[visit.name].remove(visit)
        if not self.local[visit.name]:
            del self.local[visit.name]
        self._left_ms[visit.name] = self._time.now_ms()
        self._changed.add(visit.name)

    def set_ready(self, visit: Visit, tournament: str | None) -> None:
        visit.attendance.ready_for = tournament
        visit.attendance.ready_ms = self._time.now_ms()
        self._changed.add(visit.name)

    def attendances(self, name: str) -> list[Attendance]:
        found = [visit.attendance for visit in self.local.get(name, ())]
        for held in self._remote.values():
            found += held.get(name, ())
        return found

    def is_online(self, name: str) -> bool:
        return name in self.local or bool(self.other_holders(name))

    def online(self) -> set[str]:
        return set(self.local).union(*self._remote.values())

    def other_holders(self, name: str) -> list[str]:
        return [node for node, held in self._remote.items() if name in held]

    def absent_since_ms(self, name: str) -> int | None:
        return None if self.is_online(name) else self._left_ms.get(name, self._started_ms)

    def ping_ms(self, name: str) -> int | None:
        pings = [visit.ping_ms for visit in self.local.get(name, ()) if visit.ping_ms is not None]
        return max(pings, default=None)

    # What the heartbeat carries.

    def take_changes(self) -> dict[str, str]:
        changed, self._changed = self._changed, set()
        self.newcomer.clear()
        return {
            name: msgspec.json.encode([v.attendance for v in self.local.get(name, ())]).decode()
            for name in changed
        }

    def arrive_again(self, silent_since_ms: int) -> None:
        """One who came while we could not reach Redis was not served, and is back only now."""
        for visit in chain.from_iterable(self.local.values()):
            if visit.attendance.since_ms > silent_since_ms:
                visit.attendance.since_ms = self._time.now_ms()
                self._changed.add(visit.name)

    def mark_changed(self, names: Iterable[str]) -> None:
        self._changed.update(names)

    def hear(self, changes_by_node: dict[str, list[tuple[str, str]]]) -> None:
        """Take in the other nodes' changes. A node that is not named has lapsed."""
        now_ms = self._time.now_ms()
        for node in self._remote.keys() - changes_by_node.keys():
            self._left_ms.update(dict.fromkeys(self._remote.pop(node), now_ms))
        for node, changes in changes_by_node.items():
            held = self._remote.setdefault(node, {})
            for name, text in changes:
                if attendances := _decode(text):
                    held[name] = attendances
                elif held.pop(name, None):
                    self._left_ms[name] = now_ms
