"""FIDE's Baku acceleration, which has the strong meet each other from the first round."""

from math import ceil

from pairing.trf import Bonus


def upper_group(players: int) -> int:
    """The top half, rounded up to an even number."""
    return min(players, 2 * ceil(players / 4))


def baku_bonuses(upper: int, rounds: int) -> tuple[Bonus, ...]:
    """Half of the rounds are accelerated: half of those by a point, and the rest by a half."""
    last = ceil(rounds / 2)
    full = ceil(last / 2)
    bonuses = (Bonus(1, range(1, full + 1), upper), Bonus(0.5, range(full + 1, last + 1), upper))
    return tuple(bonus for bonus in bonuses if bonus.rounds)
