"""A cup from its draw on: schedules the games that the bracket needs, and ranks the players."""

from collections.abc import Sequence
from random import Random

from arena.formats.knockout.bracket import Bracket, Tie, tie_of
from arena.formats.knockout.events import Redrawn
from arena.formats.knockout.field import Field
from arena.tournament.events import (
    Fact,
    Finished,
    RatingOverridden,
    Reinstated,
    Removed,
    Ruled,
    TournamentEvent,
)
from arena.tournament.fixtures.fixtures import Fixtures
from arena.tournament.fixtures.slots import Dropped, Fixture, RollCalled, Slot
from arena.tournament.format import Format
from arena.tournament.settings import TournamentSettings
from arena.tournament.steps import Lobby, Step, Work
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict
from clocks.time_control import TimeControl
from pairing.knockout.redraw import Survivor, redraw
from pairing.knockout.sizing import MOST_PLAYERS


class Cup(Format):
    most_players = MOST_PLAYERS

    def __init__(self, tournament: Tournament) -> None:
        super().__init__(tournament)
        self.fixtures = Fixtures(tournament, is_bracket=True)
        self.field = Field(tournament, self.fixtures)
        self.parts = (self.fixtures, self.field)
        self.redraws: dict[int, Redrawn] = {}
        self._bracket: Bracket | None = None
        self._ties: dict[str, Tie] = {}
        self._ranks: dict[str, int] | None = None

    # Questions.

    @property
    def is_seeding(self) -> bool:
        return self.field.drawn is None

    @property
    def is_recomputing(self) -> bool:
        return self.fixtures.is_recomputing

    @property
    def is_calling_roll(self) -> bool:
        return self.fixtures.is_calling_roll

    @property
    def bracket(self) -> Bracket | None:
        """None until the draw."""
        if self.field.drawn and self._bracket is None:
            self._bracket = Bracket(
                self.field.drawn,
                self.redraws,
                self.tournament.settings,
                self.fixtures.by_slot,
                self._ties,
            )
        return self._bracket

    @property
    def champion(self) -> str | None:
        """A winner who has been removed leaves the cup to the next in rank."""
        is_won = self.bracket and self.bracket.winner and self.tournament.counts
        return next(iter(self._standings()), None) if is_won else None

    def preview(self) -> Bracket | None:
        """The bracket that the present field would have, placed by seed. A lot keeps its shape."""
        if not self.field.has_enough_players:
            return None
        return Bracket(self.field.draw(None, 0), {}, self.tournament.settings, {}, {})

    def ranked(self, start: int, stop: int) -> list[str]:
        return list(self._standings())[start:stop]

    def rank(self, name: str) -> int:
        return self._standings()[name]

    def score(self, name: str) -> float:
        """The rounds that a player has got through, by winning or by skipping them."""
        return bracket.reached[name] - 1 if (bracket := self.bracket) else 0

    def has_taken_part(self, name: str) -> bool:
        return self.field.drawn is not None

    def is_about_to_pair(self, now_ms: int) -> bool:
        is_called = self.tournament.start_called and self.field.has_enough_players
        return is_called and not (self.fixtures.by_slot or self.tournament.finished)

    def time_controls(self, settings: TournamentSettings) -> Sequence[TimeControl]:
        return [stage.time_control for stage in settings.options.ladder] or [settings.time_control]

    def _standings(self) -> dict[str, int]:
        if self._ranks is None:
            ranking = bracket.ranking() if (bracket := self.bracket) else self.field.seeds()
            names = (name for name in ranking if name in self.tournament.entrants)
            self._ranks = {name: rank for rank, name in enumerate(names, 1)}
        return self._ranks

    # Decisions.

    def direct(self, lobby: Lobby) -> Sequence[Step] | Work:
        return self.fixtures.direct(lobby, self._advance)

    def _advance(self, lobby: Lobby) -> Sequence[Step]:
        if (bracket := self.bracket) is None:
            return self.field.close_entries(lobby)
        if bracket.is_decided or self.tournament.end_called_ms is not None:
            finished = Finished(self.champion, self.tournament.first_finished_ms or lobby.now_ms)
            return [
                *self.fixtures.schedule((), lobby),
                *([] if self.tournament.in_play else [finished]),
            ]
        if bracket.to_draw:
            return [_redraw(bracket, *bracket.to_draw, lobby)]
        return self.fixtures.schedule(self._due(bracket, lobby.rng), lobby)

    def _due(self, bracket: Bracket, rng: Random) -> list[Slot]:
        slots = []
        for tie in bracket.ties:
            if tie.match and (due := tie.match.due):
                if scheduled := self.fixtures.by_slot.get(due.id):
                    slots.append(scheduled.slot)
                else:
                    label = f"{tie.round}.{len(tie.games) + 1}"
                    settings = self.tournament.settings
                    slots.append(due.slot(rng, settings.setup, rated=settings.rated, round=label))
        return slots

    # Commands.

    def require_open_entries(self, *, by_organiser: bool) -> None:
        self.field.require_open_entries()

    def call_start(self, now_ms: int, by: str) -> list[Fact]:
        return self.field.call_start(now_ms, by)

    def rule(self, target: str, verdict: Verdict, now_ms: int, by: str, reason: str) -> Ruled:
        return self.fixtures.rule(target, verdict, now_ms, by, reason)

    # The fold.

    def screen(self, event: TournamentEvent) -> TournamentEvent | None:
        return self.field.screen(event)

    def apply(self, event: TournamentEvent) -> None:
        for changed in self.fixtures.take_changes():
            self._ties.pop(tie_of(changed.slot), None)
            self._bracket = None
        match event:
            case Redrawn():
                self.redraws[event.round] = event
                self._bracket = None
            case Dropped() | Removed() | Reinstated() | RatingOverridden():
                self._bracket, self._ties = None, {}
            case RollCalled() | Ruled() if fixture := self.fixtures.by_slot.get(event.slot):
                self._excuse_survivors(fixture)
        self._ranks = None

    def _excuse_survivors(self, fixture: Fixture) -> None:
        """One who missed a game and yet has not lost it is called to their next, like anyone."""
        for name in (fixture.slot.white, fixture.slot.black):
            entrant = self.tournament.entrants.get(name)
            if entrant and entrant.no_show and fixture.winner in (name, None):
                entrant.paused = entrant.no_show = False


def _redraw(bracket: Bracket, round: int, lines: dict[str, int], lobby: Lobby) -> Redrawn:
    survivors = [Survivor(n, bracket.colors[n], bracket.places[n].prequalified) for n in lines]
    pairs = redraw(survivors, lobby.rng)
    return Redrawn(round, tuple(lines[name] for pair in pairs for name in pair), lobby.now_ms)
