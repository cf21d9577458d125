"""The question put to every format, "what should happen now?", and its possible answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from arena.game.start import USUAL, Start
from arena.tournament.events import Decision
from clocks.time_control import TimeControl


@dataclass(frozen=True, slots=True)
class Lobby:
    """What a format may know of the world outside its log.

    `asked_ms(name)` is when a connected player last asked for one game here, if they did.
    `streaming_ms(name)` is since when a player has wanted every game here, if they do.
    `is_busy(name)` is true of a player in a game of any tournament.
    `is_online(name)` is true of a player who is connected.
    `outages` are the (since, until) spans in which no node served.
    """

    now_ms: int
    rng: Random
    asked_ms: Callable[[str], int | None] = lambda name: None
    streaming_ms: Callable[[str], int | None] = lambda name: None
    is_busy: Callable[[str], bool] = lambda name: False
    outages: Sequence[tuple[int, int]] = ()
    is_online: Callable[[str], bool] = lambda name: True


@dataclass(frozen=True, slots=True)
class Board:
    """A game that should start now. If a player proves busy it does not, and may be asked again."""

    white: str
    black: str
    time_control: TimeControl
    rated: bool
    berserkable: bool = False
    slot: str = ""
    start: Start = USUAL


@dataclass(frozen=True, slots=True)
class Waiting:
    """Why each ready player has no game yet. It is told to them and not logged."""

    reasons: dict[str, str]


Step = Decision | Board | Waiting


@dataclass(frozen=True, slots=True)
class Work:
    """A computation too long to run between two moves, and what to do with its answer.

    `run` touches no tournament state. `then` sees the state as it is once `run` has ended.

    With `limit_ms`, it runs in a process of its own, so `run` and its answer must pickle. If it
    raises, dies or overruns, `then` is given a `Failure`.
    """

    run: Callable[[], Any]
    then: Callable[[Any, Lobby], Sequence[Step]]
    limit_ms: int | None = None


@dataclass(frozen=True, slots=True)
class Failure:
    cause: str
