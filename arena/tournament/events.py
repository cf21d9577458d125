"""What every tournament's log holds. These fields are stored: add with defaults, never rename.

A *fact* comes from anywhere, in any order, and the fold may ignore one that came too late.
A *decision* comes from the one node that directs the tournament, and always holds.
"""

from dataclasses import dataclass, field

from arena.game.events import GameCreated, GameResult, Player
from arena.rating import Stakes
from arena.tournament.card import Card, TeamPass
from arena.tournament.settings import TournamentSettings
from arena.tournament.verdict import Verdict
from clocks.color import Color


class Fact:
    __slots__ = ()


class Decision:
    __slots__ = ()


TournamentEvent = Fact | GameResult | Decision


@dataclass(frozen=True, slots=True)
class Created(Fact):
    id: str
    creator: str
    settings: TournamentSettings
    at_ms: int


@dataclass(frozen=True, slots=True)
class Edited(Fact):
    settings: TournamentSettings
    at_ms: int


@dataclass(frozen=True, slots=True)
class Amended(Fact):
    """An admin changes the name of a finished tournament, or who may see it."""

    settings: TournamentSettings
    by: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class Invited(Fact):
    """`owners` has each name, with the id of whoever else may answer for it: a bot's owner."""

    owners: dict[str, str | None]
    by: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class Joined(Fact):
    """A first entry, or the end of a pause."""

    player: Player
    at_ms: int
    card: Card | None = None
    team_pass: TeamPass | None = None


@dataclass(frozen=True, slots=True)
class Reseeded(Fact):
    """These entrants' ratings have changed since they entered, and nobody is paired yet."""

    entries: tuple[tuple[Player, Card], ...]


@dataclass(frozen=True, slots=True)
class FeeTicked(Fact):
    name: str
    paid: bool
    by: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class RatingOverridden(Fact):
    name: str
    rating: int | None
    was: int | None
    by: str
    reason: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class Withdrew(Fact):
    """Before the start this undoes the entry. After it, it is a pause. It ends an invitation.

    With `strikes` it undoes the entry for as long as nobody has been paired.
    """

    name: str
    at_ms: int
    may_resume_ms: int = 0
    by_organiser: bool = False
    strikes: bool = False


@dataclass(frozen=True, slots=True)
class Removed(Fact):
    """The organiser puts a player out for good. It reopens a finished tournament."""

    name: str
    by: str
    reason: str
    at_ms: int
    #: Whether the word of `by` may move ratings.
    trusted: bool = False


@dataclass(frozen=True, slots=True)
class Disqualified(Removed):
    """As well, each game that they played and did not lose goes to their opponent."""


@dataclass(frozen=True, slots=True)
class Reinstated(Fact):
    """Undoes a disqualification. It reopens a finished tournament."""

    name: str
    by: str
    reason: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class Ruled(Fact):
    """The arbiter gives a game, a slot or both a result. It reopens a finished tournament."""

    game: str
    slot: str
    white: str
    black: str
    verdict: Verdict
    was: Verdict | None
    by: str
    reason: str
    at_ms: int
    #: Whether the word of `by` may move ratings.
    trusted: bool = False


@dataclass(frozen=True, slots=True)
class TimeGranted(Fact):
    """Who added time to a clock, and why. The time itself is in the game's log."""

    game: str
    color: Color
    added_ms: int
    by: str
    reason: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class NewRating:
    """`stakes` are known of a game that the arbiter has ruled on."""

    game: str
    name: str
    rating: int
    provisional: bool
    diff: int
    stakes: Stakes | None = None


@dataclass(frozen=True, slots=True)
class Rerated(Fact):
    """With `followed_to`, these follow from the rulings in that much of the log."""

    ratings: tuple[NewRating, ...]
    followed_to: int = 0


@dataclass(frozen=True, slots=True)
class StartCalled(Fact):
    by: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class EndCalled(Fact):
    """Unless it `counts`, there is no winner, prize or trophy."""

    by: str
    at_ms: int
    counts: bool = True
    cancels: bool = False


@dataclass(frozen=True, slots=True)
class Counted(Fact):
    """The organiser changes whether a tournament that they ended counts. It reopens it."""

    counts: bool
    by: str
    reason: str
    at_ms: int


@dataclass(frozen=True, slots=True)
class Started(Decision):
    at_ms: int


@dataclass(frozen=True, slots=True)
class Pairing:
    """A game, and the place that its format gave it (a board of a round, a game of a match)."""

    game: GameCreated
    slot: str = ""


@dataclass(frozen=True, slots=True)
class Paired(Decision):
    pairings: tuple[Pairing, ...]


@dataclass(frozen=True, slots=True)
class Finished(Decision):
    """Void if the arbiter ruled after the log was `length` long: the winner may be another."""

    winner: str | None
    at_ms: int
    length: int | None = field(default=None, compare=False)
