"""How much stronger a player is than the field, and how sure that is, as engine testers reckon."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log10, sqrt
from statistics import NormalDist, fmean, pvariance

from arena.tournament.fixtures.slots import Fixture

_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A score of nothing or of everything has no Elo, and an interval that reaches one no end."""

    score: float
    elo: float | None
    low: float | None
    high: float | None
    #: The likelihood of superiority.
    los: float


def estimate(scores: Sequence[float]) -> Estimate:
    """`scores` are independent trials, each from 0 to 1."""
    mean = fmean(scores)
    error = sqrt(pvariance(scores) / len(scores))
    los = NormalDist().cdf((mean - 0.5) / error) if error else (1 + (mean > 0.5) - (mean < 0.5)) / 2
    return Estimate(mean, _elo(mean), _elo(mean - _Z_95 * error), _elo(mean + _Z_95 * error), los)


def pentanomial(scores: Iterable[float]) -> list[int]:
    """How many pairs of games scored 0, ½, 1, 1½ and 2."""
    counts = Counter(round(4 * score) for score in scores)
    return [counts[quarters] for quarters in range(5)]


def trials(fixtures: Iterable[Fixture], games_each: int) -> dict[str, list[float]]:
    """Each player's scores, from fixtures in order of play.

    Two games from one start are not independent, so they make one trial. A trial with a forfeit or
    an open game in it is left out.
    """
    scores: dict[str, list[float]] = defaultdict(list)
    begun: dict[frozenset[str], list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        players = frozenset((fixture.slot.white, fixture.slot.black))
        begun[players].append(fixture)
        if len(begun[players]) == games_each:
            games = begun.pop(players)
            if all(game.verdict and not game.verdict.is_forfeit for game in games):
                for name in players:
                    scores[name].append(sum(game.points(name) for game in games) / games_each)
    return scores


def _elo(score: float) -> float | None:
    return 400 * log10(score / (1 - score)) if 0 < score < 1 else None
