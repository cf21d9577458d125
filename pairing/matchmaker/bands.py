"""The best matching of a pool. The exact search is quadratic, so a big pool goes in bands."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations, pairwise
from operator import attrgetter

import rustworkx

from pairing.matchmaker.closeness import Closeness
from pairing.matchmaker.seeker import Candidate, Pair, are_teammates

Allowed = Callable[[Candidate, Candidate], bool]

WHOLE_POOL = 64
"""Up to this many players are matched exactly, all at once."""

# A band's width is even, so that a cut never parts two players who were lined up together.
_NARROW_BAND = 6
_PAIRS_TO_WEIGH = 25_000  # about 0.1 s, to spend on wider bands when everybody is paired at once
_LONGEST_WAIT_BONUS = 10**17
_TURN_BONUS = 10**11  # for each game fewer in a row
_LONGEST_REACH = 10**7  # keeps every other term far below those bonuses
_WIDE_GAP = 2_000  # a gap this wide counts double, so two fair games beat a fine one and a rout

_by_rating = attrgetter("rating")


def without(pool: Sequence[Candidate], pairs: Iterable[Pair]) -> list[Candidate]:
    paired = set(chain.from_iterable(pairs))
    return [player for player in pool if player not in paired]


def match_everyone(pool: Sequence[Candidate], allowed: Allowed, closeness: Closeness) -> list[Pair]:
    """As many games as can be made of a pool in rating order, with the smallest gaps."""
    search = _Search(pool, allowed, closeness, complete=True)
    width = min(max(_PAIRS_TO_WEIGH // max(len(pool), 1) * 2, _NARROW_BAND), WHOLE_POOL)
    return search.match(pool, width, (_line_up, _line_up))


def match_nearby(pool: Sequence[Candidate], allowed: Allowed, closeness: Closeness) -> list[Pair]:
    """The games with an acceptable gap in a pool in rating order; long waiters choose first."""

    def is_wanted(one: Candidate, other: Candidate) -> bool:
        return closeness.is_acceptable(one, other) and allowed(one, other)

    search = _Search(pool, is_wanted, closeness, complete=False)
    # The cuts between bands could hide the longest waiter's only opponent.
    first = search.match_longest_waiter(pool) if len(pool) > WHOLE_POOL else []
    return first + search.match(without(pool, first), _NARROW_BAND, (_nest, _shift_cuts, _line_up))


class _Search:
    def __init__(
        self, pool: Sequence[Candidate], allowed: Allowed, closeness: Closeness, *, complete: bool
    ) -> None:
        self._allowed = allowed
        self._closeness = closeness
        self._complete = complete
        self._longest_ms = max((player.waited_ms for player in pool), default=0)
        self._most_in_a_row = max((player.games_in_a_row for player in pool), default=0)

    def match(
        self,
        pool: Sequence[Candidate],
        width: int,
        orders: Iterable[Callable[[Sequence[Candidate]], list[Candidate]]],
    ) -> list[Pair]:
        """Cut the pool into bands in each order in turn, until the rest can be matched whole."""
        pairs: list[Pair] = []
        for order in orders:
            if len(pool) <= WHOLE_POOL:
                break
            line = order(pool)
            starts = list(range(0, len(line), width))
            # In a short last band, the same few at the top would keep finding nobody to meet.
            if self._complete and len(starts) > 1 and len(line) - starts[-1] < _NARROW_BAND:
                starts.pop()
            for start, stop in pairwise([*starts, len(line)]):
                pairs += self._match_exactly(line[start:stop])
            pool = without(pool, pairs)
        if len(pool) <= WHOLE_POOL:
            pairs += self._match_exactly(pool)
        return pairs

    def match_longest_waiter(self, pool: Sequence[Candidate]) -> list[Pair]:
        player = max(pool, key=attrgetter("waited_ms"))
        options = (other for other in pool if other is not player and self._allowed(player, other))
        best = min(options, key=lambda other: self._closeness.cost(player, other), default=None)
        return [] if best is None else [(player, best)]

    def _match_exactly(self, band: Sequence[Candidate]) -> list[Pair]:
        allowed, cost = self._allowed, self._closeness.cost
        costs = [
            (i, j, cost(one, other))
            for (i, one), (j, other) in combinations(enumerate(band), 2)
            if allowed(one, other)
        ]
        if not costs:
            return []
        # rustworkx maximises, in integers: a weight is what the game is worth, in hundredths.
        worth = [self._worth(player) for player in band]
        penalties = [(i, j, int(100 * gap * (1 + gap / _WIDE_GAP))) for i, j, gap in costs]
        floor = 1 + max(penalty for _, _, penalty in penalties)
        graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
        graph.extend_from_weighted_edge_list(
            [(i, j, floor + worth[i] + worth[j] - penalty) for i, j, penalty in penalties]
        )
        matched = rustworkx.max_weight_matching(graph, self._complete, int)
        return [(band[i], band[j]) for i, j in sorted(map(sorted, matched))]

    def _worth(self, player: Candidate) -> int:
        bonus = _LONGEST_WAIT_BONUS if player.waited_ms == self._longest_ms else 0
        # Or the rating that is hardest to match would be the one left out, every time it could.
        if self._complete:
            bonus += _TURN_BONUS * (self._most_in_a_row - player.games_in_a_row)
        return bonus + int(100 * min(player.reach, _LONGEST_REACH))


def _shift_cuts(pool: Sequence[Candidate]) -> list[Candidate]:
    return [*pool[_NARROW_BAND // 2 :], *pool[: _NARROW_BAND // 2]]


def _nest(pool: Sequence[Candidate]) -> list[Candidate]:
    """Put everybody next to the nearest free rival: some very close games, and some hopeless."""
    return _line_up(pool, take=deque.pop)


def _line_up(
    pool: Sequence[Candidate], take: Callable[[deque[Candidate]], Candidate] = deque.popleft
) -> list[Candidate]:
    """Order a pool as a row of likely games, so that no band is filled by one team.

    Without teams this is the order of rating. With two, the nth of one is next to the nth of the
    other. Whoever has no place in the row (an odd pool's last, a team's excess) is left out.
    """
    odd_one = min(pool, key=lambda p: (-p.games_in_a_row, p.waited_ms)) if len(pool) % 2 else None
    games: list[Pair] = []
    unplaced: deque[Candidate] = deque()  # always of one team
    for player in pool:
        if player is odd_one:
            continue
        if unplaced and not are_teammates(unplaced[0], player):
            games.append((take(unplaced), player))
        else:
            unplaced.append(player)
    # A team left over at the top takes its opponents from the highest games it has no part in.
    for index in reversed(range(len(games))):
        if len(unplaced) < 2:
            break
        lower, higher = games[index]
        if not are_teammates(unplaced[0], lower) and not are_teammates(unplaced[0], higher):
            games.append((higher, unplaced.pop()))
            games[index] = (lower, unplaced.pop())
    games.sort(key=lambda game: sum(map(_by_rating, game)))
    return list(chain.from_iterable(games))
