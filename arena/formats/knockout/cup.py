"""A cup from its draw on: schedules the games that the bracket needs, and ranks the players."""

from collections.abc import Sequence
from random import Random

from arena.formats.knockout.bracket import Bracket, Tie, tie_of
from arena.formats.knockout.events import Redrawn
from arena.formats.knockout.field import Field
from arena.formats.slots import Dropped, Fixture, RollCalled, Slot
from arena.tournament.events import (
    Created,
    Finished,
    RatingOverridden,
    Removed,
    Ruled,
    TournamentEvent,
)
from arena.tournament.steps import Lobby, Step
from pairing.knockout.redraw import Survivor, redraw


class Knockout(Field):
    def __init__(self, created: Created) -> None:
        super().__init__(created)
        self.redraws: dict[int, Redrawn] = {}
        self._bracket: Bracket | None = None
        self._ties: dict[str, Tie] = {}
        self._ranks: dict[str, int] | None = None

    # Questions.

    @property
    def bracket(self) -> Bracket | None:
        """None until the draw."""
        if self.drawn and self._bracket is None:
            self._bracket = Bracket(
                self.drawn, self.redraws, self.settings, self.fixtures, self._ties
            )
        return self._bracket

    @property
    def champion(self) -> str | None:
        """A winner who has been removed leaves the cup to the next in rank."""
        is_won = self.bracket and self.bracket.winner and self.counts
        return next(iter(self._standings()), None) if is_won else None

    def preview(self) -> Bracket | None:
        """The bracket that the present field would have, placed by seed. A lot keeps its shape."""
        if not self.has_enough_players:
            return None
        return Bracket(self.draw(None, 0), {}, self.settings, {}, {})

    def ranked(self, start: int, stop: int) -> list[str]:
        return list(self._standings())[start:stop]

    def rank(self, name: str) -> int:
        return self._standings()[name]

    def score(self, name: str) -> float:
        """The rounds that a player has got through, by winning or by skipping them."""
        return bracket.reached[name] - 1 if (bracket := self.bracket) else 0

    def _standings(self) -> dict[str, int]:
        if self._ranks is None:
            ranking = bracket.ranking() if (bracket := self.bracket) else self.seeds()
            names = (name for name in ranking if name in self.entrants)
            self._ranks = {name: rank for rank, name in enumerate(names, 1)}
        return self._ranks

    # Decisions.

    def advance(self, lobby: Lobby) -> Sequence[Step]:
        if (bracket := self.bracket) is None:
            return self.close_entries(lobby)
        if bracket.is_decided or self.end_called_ms is not None:
            finished = Finished(self.champion, self.first_finished_ms or lobby.now_ms)
            return [*self.schedule((), lobby), *([] if self.in_play else [finished])]
        if bracket.to_draw:
            return [_redraw(bracket, *bracket.to_draw, lobby)]
        return self.schedule(self._due(bracket, lobby.rng), lobby)

    def _due(self, bracket: Bracket, rng: Random) -> list[Slot]:
        slots = []
        for tie in bracket.ties:
            if tie.match and (due := tie.match.due):
                if scheduled := self.fixtures.get(due.id):
                    slots.append(scheduled.slot)
                else:
                    label = f"{tie.round}.{len(tie.games) + 1}"
                    slots.append(due.slot(rng, rated=self.settings.rated, round=label))
        return slots

    # Commands.

    def require_no_open_game(self) -> None:
        """A cup has an open game until it is won, so that cannot keep it from being abandoned."""

    # The fold.

    def apply(self, event: TournamentEvent) -> None:
        super().apply(event)
        match event:
            case Redrawn():
                self.redraws[event.round] = event
                self._bracket = None
            case Dropped() | Removed() | RatingOverridden():
                self._bracket, self._ties = None, {}
            case RollCalled() | Ruled() if fixture := self.fixtures.get(event.slot):
                self._excuse_survivors(fixture)
        self._ranks = None

    def on_fixture(self, fixture: Fixture) -> None:
        self._ties.pop(tie_of(fixture.slot), None)
        self._bracket = None

    def _excuse_survivors(self, fixture: Fixture) -> None:
        """One who missed a game and yet has not lost it is called to their next, like anyone."""
        for name in (fixture.slot.white, fixture.slot.black):
            entrant = self.entrants.get(name)
            if entrant and entrant.no_show and fixture.winner in (name, None):
                entrant.paused = entrant.no_show = False


def _redraw(bracket: Bracket, round: int, lines: dict[str, int], lobby: Lobby) -> Redrawn:
    survivors = [Survivor(n, bracket.colors[n], bracket.places[n].prequalified) for n in lines]
    pairs = redraw(survivors, lobby.rng)
    return Redrawn(round, tuple(lines[name] for pair in pairs for name in pair), lobby.now_ms)
