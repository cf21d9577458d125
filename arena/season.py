"""A table of players over several events."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Finish:
    """One player's result in one event."""

    name: str
    rank: int
    score: float


@dataclass(frozen=True, slots=True)
class Line:
    """`points` are by event, and `dropped` are the events beyond the player's best."""

    name: str
    rank: int
    score: float
    points: Mapping[str, float]
    dropped: frozenset[str]


def season_table(
    events: Mapping[str, Sequence[Finish]], place_points: Sequence[float], best_of: int
) -> list[Line]:
    """With no `place_points` it adds up scores, and with a `best_of` of 0 all events count."""
    points = defaultdict[str, dict[str, float]](dict)
    for event, finishes in events.items():
        worth = _worth_of_ranks(finishes, place_points)
        for finish in finishes:
            points[finish.name][event] = worth[finish.rank] if place_points else finish.score
    dropped = {
        name: frozenset(sorted(own, key=lambda e: -own[e])[best_of or len(own) :])
        for name, own in points.items()
    }
    totals = {
        name: round(sum(each for event, each in own.items() if event not in dropped[name]), 2)
        for name, own in points.items()
    }
    ranks: dict[float, int] = {}
    order = sorted(totals, key=lambda name: (-totals[name], name.lower()))
    return [
        Line(name, ranks.setdefault(totals[name], place), totals[name], points[name], dropped[name])
        for place, name in enumerate(order, 1)
    ]


def _worth_of_ranks(finishes: Sequence[Finish], place_points: Sequence[float]) -> dict[int, float]:
    """Players who share a rank share the points of the places that they fill."""
    worth, above = {}, 0
    for rank, count in sorted(Counter(finish.rank for finish in finishes).items()):
        worth[rank] = round(sum(place_points[above : above + count]) / count, 2)
        above += count
    return worth
