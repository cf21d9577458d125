from typing import Annotated, Literal

from app.features.formats.fixtures.schemas import Fixture, Match, Person, Version
from app.features.tournaments.schemas import Head, Listing, ResultRow, Row, Ruling
from app.transport.wire import Instant, Wire, adds_to, doc
from arena.tournament.rounds.events import Bye, Stall
from clocks.color import Color
from pairing.fide import TieBreak

Phase = Literal["entries", "round", "break", "playoff", "finished"]
Lot = Annotated[int, doc("Their place, as drawn, among those who share their rank")]
TieBreakValues = Annotated[list[float], doc("After the last round that is over")]
ByesAsked = Annotated[list[int], doc("In a Swiss, the rounds with a half-point bye")]


@adds_to(Listing, Head)
class Progress(Wire):
    round: Annotated[int, doc("The latest round to be paired")]
    nb_rounds: int


class Stalled(Wire):
    code: Stall
    text: str


class RoundsWarning(Wire):
    code: Literal["tooManyRounds", "unpaid"]
    text: str


@adds_to(Head)
class RoundsHead(Wire, kw_only=True):
    version: Version
    phase: Annotated[Phase, doc("In a `break`, a round or the playoff is next")]
    next_round_at: Annotated[int, doc("Without it, a break waits for the organiser")] | None = None
    nb_open: Annotated[int, doc("Boards with no result")]
    stalled: Stalled | None = None
    warnings: list[RoundsWarning]
    round_interval: float | Literal["manual"]
    tie_breaks: tuple[TieBreak, ...]
    playoff: bool
    playoff_two: str
    playoff_three: str
    playoff_four: str
    currency: str
    entry_fee: float
    prizes: list[float]
    rating_prize: float
    share_prizes: bool
    band_prizes: list[str]
    one_prize_each: bool


@adds_to(Ruling)
class RepairRuling(Wire):
    """The types `unpair` and `swap`."""

    round: int
    players: tuple[str, ...] = ()


class RoundsSheet(Wire):
    """A letter a round: `1` `=` `0`, forfeits `+` `-`, byes `U` `H` `Z`, no result yet `*`."""

    scores: str


@adds_to(Row, ResultRow)
class RoundsRow(Wire, kw_only=True):
    pairing_rating: int | None = None
    rating_source: str
    unpaid: Annotated[bool, doc("Only the organiser sees it")] = False
    lot: Lot | None = None
    tie_breaks: TieBreakValues
    sheet: RoundsSheet | None = None
    byes: ByesAsked | None = None


class RoundBye(Person, kw_only=True):
    bye: Bye
    points: float


class Round(Wire, kw_only=True):
    round: int
    paired_at: Instant
    is_over: bool
    by_hand: bool
    boards: list[Fixture]
    byes: list[RoundBye]


class RoundList(Wire):
    version: Version
    rounds: list[Round]


class CrosstableCell(Wire, kw_only=True):
    """Either a `bye`, or a `slot` and an `opponent`. A game with no result has no `points`."""

    bye: Bye | None = None
    slot: str | None = None
    game_id: str | None = None
    color: Color | None = None
    opponent: str | None = None
    opponent_rank: int | None = None
    points: float | None = None
    forfeit: bool = False


class CrosstableLine(Person, kw_only=True):
    score: float
    rank: Annotated[int, doc("A player who was removed has none")] | None = None
    lot: Lot | None = None
    number: Annotated[int, doc("Their pairing number")]
    rating_source: str
    withdraw: bool = False
    annulled: Annotated[
        bool, doc("They left a round robin early, and no game of theirs counts")
    ] = False
    unpaid: bool = False
    byes: ByesAsked | None = None
    tie_breaks: TieBreakValues
    rounds: list[CrosstableCell]


class Crosstable(Wire, kw_only=True):
    version: Version
    nb_rounds: int
    tie_breaks: tuple[TieBreak, ...]
    tie_breaks_after_round: int
    players: list[CrosstableLine]


class PlayoffPlayer(Person, kw_only=True):
    order_by_lot: bool


class PlayoffPart(Match, kw_only=True):
    name: Annotated[str, doc("`roundRobin`, `semifinal` or `final`")]


class Playoff(Wire, kw_only=True):
    version: Version
    players: Annotated[list[PlayoffPlayer], doc("Empty if there is no tie for first")]
    parts: list[PlayoffPart]
    chosen_by_lot: Annotated[bool, doc("A lot left out a player who was level")] = False
    champion: str | None = None


class Award(Person, kw_only=True):
    score: float
    prize: Literal["place", "band", "ratingGain"]
    band: Annotated[str, doc("Such as `rating:0-1599`. The places are within it")] | None = None
    places: Annotated[tuple[int, int], doc("The first and last place shared")] | None = None
    rating_gain: int | None = None
    amount: float


class PrizeList(Wire, kw_only=True):
    version: Version
    is_final: bool
    currency: str
    total: float
    awards: list[Award]
