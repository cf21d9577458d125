"""How near in rating is near enough, and what a pair costs. Tuned with `bench.waits`."""

from math import sqrt

from pairing.matchmaker.seeker import Candidate

# A field of ratings with a deviation of 300 is about as dense as an even spread over this span.
_RANK_SPAN = 1_000
_TOP_RANK_RATING = 2_100

_CLOSE_GAP_SCALE = 500
_CLOSE_GAP_MIN = 10
_CLOSE_GAP_MAX = 100
_POINTS_PER_SECOND = 0.5
_POINTS_PER_SQUARE_SECOND = 0.25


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
        """The rating gap, plus up to two close gaps for having met lately."""
        freshness = one.freshness.get(other.name, 0) + other.freshness.get(one.name, 0)
        return abs(one.rating - other.rating) + self.close_gap * freshness

    def is_acceptable(self, one: Candidate, other: Candidate) -> bool:
        return self.cost(one, other) <= one.reach + other.reach
