"""What the club knows of an entrant. These fields are stored: add with defaults, never rename."""

from dataclasses import dataclass

from arena.game.events import Player
from arena.pairing_rating import Source

SERVER_RATING = "server"


@dataclass(frozen=True, slots=True)
class Card:
    """`rating` is the pairing rating, which is kept up to date until the first pairing."""

    #: Only format 1 wrote a name here, and it is never shown. Names come from the roster.
    display_name: str | None = None
    is_member: bool = False
    paid: bool = False
    rating: int | None = None
    rating_source: str = Source.UNRATED.value
    #: The year, for prizes by age.
    born: int | None = None

    @classmethod
    def off_the_roster(cls, player: Player) -> "Card":
        if player.provisional:
            return cls()
        return cls(rating=player.rating, rating_source=SERVER_RATING)


@dataclass(frozen=True, slots=True)
class TeamPass:
    """An entry that rests on `holder`, the player or a bot's owner, being in `team`."""

    team: str
    holder: str
