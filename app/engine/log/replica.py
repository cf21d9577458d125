"""A log as this node knows it: its fold so far, and who wants to hear of each new event."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from hashlib import sha1
from typing import Any, Generic, Protocol, TypeVar

from arena.challenge import Challenge
from arena.game.game import Game
from arena.host import Host
from arena.tournament.tournament import Tournament

log = logging.getLogger(__name__)


class Fold(Protocol):
    @property
    def length(self) -> int: ...

    def apply(self, event: Any) -> None: ...


State = TypeVar("State", bound=Fold)


def mark_of(entry: str) -> str:
    """As `redis.sha1hex`. Logs of one length whose last entries have one mark are the same log."""
    return sha1(entry.encode(), usedforsecurity=False).hexdigest()


class Replica(Generic[State]):
    """Events are numbered by their place in the log, from 0."""

    __slots__ = ("_lock", "followers", "id", "is_lost", "listeners", "mark", "state")

    def __init__(self, log_id: str, state: State, last_entry: str = "") -> None:
        self.id = log_id
        self.state = state
        #: By this we can tell that Redis still has what we know.
        self.mark = mark_of(last_entry)
        #: Redis no longer has all of it, and the node has turned to a new copy.
        self.is_lost = False
        #: Each is called after an event is stored and applied, in order, and must not block.
        self.listeners: tuple[Callable[[Replica[State], Any], None], ...] = ()
        #: The addresses of the other nodes that follow this game.
        self.followers: tuple[str, ...] = ()
        self._lock: asyncio.Lock | None = None

    @property
    def lock(self) -> asyncio.Lock:
        self._lock = self._lock or asyncio.Lock()
        return self._lock

    def listen(self, listener: Callable[["Replica[State]", Any], None]) -> None:
        if listener not in self.listeners:
            self.listeners += (listener,)

    def unlisten(self, listener: Callable[["Replica[State]", Any], None]) -> None:
        self.listeners = tuple(each for each in self.listeners if each != listener)

    def accept(
        self, index: int, before: str, entries: Sequence[str], events: Sequence[Any]
    ) -> bool:
        """Apply what is new in the events stored from `index` on, after the entry marked `before`.

        False if they do not follow from what we know.
        """
        known = self.state.length - index
        if known > len(events):
            return True
        if known < 0 or self.mark != (mark_of(entries[known - 1]) if known else before):
            return False
        if entries:
            self.mark = mark_of(entries[-1])
        for event in events[known:]:
            self.state.apply(event)
            for listener in self.listeners:
                try:
                    listener(self, event)
                except Exception:
                    log.exception("A listener of %s failed", self.id)
        return True


LiveGame = Replica[Game]
LiveHost = Replica[Host]
LiveTournament = Replica[Tournament]
LiveChallenge = Replica[Challenge]
