from typing import Annotated, Literal

from app.features.entries.schemas import Entered
from app.features.formats.fixtures.schemas import Fixture, Person, Version
from app.features.tournaments.schemas import Head, ResultRow, Row
from app.transport.wire import Instant, Wire, adds_to, doc
from arena.formats.knockout.options import Draw
from pairing.knockout.sizing import Adjustment


@adds_to(Head)
class CupHead(Wire, kw_only=True):
    version: Version
    nb_games: int
    is_drawn: bool
    draw: Draw
    ladder: str
    third_place: bool
    prequalified: list[str]
    byes: tuple[str, ...]


@adds_to(Row, ResultRow)
class CupRow(Wire, kw_only=True):
    seed: int
    round: Annotated[int, doc("The latest that they have reached")] | None = None
    eliminated: bool | None = None
    plays_for_third: bool = False


class CupPlayer(Person, kw_only=True):
    seed: int
    enters_round: int
    prequalified: bool = False
    bye: bool = False


class Side(Wire, kw_only=True):
    """A line of a match: a `name` once it is known, and the `source` match or kind of `entry`."""

    name: str | None = None
    source: str | None = None
    entry: Literal["direct", "bye", "prequalified"] | None = None


class Tie(Wire, kw_only=True):
    id: Annotated[str, doc("`2.3` is match 3 of round 2")]
    sides: list[Side]
    players: list[Person] | None = None
    games: list[Fixture] | None = None
    winner: str | None = None


class CupRound(Wire, kw_only=True):
    round: int
    drawn_at: Annotated[int, doc("When its fresh draw was made")] | None = None
    matches: list[Tie]


class PlanAdjustment(Wire):
    code: Adjustment
    text: str


class Bracket(Wire, kw_only=True):
    """With fewer than two players it has no plan, from `size` to `adjustments`."""

    version: Version
    preview: Annotated[bool, doc("Until the draw; names that a lot will place are left out")]
    draw: Draw
    not_entered: Annotated[list[str], doc("Named in `prequalified` or `byes`, and not entered")]
    size: int | None = None
    byes: int | None = None
    prequalified_enter_round: int | None = None
    adjustments: list[PlanAdjustment] | None = None
    drawn_at: Instant | None = None
    players: list[CupPlayer]
    rounds: list[CupRound]
    third_place: Tie | None = None
    winner: str | None = None
    superseded: Annotated[list[Fixture], doc("Games set aside by a correction")] | None = None


class Qualified(Entered):
    players: list[str]
    by_lot: Annotated[list[str], doc("Those whom only the lot put ahead of someone left out")]
