"""CPU time to pair 10,000 waiting players: `python -m bench.pairing`. The target is 0.5 s."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean, median

from pairing.matchmaker import RECENT_OPPONENTS, Seeker, match_players

PLAYERS = 10_000
RUNS = 5


@dataclass(frozen=True)
class Case:
    title: str
    seekers: list[Seeker]
    active: int = PLAYERS
    first_wave: bool = False


def newcomers(rng: Random) -> list[Seeker]:
    ratings = sorted(round(rng.gauss(1600, 300)) for _ in range(PLAYERS))
    return [Seeker(f"player{n}", rating, 0) for n, rating in enumerate(ratings)]


def veterans(rng: Random) -> list[Seeker]:
    """Players who have already met their nearest neighbours, with runs of colours to respect."""
    return [
        replace(
            seeker,
            waited_ms=rng.randrange(20_000),
            colors="".join(rng.choices("wb", k=30)),
            opponents=tuple(f"player{n ^ step}" for step in range(RECENT_OPPONENTS, 0, -1)),
        )
        for n, seeker in enumerate(newcomers(rng))
    ]


def in_teams(seekers: list[Seeker], team_of: Callable[[Seeker], object]) -> list[Seeker]:
    return [replace(seeker, team=str(team_of(seeker))) for seeker in seekers]


def cases(rng: Random) -> list[Case]:
    teams: dict[str, Callable[[Seeker], object]] = {
        "two teams": lambda _: rng.randrange(2),
        "two teams, 70 to 30": lambda _: rng.random() < 0.7,
        "a strong and a weak team": lambda seeker: seeker.rating > 1600,
        "200 teams": lambda _: rng.randrange(200),
    }
    found = []
    for stage in (
        Case("first wave", newcomers(rng), first_wave=True),
        Case("later, nobody playing", veterans(rng)),
        Case("later, as many playing", veterans(rng), active=2 * PLAYERS),
    ):
        found.append(stage)
        for title, team_of in teams.items():
            seekers = in_teams(stage.seekers, team_of)
            found.append(replace(stage, title=f"{stage.title}, {title}", seekers=seekers))
    found.append(Case("one team, nothing to pair", in_teams(veterans(rng), lambda _: "all")))
    return found


def main() -> None:
    rng = Random(1)
    print(f"{PLAYERS:,} waiting players, median of {RUNS} runs")
    print(f"{'':50}{'CPU ms':>8}{'games':>8}{'mean gap':>10}")
    for case in cases(rng):
        rng.shuffle(case.seekers)
        seconds = []
        for _ in range(RUNS):
            start = time.process_time()
            matching = match_players(
                case.seekers, active=case.active, rng=rng, first_wave=case.first_wave
            )
            seconds.append(time.process_time() - start)
        rating = {seeker.name: seeker.rating for seeker in case.seekers}
        gaps = [abs(rating[white] - rating[black]) for white, black in matching.pairs]
        print(
            f"{case.title:50}{median(seconds) * 1000:8.0f}{len(gaps):8}{fmean(gaps or [0]):10.1f}"
        )


if __name__ == "__main__":
    main()
