"""The strengths of house bots, and the names that go with them."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    number: int
    piece: str
    #: A new account's rating. It orders the levels, and is not a measurement against people.
    rating: int
    #: Plies searched, if time allows, and then plies of captures only.
    depth: int
    capture_depth: int
    #: The spread of its misjudgement of each move, in centipawns.
    noise_cp: int
    #: How often it moves without looking.
    careless: float

    def name(self, serial: int) -> str:
        return f"{self.piece}Bot-{serial}"


LEVELS = (
    Level(1, "Pawn", 600, depth=1, capture_depth=0, noise_cp=120, careless=0.3),
    Level(2, "Knight", 900, depth=1, capture_depth=1, noise_cp=60, careless=0.12),
    Level(3, "Bishop", 1200, depth=1, capture_depth=4, noise_cp=30, careless=0.03),
    Level(4, "Rook", 1400, depth=2, capture_depth=4, noise_cp=12, careless=0),
    Level(5, "Queen", 1600, depth=4, capture_depth=6, noise_cp=4, careless=0),
)

_BY_PIECE = {level.piece: level for level in LEVELS}
_NAME = re.compile(r"([A-Za-z]+)Bot-\d+")


def level_of(name: str) -> Level | None:
    """The level that a name suggests. Only its account can say whether it is the house's."""
    found = _NAME.fullmatch(name)
    return _BY_PIECE.get(found[1]) if found else None
