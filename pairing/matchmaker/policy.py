"""When to pair everybody, and when only those who are close."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import attrgetter
from random import Random

from pairing.matchmaker.bands import WHOLE_POOL, Allowed, match_everyone, match_nearby, without
from pairing.matchmaker.closeness import Closeness
from pairing.matchmaker.seeker import Candidate, Pair, Seeker, is_clean, may_meet, seat
from pairing.matchmaker.turns import outnumbering_team, whose_turn
from pairing.matchmaker.waiting import Wait, explain_waits

SMALL_ARENA = 12
SMALL_ARENA_PATIENCE_MS = 2_000
"""The promise is 3 s; the rest is for the caller's loop and for starting the game."""

_Matcher = Callable[[Sequence[Candidate], Allowed, Closeness], list[Pair]]


@dataclass(frozen=True, slots=True)
class Matching:
    """The games to start, as names of White and Black, and why each other seeker waits."""

    pairs: tuple[tuple[str, str], ...]
    waiting: Mapping[str, Wait]


def match_players(
    seekers: Sequence[Seeker],
    *,
    active: int,
    rng: Random,
    first_wave: bool = False,
    active_by_team: Mapping[str, int] | None = None,
) -> Matching:
    """Decide who starts now. Call it several times a second with everybody who is ready.

    `active` and `active_by_team` count those who are ready or playing. Names must be unique.
    The order of `seekers` makes no difference, and `rng` only draws lots for colours.

    Everybody is paired in the first wave, when no game is in play that could free a better
    opponent, and in a small arena as soon as one game is due. Otherwise two players start once
    their gap is acceptable. Among those who could start, the longest waiter comes first.
    """
    active = max(active, len(seekers))
    team_sizes = active_by_team or _count_teams(seekers)
    large_team = outnumbering_team(active, team_sizes)
    closeness = Closeness(active)
    pool = [
        Candidate(
            seeker,
            reach=closeness.reach(seeker.waited_ms) + _head_start(seeker, active),
            # A queueing team keeps meeting the same few; their side of the rule prevents rematches.
            avoids_rematch=active > 2 and (large_team is None or seeker.team != large_team),
        )
        for seeker in sorted(seekers, key=attrgetter("rating", "name"))
    ]

    small = active <= SMALL_ARENA
    everyone = first_wave or (_is_a_game_due(pool, closeness) if small else len(pool) == active)
    pairs: list[Pair] = []
    if everyone or not small:
        matcher = match_everyone if everyone else match_nearby
        pairs = _match_in_turn(matcher, pool, is_clean, closeness, large_team)
    # A fourth game with one colour is the last resort, once it is sure that nothing else is left.
    if everyone and (len(pool) <= WHOLE_POOL or not pairs):
        rest = without(pool, pairs)
        allowed = may_meet if first_wave else _is_overdue
        pairs += _match_in_turn(match_everyone, rest, allowed, closeness, large_team)

    seated = (seat(one, other, rng) for one, other in pairs)
    unpaired = without(pool, pairs)
    has_queue = large_team is not None and team_sizes[large_team] < active
    queued = set(unpaired) - set(whose_turn(unpaired, large_team, may_meet)) if has_queue else ()
    return Matching(
        pairs=tuple((white.name, black.name) for white, black in seated),
        waiting=explain_waits(unpaired, queued=queued, others_started=bool(pairs)),
    )


def _head_start(seeker: Seeker, active: int) -> int:
    """It lasts until everybody else could have had a turn at sitting out."""
    # With a quarter more, since the nearest opponents are not always the ones who are free.
    return seeker.earned_gap * 5 // 4 if seeker.games_in_a_row < active - 1 else 0


def _count_teams(seekers: Sequence[Seeker]) -> Mapping[str, int]:
    return Counter(seeker.team for seeker in seekers if seeker.team is not None)


def _is_overdue(one: Candidate, other: Candidate) -> bool:
    return min(one.waited_ms, other.waited_ms) >= SMALL_ARENA_PATIENCE_MS and may_meet(one, other)


def _is_a_game_due(pool: Sequence[Candidate], closeness: Closeness) -> bool:
    """The short pause lets both players of a finished game come back before we choose."""
    return any(
        _is_overdue(one, other)
        or (closeness.cost(one, other) <= 2 * min(one.reach, other.reach) and is_clean(one, other))
        for one, other in combinations(pool, 2)
    )


def _match_in_turn(
    matcher: _Matcher,
    pool: Sequence[Candidate],
    allowed: Allowed,
    closeness: Closeness,
    large_team: str | None,
) -> list[Pair]:
    """Match the pool; if a team queues, go on down its queue while opponents are left."""
    pairs: list[Pair] = []
    while found := matcher(whose_turn(pool, large_team, allowed), allowed, closeness):
        pairs += found
        if large_team is None or len(pool) > WHOLE_POOL:
            break
        pool = without(pool, found)
    return pairs
