"""How near in rating is near enough, and what a pair costs. Tuned with `bench.waits`."""

from math import sqrt

from pairing.matchmaker.seeker import Candidate, Pair

# A field of ratings with a deviation of 300 is about as dense as an even spread over this span.
_RANK_SPAN = 1_000
_TOP_RANK_RATING = 2_100

_CLOSE_GAP_SCALE = 500
_CLOSE_GAP_MIN = 10
_CLOSE_GAP_MAX = 100
_POINTS_PER_SECOND = 2.0
_POINTS_PER_SQUARE_SECOND = 0.15
_REPEAT_COST = 2.0  # in close gaps, for the latest opponent; it fades with every game since


def rank_as_rating(rank: int, field_size: int) -> int:
    """A stand-in rating for pairing by standing (1 is the leader), spread like real ratings."""
    return _TOP_RANK_RATING - _RANK_SPAN * (rank - 1) // max(field_size, 1)


class Closeness:
    """The measure for one arena: the more players it has, the more exacting it can be."""

    def __init__(self, active: int) -> None:
        gap = _CLOSE_GAP_SCALE / sqrt(max(active, 1))
        self.close_gap = min(max(gap, _CLOSE_GAP_MIN), _CLOSE_GAP_MAX)

    def reach(self, waited_ms: int) -> float:
        """A player's half of the acceptable gap. It has no ceiling, so no rating is left out."""
        seconds = max(waited_ms, 0) / 1000
        widening = seconds * (_POINTS_PER_SECOND + seconds * _POINTS_PER_SQUARE_SECOND)
        return self.close_gap / 2 + widening

    def cost(self, one: Candidate, other: Candidate) -> float:
        """The rating gap, plus a little for having met lately."""
        gap = abs(one.rating - other.rating)
        if other.name not in one.opponents and one.name not in other.opponents:
            return gap
        repeats = _repeats((one, other)) + _repeats((other, one))
        return gap + _REPEAT_COST * self.close_gap * repeats / 2

    def is_acceptable(self, one: Candidate, other: Candidate) -> bool:
        reach = one.reach + other.reach
        return abs(one.rating - other.rating) <= reach and self.cost(one, other) <= reach


def _repeats(pair: Pair) -> float:
    player, opponent = pair
    newest_first = enumerate(reversed(player.opponents), start=1)
    return sum(1 / age for age, name in newest_first if name == opponent.name)
