"""What the club knew of a player when they entered."""

from dataclasses import dataclass

from arena.game.events import Player
from arena.pairing_rating import Source

SERVER_RATING = "server"


@dataclass(frozen=True, slots=True)
class Card:
    """Stored. `rating` is the pairing rating, which seeds the player and never follows results."""

    display_name: str | None = None
    is_member: bool = False
    paid: bool = False
    rating: int | None = None
    rating_source: str = Source.UNRATED.value

    @classmethod
    def off_the_roster(cls, player: Player, display_name: str | None = None) -> "Card":
        if player.provisional:
            return cls(display_name)
        return cls(display_name, rating=player.rating, rating_source=SERVER_RATING)
