"""How a game starts. These fields are stored: add to them with defaults, never rename."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

import chess

from clocks.color import BLACK, WHITE, Color


class Variant(StrEnum):
    """Lichess's words. `fromPosition` is standard chess from any start but the usual one."""

    STANDARD = "standard"
    CHESS960 = "chess960"
    FROM_POSITION = "fromPosition"

    @property
    def label(self) -> str:
        """As PGN writes it. Bots go by these exact words."""
        return _LABELS[self]


_LABELS = {
    Variant.STANDARD: "Standard",
    Variant.CHESS960: "Chess960",
    Variant.FROM_POSITION: "From Position",
}


@dataclass(frozen=True, slots=True)
class Start:
    """Whatever replays a game takes its board from here. A book may give `name` and `eco`."""

    variant: Variant
    fen: str
    name: str = ""
    eco: str = ""

    @classmethod
    def of(cls, board: chess.Board, name: str = "", eco: str = "") -> "Start":
        fen = board.fen()
        if board.chess960:
            return cls(Variant.CHESS960, fen, name, eco)
        return USUAL if fen == USUAL.fen else cls(Variant.FROM_POSITION, fen, name, eco)

    @property
    def initial_fen(self) -> str | None:
        """None for the usual start of standard chess."""
        return None if self.variant is Variant.STANDARD else self.fen

    @property
    def first(self) -> Color:
        """The side that moves first."""
        return BLACK if " b " in self.fen else WHITE

    def board(self) -> chess.Board:
        """A new one. In Chess960 it spells castling as the king taking its rook."""
        return chess.Board(self.fen, chess960=self.variant is Variant.CHESS960)


USUAL = Start(Variant.STANDARD, chess.STARTING_FEN)


@dataclass(frozen=True, slots=True)
class Setup:
    """How a tournament or a challenge chooses its starts. A given position is a `book` of one."""

    chess960: bool = False
    book: tuple[Start, ...] = ()

    @property
    def variant(self) -> Variant:
        return Variant.CHESS960 if self.chess960 else Variant.STANDARD

    @property
    def position(self) -> Start | None:
        """The start of every game, if one was given."""
        return self.book[0] if len(self.book) == 1 else None

    def draw(self, rng: Random, number: int | None = None) -> Start:
        """With a `number`, from 0, a book is gone through in order. Without one, it is by lot."""
        if self.book:
            return rng.choice(self.book) if number is None else self.book[number % len(self.book)]
        if self.chess960:
            return Start.of(chess.Board.from_chess960_pos(rng.randrange(960)))
        return USUAL


USUAL_SETUP = Setup()
