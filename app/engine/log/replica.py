"""A log as this node knows it: its fold so far, and who wants to hear of each new event."""

import asyncio
import logging
from collections.abc import Callable, Sequence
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


class Replica(Generic[State]):
    """Events are numbered by their place in the log, from 0."""

    __slots__ = ("id", "last", "listeners", "lock", "state")

    def __init__(self, log_id: str, state: State) -> None:
        self.id = log_id
        self.state = state
        #: The latest event accepted, by which we can tell that Redis still has what we know.
        self.last: object = None
        #: Each is called after an event is stored and applied, in order, and must not block.
        self.listeners: dict[Callable[[Replica[State], Any], None], None] = {}
        self.lock = asyncio.Lock()

    def listen(self, listener: Callable[["Replica[State]", Any], None]) -> None:
        self.listeners[listener] = None

    def unlisten(self, listener: Callable[["Replica[State]", Any], None]) -> None:
        self.listeners.pop(listener, None)

    def accept(self, index: int, events: Sequence[Any]) -> bool:
        """Apply what is new in the events stored from `index` on. False if there is a gap."""
        known = self.state.length - index
        if known < 0:
            return False
        for event in events[known:]:
            self.state.apply(event)
            self.last = event
            for listener in tuple(self.listeners):
                try:
                    listener(self, event)
                except Exception:
                    log.exception("A listener of %s failed", self.id)
        return True


LiveGame = Replica[Game]
LiveHost = Replica[Host]
LiveTournament = Replica[Tournament]
LiveChallenge = Replica[Challenge]
