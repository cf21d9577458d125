"""Quick pairing: who, among those who seek a game, plays whom."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from arena.game.events import Player
from clocks.color import BLACK, WHITE, Color
from clocks.time_control import TimeControl
from pairing.matchmaker import Seeker, match_players
from pairing.matchmaker.policy import SMALL_ARENA


@dataclass(frozen=True, slots=True)
class Terms:
    """Those who seek the same terms are one pool."""

    control: TimeControl
    rated: bool
    chess960: bool


@dataclass(frozen=True, slots=True)
class Seek:
    player: Player
    terms: Terms
    since_ms: int
    color: Color | None = None
    #: The lowest and the highest that the opponent may be rated.
    ratings: tuple[int, int] | None = None
    #: The ids of those whom they block, or who block them.
    kept_from: frozenset[str] = frozenset()

    @property
    def is_choosy(self) -> bool:
        return bool(self.color or self.ratings or self.kept_from)

    def takes(self, other: "Seek") -> bool:
        return (
            other.player.name.lower() not in self.kept_from
            and (self.color is None or self.color is not other.color)
            and (self.ratings is None or self.ratings[0] <= other.player.rating <= self.ratings[1])
        )


def pair_seeks(seeks: Iterable[Seek], now_ms: int, rng: Random) -> list[tuple[Seek, Seek]]:
    """White and Black of each game to start. Someone who is in several pools gets one game."""
    pools: dict[Terms, dict[str, Seek]] = defaultdict(dict)
    for seek in seeks:
        pools[seek.terms][seek.player.name] = seek
    pairs: list[tuple[Seek, Seek]] = []
    for pool in pools.values():
        paired = {seek.player.name for pair in pairs for seek in pair}
        free = [seek for name, seek in pool.items() if name not in paired]
        barred = _barred(free)
        seekers = [
            Seeker(name, seek.player.rating, now_ms - seek.since_ms, barred=frozenset(barred[name]))
            for seek in free
            if (name := seek.player.name)
        ]
        # More may always come, as in a large arena: the gap that is allowed widens with the wait.
        matching = match_players(seekers, active=len(seekers) + SMALL_ARENA + 1, rng=rng)
        for one, other in ((pool[white], pool[black]) for white, black in matching.pairs):
            swaps = one.color is BLACK or other.color is WHITE
            pairs.append((other, one) if swaps else (one, other))
    return pairs


def _barred(seeks: Sequence[Seek]) -> dict[str, set[str]]:
    barred: dict[str, set[str]] = defaultdict(set)
    for one in (seek for seek in seeks if seek.is_choosy):
        for other in seeks:
            if not one.takes(other):
                barred[one.player.name].add(other.player.name)
                barred[other.player.name].add(one.player.name)
    return barred
