"""Who gets how much. Amounts are in cents, and sharing keeps their sum."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from arena.tournament.settings import Band, Measure, Prizes


@dataclass(frozen=True, slots=True)
class Award:
    """`places` is the first and last place whose prizes were pooled; none for the rating prize."""

    name: str
    cents: int
    places: tuple[int, int] | None = None
    #: If the places are those within a band.
    band: Band | None = None


@dataclass(frozen=True, slots=True)
class Contender:
    name: str
    rating: int | None
    age: int | None
    gain: int

    def is_in(self, band: Band | None) -> bool:
        if band is None:
            return True
        value = self.age if band.measure is Measure.AGE else self.rating or 0
        return value is not None and band.lowest <= value <= band.highest


Levels = Sequence[Sequence[Contender]]
#: The amounts from first place down: of the whole field, and of each band.
_Ladders = Mapping[Band | None, Sequence[int]]


def awards(levels: Levels, prizes: Prizes) -> list[Award]:
    """`levels` are the groups of players who finished level, best first."""
    ladders: dict[Band | None, list[int]] = {None: list(prizes.place_cents)}
    for prize in sorted(prizes.by_band, key=lambda prize: -prize.cents):
        ladders.setdefault(prize.band, []).append(prize.cents)
    won = _one_each(levels, ladders) if prizes.one_each else _every_prize(levels, ladders)
    served = {award.name for award in won} if prizes.one_each else set()
    gains = {each.name: each.gain for level in levels for each in level if each.name not in served}
    return won + gain_awards(gains, prizes.gain_cents)


def _every_prize(levels: Levels, ladders: _Ladders) -> list[Award]:
    return [
        replace(award, band=band)
        for band, amounts in ladders.items()
        for award in place_awards([_names_in(band, level) for level in levels], amounts)
    ]


def _one_each(levels: Levels, ladders: _Ladders) -> list[Award]:
    """From the top down, players take the best share that is left. The rest passes them by."""
    won, taken = [], dict.fromkeys(ladders, 0)
    for level in levels:
        waiting = list(level)
        while waiting:
            takers = {band: names for band in ladders if (names := _names_in(band, waiting))}
            pools = {b: sum(ladders[b][taken[b] :][: len(names)]) for b, names in takers.items()}
            band = max(takers, key=lambda band: pools[band] / len(takers[band]))
            names, above = takers[band], taken[band]
            taken[band] += len(names)
            places = (above + 1, taken[band])
            won += [Award(name, cents, places, band) for name, cents in _share(pools[band], names)]
            waiting = [each for each in waiting if each.name not in names]
    return sorted(won, key=lambda award: list(ladders).index(award.band))


def _names_in(band: Band | None, level: Sequence[Contender]) -> list[str]:
    return [each.name for each in level if each.is_in(band)]


def place_awards(levels: Sequence[Sequence[str]], prizes: Sequence[int]) -> list[Award]:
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
