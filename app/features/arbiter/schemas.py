from typing import Annotated

from app.features.tournaments.schemas import Ruling
from app.transport.wire import Wire, adds_to, doc
from arena.tournament.verdict import Verdict
from clocks.color import Color


class Rulings(Wire):
    rulings: Annotated[list[Ruling], doc("Oldest first")]


@adds_to(Ruling)
class ResultRuling(Wire, kw_only=True):
    """The types `result` and `correction`."""

    game_id: str | None = None
    slot: str | None = None
    white: str
    black: str
    result: Verdict
    was: Verdict | None = None


@adds_to(Ruling)
class TimeRuling(Wire):
    """The type `time`."""

    game_id: str
    color: Color
    seconds: float


@adds_to(Ruling)
class PlayerRuling(Wire):
    """The types `removal`, `disqualification`, `reinstatement` and `rating`.

    A rating that is left out is that of an unrated player.
    """

    name: str
    rating: int | None = None
    was: int | None = None


@adds_to(Ruling)
class CountsRuling(Wire):
    """The type `counts`."""

    counts: bool


@adds_to(Ruling)
class ClearRuling(Wire):
    """The type `clear`."""

    slot: str
    white: str
    black: str
    was: Verdict


class BoardMoves(Wire):
    moves: Annotated[list[str], doc("In SAN")]
    fens: Annotated[list[str], doc("The start, and the position after each move")]
