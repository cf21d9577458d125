"""What a log of rounds adds. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass
from enum import StrEnum

from arena.tournament.events import Decision, Fact
from arena.tournament.fixtures import slots
from arena.tournament.fixtures.slots import Slot
from arena.tournament.verdict import Verdict


class Bye(StrEnum):
    """Why a player has no game in a round."""

    PAIRING = "pairing"
    REQUESTED = "requested"
    ABSENT = "absent"
    UNPAID = "unpaid"
    REST = "rest"
    NOT_ENTERED = "notEntered"


class Stall(StrEnum):
    TOO_FEW_PLAYERS = "tooFewPlayers"
    DEAD_END = "deadEnd"
    ENGINE_FAILED = "engineFailed"


@dataclass(frozen=True, slots=True)
class RoundCalled(Fact):
    """The organiser sets when round `number` is paired. The playoff follows the last round."""

    number: int
    starts_ms: int
    by: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class RoundPaired(Decision):
    """`seeds` are the players and their pairing ratings, in order of pairing number."""

    slots: tuple[Slot, ...]
    byes: dict[str, Bye]
    seeds: tuple[tuple[str, int | None], ...]
    at_ms: int
    top_seed_white: bool = True
    by_hand: bool = False


@dataclass(frozen=True, slots=True)
class Ranked(Decision):
    """Each player's rank and tie-breaks after `rounds` rounds, when the log was `length` long.

    `lot` is everyone in an order drawn once, for when one must be chosen among equals.
    """

    places: dict[str, tuple[int, tuple[float, ...]]]
    rounds: int
    length: int
    lot: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Stalled(Decision):
    """Nothing can follow from the log as it was when `length` long."""

    stall: Stall
    cause: str
    length: int
    at_ms: int


@dataclass(frozen=True, slots=True)
class PlayoffCalled(Decision):
    """Highest pairing rating first. `by_lot` names those whose order was drawn."""

    players: tuple[str, ...]
    by_lot: tuple[str, ...]
    at_ms: int


@dataclass(frozen=True, slots=True)
class Unpaired(Fact):
    """The organiser takes back the last round, and the next waits for their word."""

    number: int
    by: str
    reason: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class Swapped(Fact):
    """Two players change places in the last round. On one board, that swaps the colours."""

    number: int
    one: str
    other: str
    by: str
    reason: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class Imported(Fact):
    """The rounds of a report file, with the `results` of their slots. It starts the tournament.

    `unplayed` are the slots whose result the file says not to rate. `arbiter` is whom it names,
    unless that is the creator.
    """

    rounds: tuple[RoundPaired, ...]
    results: dict[str, Verdict]
    unplayed: tuple[str, ...]
    ranks: dict[str, int]
    ends_ms: int | None
    arbiter: str
    at_ms: int


EVENTS: dict[str, type] = slots.EVENTS | {
    "callRound": RoundCalled,
    "round": RoundPaired,
    "rank": Ranked,
    "stall": Stalled,
    "playoff": PlayoffCalled,
    "unpair": Unpaired,
    "swap": Swapped,
    "import": Imported,
}
