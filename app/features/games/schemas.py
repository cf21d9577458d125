"""What every answer about a game or a tournament says of players and clocks."""

from typing import Annotated, Literal

from app.transport.wire import Wire, doc
from arena.game.start import Variant as VariantKey

Title = Literal["BOT"]


InitialFen = Annotated[str, doc("Absent for the usual start of standard chess")]


class SideClock(Wire):
    initial: float
    increment: float


class Clock(Wire, kw_only=True):
    """In seconds. Only Armageddon has `blackInitial` and `incrementFromMove`."""

    initial: float
    increment: float
    black_initial: float | None = None
    increment_from_move: int | None = None
    black: Annotated[SideClock, doc("Black's, at time odds. The rest is then White's")] | None = (
        None
    )


class Player(Wire, kw_only=True):
    id: Annotated[str, doc("The name in lower case")]
    name: str
    title: Title | None = None
    rating: int
    provisional: bool = False
    team: Annotated[str, doc("In a team battle")] | None = None


class Variant(Wire):
    key: VariantKey
    name: str
    short: str


class Opening(Wire):
    eco: str
    name: str
    ply: Annotated[int, doc("When the game reached it")]


class Position(Wire, kw_only=True):
    """A start that was given, with the name of its opening if it has one."""

    fen: str
    name: str = ""
    eco: str = ""
