"""The playoff for first place between two, three or four players, read afresh from its results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from arena.formats.match import Due, Match, read_match
from arena.formats.slots import Fixture
from arena.tournament.settings import Ladders, Stage
from clocks.time_control import TimeControl

MOST_PLAYERS = 4


@dataclass(frozen=True, slots=True)
class Triangle:
    """A round robin of three, in which each has one game with each colour."""

    players: tuple[str, ...]
    games: tuple[Fixture, ...]
    due: Due | None

    def points(self, name: str) -> float:
        return sum(g.points(name) for g in self.games if name in (g.slot.white, g.slot.black))

    @property
    def leaders(self) -> list[str]:
        best = max(map(self.points, self.players))
        return [name for name in self.players if self.points(name) == best]


class Playoff:
    """`players` are in order of rating, highest first. `parts` are named, in order of play."""

    def __init__(
        self, key: str, players: Sequence[str], ladders: Ladders, fixtures: Mapping[str, Fixture]
    ) -> None:
        self._key, self._fixtures = key, fixtures
        self.players = tuple(players)
        self.parts: list[tuple[str, Match | Triangle]] = []
        if len(players) == 2:
            self.champion = self._match("final", players, ladders.two)
        elif len(players) == 3:
            self.champion = self._three(ladders.three)
        else:
            self.champion = self._four(ladders.four)

    @property
    def due(self) -> list[Due]:
        return [part.due for _, part in self.parts if part.due]

    def _three(self, ladder: Sequence[Stage]) -> str | None:
        """Each stage but the last is a round robin. Two who lead one play the stages after it."""
        for index, stage in enumerate(ladder[:-1]):
            triangle = self._triangle(stage.time_control)
            if triangle.due:
                return None
            leaders = triangle.leaders
            if len(leaders) == 1:
                return leaders[0]
            if len(leaders) == 2:
                return self._match("final", leaders, ladder[index + 1 :])
        challenger = self._match("semifinal", self.players[1:], ladder[-1:])
        return challenger and self._match("final", (self.players[0], challenger), ladder[-1:])

    def _four(self, ladder: Sequence[Stage]) -> str | None:
        winners = [self._match("semifinal", self.players[top::2], ladder) for top in (0, 1)]
        finalists = [name for name in self.players if name in winners]
        return self._match("final", finalists, ladder) if len(finalists) == 2 else None

    def _match(self, name: str, players: Sequence[str], ladder: Sequence[Stage]) -> str | None:
        match = read_match(self._next_key, (players[0], players[1]), ladder, self._fixtures)
        self.parts.append((name, match))
        return match.winner

    def _triangle(self, control: TimeControl) -> Triangle:
        games: list[Fixture] = []
        due = None
        pair, white = (self.players[1], self.players[2]), None
        for number in (1, 2, 3):
            slot_id = f"{self._next_key}:{number}"
            if game := self._fixtures.get(slot_id):
                games.append(game)
            if game is None or game.verdict is None:
                due = Due(slot_id, pair, control, white)
                break
            # Black stays on, with White, against the one who sat out.
            white = game.slot.black
            pair = (white, next(name for name in self.players if name not in pair))
        triangle = Triangle(self.players, tuple(games), due)
        self.parts.append(("roundRobin", triangle))
        return triangle

    @property
    def _next_key(self) -> str:
        return f"{self._key}.{len(self.parts) + 1}"
