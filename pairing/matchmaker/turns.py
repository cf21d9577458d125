"""A team that outnumbers all the others together cannot all play at once, so it queues."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from operator import attrgetter

from pairing.matchmaker.bands import WHOLE_POOL, Allowed
from pairing.matchmaker.seeker import Candidate

_TOGETHER_MS = 500


def outnumbering_team(active: int, active_by_team: Mapping[str, int]) -> str | None:
    return next((team for team, count in active_by_team.items() if 2 * count > active), None)


def whose_turn(pool: Sequence[Candidate], team: str | None, allowed: Allowed) -> list[Candidate]:
    """The pool (in rating order) with only as many of `team` as it has opponents for.

    The longest waiters come first, but one who can meet nobody does not hold up the queue.
    """
    if team is None:
        return list(pool)
    opponents = [player for player in pool if player.team != team]
    queue = [player for player in pool if player.team == team]
    if not opponents:
        return []
    if len(opponents) <= WHOLE_POOL:
        queue = [player for player in queue if any(allowed(player, o) for o in opponents)]
    if len(queue) > len(opponents):
        cutoff_ms = sorted(player.waited_ms for player in queue)[-len(opponents)]
        claims = {player: _claim(player, cutoff_ms) for player in queue}
        cutoff = sorted(claims.values())[-len(opponents)]
        level = [player for player in queue if claims[player] == cutoff]
        queue = [player for player in queue if claims[player] > cutoff]
        queue += [_take_nearest(level, o.rating) for o in opponents[len(queue) :]]
    chosen = {*opponents, *queue}
    return [player for player in pool if player in chosen]


def _claim(player: Candidate, cutoff_ms: int) -> tuple[int, ...]:
    """Of those who came back together at the cutoff, whoever has played less goes first."""
    is_level = abs(player.waited_ms - cutoff_ms) < _TOGETHER_MS
    waited_ms = cutoff_ms if is_level else player.waited_ms
    return waited_ms, -player.games_in_a_row, -len(player.colors), player.waited_ms


def _take_nearest(players: list[Candidate], rating: int) -> Candidate:
    above = bisect_left(players, rating, key=attrgetter("rating"))
    around = range(max(above - 1, 0), min(above + 1, len(players)))
    return players.pop(min(around, key=lambda index: abs(players[index].rating - rating)))
