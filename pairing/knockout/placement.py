"""Where each player enters a bracket.

A round has *lines*, numbered from 0 at the top. Lines 2k and 2k + 1 meet, and the winner takes
line k of the next round.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from pairing.knockout.sizing import Plan, plan_bracket


@dataclass(frozen=True, slots=True)
class Place:
    """Stored. The line on which a player first appears. Seeds and rounds count from 1."""

    name: str
    seed: int
    round: int
    line: int
    prequalified: bool = False


def place_players(
    seeds: Sequence[str],
    prequalified: Mapping[str, int],
    named_byes: Sequence[str] = (),
    lot: Random | None = None,
) -> tuple[Plan, tuple[Place, ...]]:
    """Place `seeds`, which are strongest first, by `lot` or else by seed.

    `prequalified` gives the rounds that some of them skip. `named_byes` have first call on byes.
    """
    seed_of = {name: seed for seed, name in enumerate(seeds, 1)}
    exempt = sorted(prequalified, key=seed_of.__getitem__)
    plan = plan_bracket(len(seeds), [prequalified[name] for name in exempt])
    skips = dict(zip(dict.fromkeys([*exempt, *named_byes, *seeds]), plan.skips, strict=True))
    order = lot.sample(seeds, len(seeds)) if lot else list(seeds)
    order.sort(key=lambda name: (-skips[name], name not in prequalified))
    lines = _spread([skips[name] for name in order], plan.rounds)
    places = (
        Place(name, seed_of[name], skips[name] + 1, line, name in prequalified)
        for name, line in zip(order, lines, strict=True)
    )
    return plan, tuple(sorted(places, key=lambda place: place.seed))


def _spread(skips: Sequence[int], rounds: int) -> list[int]:
    """A line for each player, in order of precedence, as far as can be from those before them.

    Working back from the final, everyone who plays in a round is given the next player as an
    opponent, the last placed first. With no exemptions that is 1 v 8, 4 v 5, 2 v 7 and 3 v 6.
    """
    lines = [0]
    for round in range(rounds, 0, -1):
        for player in reversed(range(len(lines))):
            if skips[player] < round:
                lines[player] *= 2
                lines.append(lines[player] + 1)
    return lines
