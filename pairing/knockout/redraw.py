"""A round drawn afresh, by lot, from the players who are still in."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from pairing.knockout.colors import NO_CLAIM, claim_to_white


@dataclass(frozen=True, slots=True)
class Survivor:
    """`colors` is a history, and so is empty for one who has yet to play."""

    name: str
    colors: str = ""
    prequalified: bool = False

    @property
    def due(self) -> int:
        """1 if due White, -1 if due Black, or 0."""
        claim = claim_to_white(self.colors)
        return (claim > NO_CLAIM) - (claim < NO_CLAIM)


def redraw(survivors: Sequence[Survivor], lot: Random) -> list[tuple[str, str]]:
    """Pair an even number of players.

    No prequalified player has another as first opponent while some other draw exists. Within
    that, as few pairs as possible are due the same colour.
    """
    pool = lot.sample(survivors, len(survivors))
    # Those who would have a colour a third time running are served first.
    pool.sort(key=lambda player: not claim_to_white(player.colors)[0])
    newcomers = [player for player in pool if player.prequalified and not player.colors]
    by_due: dict[int, list[Survivor]] = {1: [], 0: [], -1: []}
    for player in pool:
        if player.colors or not player.prequalified:
            by_due[player.due].append(player)
    pairs = []
    while newcomers and (opponent := _take_unqualified(by_due)):
        pairs.append((newcomers.pop(), opponent))
    while len(newcomers) > 1:
        pairs.append((newcomers.pop(), newcomers.pop()))
    many, few = sorted((by_due[1], by_due[-1]), key=len, reverse=True)
    partners = [*lot.sample(few, len(few)), *by_due[0], *newcomers]
    pairs += zip(many, partners, strict=False)
    left = many[len(partners) :] + partners[len(many) :]
    pairs += [(left[index], left[-1 - index]) for index in range(len(left) // 2)]
    lot.shuffle(pairs)
    return [(one.name, other.name) for one, other in pairs]


def _take_unqualified(by_due: dict[int, list[Survivor]]) -> Survivor | None:
    """A newcomer can take either colour, so is best spent on the colour that too many are due."""
    most = 1 if len(by_due[1]) >= len(by_due[-1]) else -1
    for due in (most, -most, 0):
        for index, player in enumerate(by_due[due]):
            if not player.prequalified:
                return by_due[due].pop(index)
    return None
