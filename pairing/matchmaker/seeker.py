"""A player who is ready for a game, and who may meet whom."""

from dataclasses import dataclass
from random import Random

from pairing.colors import gets_white, required_color

RECENT_OPPONENTS = 6
"""How many past opponents the matchmaker has a use for."""

REMATCH_AFTER_MS = 60_000

_FRESHNESS = tuple(1 / games_ago for games_ago in range(RECENT_OPPONENTS, 0, -1))


@dataclass(frozen=True, slots=True)
class Seeker:
    """A ready player. `colors` ("w" and "b") and `opponents` run from oldest to newest.

    `games_in_a_row` are those since they last sat out. Of an odd pool, the one with most waits.
    `earned_gap` is a rating gap that they sat out to reach, and need not soon wait for again.
    """

    name: str
    rating: int
    waited_ms: int
    colors: str = ""
    opponents: tuple[str, ...] = ()
    team: str | None = None
    games_in_a_row: int = 0
    earned_gap: int = 0
    #: Those whom they never meet. It must be said on both sides.
    barred: frozenset[str] = frozenset()


class Candidate:
    """A seeker with what the rules make of them, worked out once and not for every pair."""

    __slots__ = (
        "avoids",
        "barred",
        "colors",
        "freshness",
        "games_in_a_row",
        "name",
        "needs",
        "opponents",
        "rating",
        "reach",
        "team",
        "waited_ms",
    )

    def __init__(self, seeker: Seeker, *, reach: float, avoids_rematch: bool) -> None:
        self.name = seeker.name
        self.rating = seeker.rating
        self.waited_ms = seeker.waited_ms
        self.colors = seeker.colors
        self.opponents = seeker.opponents
        # Oldest first, so that the latest game counts for an opponent who was met twice.
        recent = seeker.opponents[-RECENT_OPPONENTS:]
        self.freshness = dict(zip(recent, _FRESHNESS[-len(recent) :], strict=False))
        self.team = seeker.team
        self.barred = seeker.barred
        self.games_in_a_row = seeker.games_in_a_row
        self.reach = reach
        self.needs = required_color(seeker.colors)
        self.avoids = seeker.opponents[-1] if avoids_rematch and seeker.opponents else None


Pair = tuple[Candidate, Candidate]


def are_teammates(one: Candidate, other: Candidate) -> bool:
    return one.team is not None and one.team == other.team


def is_barred_rematch(one: Candidate, other: Candidate) -> bool:
    """An immediate rematch for either player, unless it is the single one after a long wait."""
    if one.avoids != other.name and other.avoids != one.name:
        return False
    return (
        min(one.waited_ms, other.waited_ms) < REMATCH_AFTER_MS
        or one.opponents[-2:] == (other.name, other.name)
        or other.opponents[-2:] == (one.name, one.name)
    )


def may_meet(one: Candidate, other: Candidate) -> bool:
    """The rules that never bend."""
    return not (
        are_teammates(one, other) or is_barred_rematch(one, other) or other.name in one.barred
    )


def colors_clash(one: Candidate, other: Candidate) -> bool:
    """Whether this game would give one of the two a colour four times running."""
    if one.needs is None and other.needs is None:
        return False
    if seats := _swapped_seats(one, other):
        white, black = seats
        return white.needs == "b" or black.needs == "w"
    return one.needs == other.needs


def is_clean(one: Candidate, other: Candidate) -> bool:
    """The two may meet, and their colours agree."""
    return may_meet(one, other) and not colors_clash(one, other)


def seat(one: Candidate, other: Candidate, rng: Random) -> Pair:
    """The two as White and Black."""
    if seats := _swapped_seats(one, other):
        return seats
    return (one, other) if gets_white(one.colors, other.colors, rng) else (other, one)


def _swapped_seats(one: Candidate, other: Candidate) -> Pair | None:
    """White and Black if this is a rematch, which reverses the colours of the last game."""
    if other.name not in one.freshness and one.name not in other.freshness:
        return None
    mutual = one.opponents[-1:] == (other.name,) and other.opponents[-1:] == (one.name,)
    for player, opponent in ((one, other), (other, one)):
        if player.colors and (mutual or player.avoids == opponent.name):
            return (player, opponent) if player.colors[-1] == "b" else (opponent, player)
    return None
