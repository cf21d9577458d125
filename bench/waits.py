"""Waits between games in simulated 3+0 arenas, ours against Lichess's policy.

Run `python -m bench.waits`. Both policies get the same players and the same first wave, which is
left out of the figures. A player is ready again as soon as their game ends, or with
`--return-within`, after a random pause.
"""

import argparse
import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from statistics import fmean, quantiles

import rustworkx

from pairing.matchmaker import RECENT_OPPONENTS, Seeker, match_players

ESTIMATED_GAME_SECONDS = 180
GAME_MS = (234_000, 81_000)  # mean and deviation
SHORTEST_GAME_MS = 10_000
RATING = (1600, 300)
ARENA_MS = 60 * 60_000

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Size:
    players: int
    seeds: int
    wait_target: float
    gap_target: float


SIZES = (Size(10, 60, 0.7, 1.1), Size(40, 12, 0.85, 1), Size(200, 4, 0.6, 1), Size(2000, 2, 0.6, 1))


@dataclass(frozen=True)
class Policy:
    name: str
    tick_ms: Callable[[int], int]
    pair: Callable[[list[Seeker], int, Random], Pairs]


def pair_as_flambeau(seekers: list[Seeker], active: int, rng: Random) -> Pairs:
    return match_players(seekers, active=active, rng=rng).pairs


def pair_as_lichess(seekers: list[Seeker], active: int, _: Random) -> Pairs:
    """Wait for a batch, then pair as many as possible at the least total gap in rating."""
    patience_ms = 1000 * min(max(ESTIMATED_GAME_SECONDS / 10 + 6, 15), 50)
    if not (
        sum(seeker.waited_ms >= patience_ms for seeker in seekers) >= 2
        or len(seekers) > 100
        or (active < 30 and 3 * len(seekers) >= 2 * active)
    ):
        return []
    pool = sorted(seekers, key=lambda seeker: -seeker.waited_ms)[: len(seekers) // 2 * 2]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [
            (i, j, 10_000 - abs(one.rating - other.rating))
            for (i, one), (j, other) in combinations(enumerate(pool), 2)
            if one.opponents[-1:] != (other.name,) and other.opponents[-1:] != (one.name,)
        ]
    )
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(pool[i].name, pool[j].name) for i, j in sorted(map(sorted, matched))]


def lichess_tick_ms(players: int) -> int:
    return 1000 if players >= 1000 else 2000 if players >= 50 else 15_000


FLAMBEAU = Policy("Flambeau", lambda _: 200, pair_as_flambeau)
LICHESS = Policy("Lichess", lichess_tick_ms, pair_as_lichess)


@dataclass
class Player:
    rating: int
    colors: str = ""
    opponents: tuple[str, ...] = ()


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)  # seconds
    gaps: list[int] = field(default_factory=list)
    repeats: list[bool] = field(default_factory=list)

    def figures(self) -> tuple[float, float, float, float]:
        p95 = quantiles(self.waits, n=20)[-1]
        return fmean(self.waits), p95, fmean(self.gaps), 100 * fmean(self.repeats)


class Arena:
    def __init__(self, size: int, seed: int, return_within_ms: int) -> None:
        self.rng = Random(seed)
        self.return_within_ms = return_within_ms
        self.players = {f"p{n}": Player(round(self.rng.gauss(*RATING))) for n in range(size)}
        self.ready_since = dict.fromkeys(self.players, 0)
        self.returns: list[tuple[int, str]] = []  # a heap of when each busy player is ready again

    def play(self, policy: Policy, tally: Tally) -> None:
        size = len(self.players)
        first_wave = match_players(self.seekers(0), active=size, rng=self.rng, first_wave=True)
        for white, black in first_wave.pairs:
            self.start(white, black, 0)
        for now in range(0, ARENA_MS, policy.tick_ms(size)):
            while self.returns and self.returns[0][0] <= now:
                since, name = heapq.heappop(self.returns)
                self.ready_since[name] = since
            if len(self.ready_since) < 2:
                continue
            for white, black in policy.pair(self.seekers(now), size, self.rng):
                tally.waits += [(now - self.ready_since[name]) / 1000 for name in (white, black)]
                tally.gaps.append(abs(self.players[white].rating - self.players[black].rating))
                tally.repeats.append(black in self.players[white].opponents)
                self.start(white, black, now)

    def seekers(self, now: int) -> list[Seeker]:
        ready = ((name, self.players[name], since) for name, since in self.ready_since.items())
        return [Seeker(name, p.rating, now - at, p.colors, p.opponents) for name, p, at in ready]

    def start(self, white: str, black: str, now: int) -> None:
        end = now + max(round(self.rng.gauss(*GAME_MS)), SHORTEST_GAME_MS)
        for name, color, opponent in ((white, "w", black), (black, "b", white)):
            player = self.players[name]
            player.colors += color
            player.opponents = (*player.opponents, opponent)[-RECENT_OPPONENTS:]
            del self.ready_since[name]
            heapq.heappush(self.returns, (end + self.rng.randint(0, self.return_within_ms), name))


def measure(policy: Policy, size: Size, return_within_ms: int) -> tuple[float, ...]:
    tally = Tally()
    for seed in range(size.seeds):
        Arena(size.players, seed, return_within_ms).play(policy, tally)
    return tally.figures()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--return-within", type=float, default=0, metavar="SECONDS")
    return_within_ms = round(1000 * max(parser.parse_args().return_within, 0))
    print(f"One-hour arenas. A repeat is a game against one of the last {RECENT_OPPONENTS} met.")
    print(f"{'players':>7}  {'':9}{'wait s':>8}{'p95 s':>8}{'gap':>8}{'repeat %':>10}")
    all_met = True
    for size in SIZES:
        theirs, ours = (measure(policy, size, return_within_ms) for policy in (LICHESS, FLAMBEAU))
        for name, (wait, p95, gap, repeats) in ((LICHESS.name, theirs), (FLAMBEAU.name, ours)):
            print(f"{size.players:7}  {name:9}{wait:8.1f}{p95:8.1f}{gap:8.1f}{repeats:10.1f}")
        wait, p95, gap, repeats = (a / b for a, b in zip(ours, theirs, strict=True))
        met = wait <= size.wait_target and gap <= size.gap_target
        all_met &= met
        print(
            f"{'':7}  {'ratio':9}{wait:8.2f}{p95:8.2f}{gap:8.2f}{repeats:10.2f}"
            f"   target: wait {size.wait_target}, gap {size.gap_target}:"
            f" {'met' if met else 'MISSED'}",
            flush=True,
        )
    return 0 if all_met else 1


if __name__ == "__main__":
    raise SystemExit(main())
