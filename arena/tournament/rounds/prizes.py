"""Who gets how much. Amounts are in cents, and sharing keeps their sum."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Award:
    """`places` is the first and last place whose prizes were pooled; none for the rating prize."""

    name: str
    cents: int
    places: tuple[int, int] | None = None


def place_awards(levels: Sequence[Sequence[str]], prizes: Sequence[int]) -> list[Award]:
    """`levels` are the groups of players who finished level, best first."""
    awards: list[Award] = []
    above = 0
    for names in levels:
        below = above + len(names)
        shares = _share(sum(prizes[above:below]), names)
        awards += [Award(name, cents, (above + 1, below)) for name, cents in shares]
        above = below
    return awards


def gain_awards(gains: Mapping[str, int], prize: int) -> list[Award]:
    """Nobody wins it unless their rating rose."""
    best = max(gains.values(), default=0)
    names = [name for name, gain in gains.items() if gain == best and gain > 0]
    return [Award(name, cents) for name, cents in _share(prize, names)]


def _share(cents: int, names: Sequence[str]) -> list[tuple[str, int]]:
    """The odd cents go to the first named."""
    each, odd = divmod(cents, len(names) or 1)
    shares = [(name, each + (index < odd)) for index, name in enumerate(names)]
    return [(name, share) for name, share in shares if share]
