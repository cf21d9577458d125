"""A bracket keeps no state. It is read afresh from the draw and the results.

A corrected result therefore needs no undoing: whoever now won is due to meet the next opponent,
and every later match that is still between the same two players stands.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arena.formats.knockout.events import Drawn, Redrawn
from arena.formats.knockout.options import Draw, KnockoutOptions
from arena.tournament.fixtures.match import Match, Stage, read_match
from arena.tournament.fixtures.slots import Fixture, Slot
from arena.tournament.settings import TournamentSettings
from pairing.knockout.colors import claim_to_white


class Side(NamedTuple):
    """One of a tie's two lines: who is on it, if that is known, and the tie they come from."""

    name: str | None = None
    source: str | None = None


@dataclass(frozen=True, slots=True)
class Tie:
    """A match's place in the bracket. `match` is there once both players are known.

    `colors` holds the colours that each of them has had in it. A forfeit has none.
    """

    id: str
    round: int
    sides: tuple[Side, Side]
    match: Match | None = None
    winner: str | None = None
    loser: str | None = None
    colors: tuple[tuple[str, str], ...] = ()

    @property
    def games(self) -> list[Fixture]:
        return self.match.games if self.match else []


def tie_of(slot: Slot) -> str:
    return slot.id.partition(":")[0]


class Bracket:
    def __init__(
        self,
        drawn: Drawn,
        redraws: Mapping[int, Redrawn],
        settings: TournamentSettings,
        fixtures: Mapping[str, Fixture],
        unchanged: dict[str, Tie],
    ) -> None:
        """`unchanged` spares reading ties again. The caller takes out any whose games change."""
        self.plan = drawn.plan
        self.places = {place.name: place for place in drawn.places}
        #: Each player's colours so far, as "w" and "b".
        self.colors: dict[str, str] = defaultdict(str)
        #: The latest round that each player has reached. The winner is one past the final.
        self.reached = {place.name: place.round for place in drawn.places}
        self.eliminated: set[str] = set()
        self.rounds: list[list[Tie]] = []
        self.third_place: Tie | None = None
        #: A round that is ready to be drawn afresh, and the line of each of its players.
        self.to_draw: tuple[int, dict[str, int]] | None = None
        self._fixtures, self._unchanged = fixtures, unchanged
        options: KnockoutOptions = settings.options
        self._ladder = options.ladder or (Stage(settings.time_control),)
        self._read_rounds(redraws, afresh=options.draw is Draw.EVERY_ROUND)
        if options.third_place and len(self.rounds) > 1 and len(self.rounds[-2]) == 2:
            one, other = (Side(tie.loser, tie.id) for tie in self.rounds[-2])
            self.third_place = self._tie("third", self.plan.rounds, (one, other))

    @property
    def ties(self) -> Iterator[Tie]:
        for ties in self.rounds:
            yield from ties
        if self.third_place:
            yield self.third_place

    @property
    def is_decided(self) -> bool:
        return all(tie.winner for tie in self.ties)

    @property
    def winner(self) -> str | None:
        return self.rounds[-1][0].winner

    def ranking(self) -> list[str]:
        """By the round reached, with those still in ahead of those who lost it; then by seed."""
        third = self.third_place and self.third_place.winner
        return sorted(
            self.places,
            key=lambda name: (
                -self.reached[name],
                name in self.eliminated,
                name != third,
                self.places[name].seed,
            ),
        )

    def _read_rounds(self, redraws: Mapping[int, Redrawn], *, afresh: bool) -> None:
        lines: dict[int, dict[int, Side]] = defaultdict(dict)
        for place in self.places.values():
            lines[place.round][place.line] = Side(place.name)
        for round in range(1, self.plan.rounds + 1):
            on, order = lines[round], sorted(lines[round])
            sides: Sequence[Side] = [on[line] for line in order]
            if round in redraws:
                sides = [on[line] for line in redraws[round].lines]
            elif afresh and round > 1 and len(order) > 2:
                known = {side.name: line for line, side in on.items() if side.name}
                if len(known) == len(order):
                    self.to_draw = round, known
                sides = [Side()] * len(order)
            self.rounds.append([])
            for number, top in enumerate(range(0, len(order), 2), 1):
                tie = self._tie(f"{round}.{number}", round, (sides[top], sides[top + 1]))
                self.rounds[-1].append(tie)
                lines[round + 1][order[top] // 2] = Side(tie.winner, tie.id)
                if tie.winner and tie.loser:
                    self.reached[tie.winner] = round + 1
                    self.eliminated.add(tie.loser)

    def _tie(self, id: str, round: int, sides: tuple[Side, Side]) -> Tie:
        tie = self._unchanged.get(id)
        if tie is None or tie.sides != sides:
            tie = self._read_tie(id, round, sides)
            # Until its first game is scheduled, a match's colours depend on earlier rounds.
            if tie.games or tie.match is None:
                self._unchanged[id] = tie
        for name, colors in tie.colors:
            self.colors[name] += colors
        return tie

    def _read_tie(self, id: str, round: int, sides: tuple[Side, Side]) -> Tie:
        names = [side.name for side in sides if side.name]
        if len(names) < 2:
            return Tie(id, round, sides)
        higher, lower = sorted(names, key=lambda name: self.places[name].seed)
        claim, other_claim = claim_to_white(self.colors[higher]), claim_to_white(self.colors[lower])
        white = None if claim == other_claim else higher if claim > other_claim else lower
        match = read_match(id, (higher, lower), self._ladder, self._fixtures, first_white=white)
        played = [g.slot for g in match.games if not (g.verdict and g.verdict.is_forfeit)]
        colors = tuple((name, "".join(s.color_of(name)[0] for s in played)) for name in names)
        return Tie(id, round, sides, match, match.winner, match.loser, colors)
