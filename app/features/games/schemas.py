"""What every answer about a game or a tournament says of players and clocks."""

from typing import Annotated, Literal

from app.transport.wire import Wire, doc

Title = Literal["BOT"]


class Clock(Wire, kw_only=True):
    """In seconds. Only Armageddon has `blackInitial` and `incrementFromMove`."""

    initial: float
    increment: float
    black_initial: float | None = None
    increment_from_move: int | None = None


class Player(Wire, kw_only=True):
    id: Annotated[str, doc("The name in lower case")]
    name: str
    title: Title | None = None
    rating: int
    provisional: bool = False
    team: Annotated[str, doc("In a team battle")] | None = None


class Variant(Wire):
    key: str
    name: str
    short: str


STANDARD = Variant("standard", "Standard", "Std")
