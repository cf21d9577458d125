"""Games in the shapes that Lichess's clients read."""

from typing import Annotated

from app.features.games.schemas import Player, SideClock, Title, Variant
from app.transport.frames import Frame
from app.transport.wire import Instant, Wire, doc
from arena.game.events import Status
from arena.game.perf_type import PerfType
from clocks.color import Color
from clocks.time_control import Speed

Increment = Annotated[int, doc("What the next move earns: 0 after berserk, or early in Armageddon")]


class Compat(Wire):
    """Which of Lichess's two APIs may play it."""

    bot: bool
    board: bool


COMPAT = Compat(bot=True, board=True)


class PerfName(Wire):
    name: str


class Expiration(Wire):
    """The first-move countdown. What is left of it is `millisToMove` less `idleMillis`."""

    idle_millis: int
    millis_to_move: int


class GameStateLine(Frame, tag="gameState", kw_only=True):
    """After each change, and after a refused move. Times are in milliseconds."""

    moves: Annotated[str, doc("All so far, in UCI, with spaces between")]
    wtime: int
    btime: int
    winc: Increment
    binc: Increment
    status: Status
    winner: Color | None = None
    wdraw: Annotated[bool, doc("White offers a draw")] = False
    bdraw: Annotated[bool, doc("Black offers a draw")] = False
    wtakeback: Annotated[bool, doc("White asks for a takeback")] = False
    btakeback: Annotated[bool, doc("Black asks for a takeback")] = False
    expiration: Annotated[Expiration, doc("Until both sides have moved")] | None = None


class ClockInMs(Wire, kw_only=True):
    """In milliseconds. Only Armageddon has `blackInitial` and `incrementFromMove`."""

    initial: int
    increment: int
    black_initial: int | None = None
    increment_from_move: int | None = None
    black: Annotated[SideClock, doc("Black's, at time odds. The rest is then White's")] | None = (
        None
    )


class GameFullLine(Frame, tag="gameFull", kw_only=True):
    """The first line of a game's stream."""

    id: str
    variant: Variant
    speed: Speed
    perf: PerfName
    rated: bool
    created_at: Instant
    white: Player
    black: Player
    initial_fen: Annotated[str, doc("`startpos`, or a FEN")]
    clock: ClockInMs
    tournament_id: str | None = None
    state: GameStateLine


class Opponent(Wire, kw_only=True):
    id: str
    username: str
    title: Title | None = None
    rating: int
    provisional: bool = False
    team: str | None = None


class NumberedStatus(Wire):
    id: int
    name: Status


class OwnGame(Wire, kw_only=True):
    """A game as one of its players sees it. `id`, `gameId` and `fullId` are the same."""

    id: str
    game_id: str
    full_id: str
    color: Color
    fen: str
    last_move: str
    has_moved: bool
    is_my_turn: bool
    seconds_left: int
    opponent: Opponent
    source: Annotated[str, doc("arena, swiss, tournament, pool, or friend for a challenge")]
    tournament_id: str | None = None
    status: NumberedStatus
    winner: Color | None = None
    variant: Variant
    speed: Speed
    perf: PerfType
    rated: bool
    compat: Compat


class GameStartLine(Frame, tag="gameStart"):
    """When you are paired, when the stream opens, and again if the game's own stream is cut."""

    game: OwnGame


class GameFinishLine(Frame, tag="gameFinish"):
    """Your game is over."""

    game: OwnGame


class NowPlaying(Wire):
    now_playing: list[OwnGame]
    nb_my_turn: int


class GameMeta(Wire):
    id: str
    clock: Annotated[str, doc("Such as 3+2")]
    variant: str


class UserStatus(Wire, kw_only=True):
    id: str
    name: str
    title: Title | None = None
    online: bool
    playing: Annotated[bool | GameMeta, doc("The game itself with `withGameMetas`")] = False
    playing_id: Annotated[str, doc("With `withGameIds`")] | None = None
    signal: Annotated[int, doc("From 1 for a long lag to 4")] | None = None
