from typing import Annotated

from app.transport.wire import Wire, doc
from clocks.color import Color


class ReviewFigure(Wire):
    value: float
    expected: Annotated[float, doc("For this rating, in this event")]
    moves: Annotated[int, doc("How many it rests on")]
    excess: Annotated[float, doc("In standard deviations, towards an engine")]


class ReviewedPlayer(Wire):
    """A figure that rests on no move is left out."""

    name: str
    rating: int
    games: int
    unusualness: Annotated[float, doc("The figures together. Most players are between -1 and 1")]
    disqualified: bool = False
    accuracy: Annotated[ReviewFigure, doc("Per cent")] | None = None
    agreement: (
        Annotated[ReviewFigure, doc("Per cent of free choices that were the engine's")] | None
    ) = None
    time_spread: Annotated[ReviewFigure, doc("Deviation of move times, over their mean")] | None = (
        None
    )
    left_tab: Annotated[ReviewFigure, doc("Per cent of moves")] | None = None


class Review(Wire):
    is_started: bool
    is_done: bool
    has_failed: Annotated[bool, doc("The engine stopped. Starting again goes on from there")]
    nb_games: Annotated[int, doc("Those that have ended")]
    nb_reviewed: int
    players: Annotated[list[ReviewedPlayer], doc("The most unusual first")]


class ReviewedMove(Wire):
    """`accuracy` is left out once the game is decided, and `agrees` for a forced move."""

    ply: int
    label: Annotated[str, doc("Such as `14… Nf6`")]
    best: Annotated[str, doc("The engine's move, in SAN")]
    accuracy: int | None = None
    agrees: bool | None = None
    think_ms: int | None = None
    left_tab: bool = False


class ReviewedGame(Wire):
    id: str
    color: Color
    opponent: str
    moves: Annotated[list[ReviewedMove], doc("The player's own, after the opening")]


class ReviewedGames(Wire):
    games: list[ReviewedGame]
