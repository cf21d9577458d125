"""What a game's log holds. These fields are stored: add to them with defaults, never rename."""

from dataclasses import dataclass
from enum import StrEnum

from arena.game.perf_type import PerfType
from arena.game.start import USUAL, Start
from clocks.color import WHITE, Color
from clocks.time_control import TimeControl


class Status(StrEnum):
    """Lichess's words for how a game stands."""

    STARTED = "started"
    ABORTED = "aborted"
    MATE = "mate"
    RESIGN = "resign"
    STALEMATE = "stalemate"
    DRAW = "draw"
    OUT_OF_TIME = "outoftime"
    NO_START = "noStart"
    TIMEOUT = "timeout"
    INSUFFICIENT_MATERIAL_CLAIM = "insufficientMaterialClaim"
    RULING = "unknownFinish"


@dataclass(frozen=True, slots=True)
class Player:
    """A player as they sat down."""

    name: str
    rating: int
    provisional: bool = False
    bot: bool = False
    team: str | None = None


@dataclass(frozen=True, slots=True)
class GameCreated:
    """The first event of a game, and all that it knows of the tournament around it."""

    id: str
    white: Player
    black: Player
    time_control: TimeControl
    first_move_ms: int
    at_ms: int
    rated: bool = False
    berserkable: bool = False
    abortable: bool = False
    start: Start = USUAL
    #: Quick pairing made it.
    pooled: bool = False

    @property
    def perf_type(self) -> PerfType:
        return PerfType.of(self.time_control, self.start.variant)

    def player(self, color: Color) -> Player:
        return self.white if color is WHITE else self.black


@dataclass(frozen=True, slots=True)
class Moved:
    """`clock_ms` and `quota_ms` are the mover's time and lag quota after the move."""

    uci: str
    clock_ms: int
    quota_ms: int
    at_ms: int
    #: The mover's browser says that they looked elsewhere during this turn.
    left_tab: bool = False


@dataclass(frozen=True, slots=True)
class Berserked:
    color: Color
    clock_ms: int
    at_ms: int


@dataclass(frozen=True, slots=True)
class DrawOffered:
    color: Color
    at_ms: int


@dataclass(frozen=True, slots=True)
class DrawDeclined:
    color: Color
    at_ms: int


@dataclass(frozen=True, slots=True)
class TakebackOffered:
    """`color` asks to take back their last move, and any answer to it."""

    color: Color
    at_ms: int


@dataclass(frozen=True, slots=True)
class TakebackDeclined:
    """By the opponent, or else withdrawn by the one who asked."""

    color: Color
    at_ms: int


@dataclass(frozen=True, slots=True)
class TookBack:
    """Only the first `ply` moves stand, and the clocks are as they were after them."""

    ply: int
    white_ms: int
    black_ms: int
    at_ms: int


@dataclass(frozen=True, slots=True)
class BoardLate:
    """The board reached `color` late, and their first-move countdown gains `refund_ms`."""

    color: Color
    refund_ms: int
    at_ms: int


@dataclass(frozen=True, slots=True)
class Credited:
    """An outage is not charged: the side to move is excused `credit_ms`, up to `until_ms`."""

    credit_ms: int
    until_ms: int
    at_ms: int


@dataclass(frozen=True, slots=True)
class TimeAdded:
    """The arbiter gives `color` more time. An untrusted one leaves the game `unrated`."""

    color: Color
    added_ms: int
    at_ms: int
    unrated: bool = False


@dataclass(frozen=True, slots=True)
class Evaluated:
    """What the bot that is about to play `ply` makes of the game, from White's side.

    It has either centipawns or the moves to `mate`.
    """

    ply: int
    cp: int | None
    mate: int | None
    at_ms: int


@dataclass(frozen=True, slots=True)
class GameEnded:
    """`winner` is the winner on the board: none for a draw, even in Armageddon.

    `reason` tells draws apart: agreement, repetition, fiftyMoves, insufficientMaterial, tooLong.
    `unrated` marks a rated game whose end must move no rating.
    """

    status: Status
    winner: Color | None
    white_ms: int
    black_ms: int
    at_ms: int
    reason: str | None = None
    unrated: bool = False


GameEvent = (
    GameCreated
    | Moved
    | Berserked
    | DrawOffered
    | DrawDeclined
    | TakebackOffered
    | TakebackDeclined
    | TookBack
    | BoardLate
    | Credited
    | TimeAdded
    | Evaluated
    | GameEnded
)


@dataclass(frozen=True, slots=True)
class GameResult:
    """A finished game as its tournament sees it. A drawn Armageddon has Black as `winner`."""

    game: str
    status: Status
    winner: Color | None
    plies: int
    at_ms: int
    white_berserk: bool = False
    black_berserk: bool = False
    #: It began as a rated game, and is one no longer.
    unrated: bool = False

    def is_berserk(self, color: Color) -> bool:
        return self.white_berserk if color is WHITE else self.black_berserk
