"""The standings of a tournament in rounds: points, recorded tie-breaks, then the playoff."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from arena.game.events import GameResult
from arena.tournament.events import (
    FeeTicked,
    Finished,
    Joined,
    Paired,
    Removed,
    Rerated,
    Ruled,
    TimeGranted,
    TournamentEvent,
)
from arena.tournament.fixtures.fixtures import Fixtures
from arena.tournament.fixtures.playoff import MOST_PLAYERS, Playoff
from arena.tournament.fixtures.slots import Cleared, Fixture
from arena.tournament.format import Part
from arena.tournament.rounds.events import (
    Bye,
    Imported,
    PlayoffCalled,
    Ranked,
    RoundPaired,
    Swapped,
    Unpaired,
)
from arena.tournament.rounds.options import RoundsOptions
from arena.tournament.rounds.prizes import Award, Contender, awards
from arena.tournament.rounds.sheet import Round, cells, numbered
from arena.tournament.tournament import Tournament
from pairing.trf import Cell, Crosstable, Line

#: These leave the seeds alone, and move the standings only by way of a fixture.
_OF_PLAY = (GameResult, Paired, Ruled, Rerated, TimeGranted, FeeTicked)


class Table(Part):
    """What the log says so far. `Rounds` adds what should happen next."""

    def __init__(self, tournament: Tournament, fixtures: Fixtures) -> None:
        super().__init__(tournament)
        self.fixtures = fixtures
        #: These three are for the pairer to keep. `drawn` has any pairing numbers that are fixed.
        self.is_round_robin = False
        self.planned_rounds = 0
        self.drawn: tuple[str, ...] = ()
        self.rounds: list[Round] = []
        self.imported: Imported | None = None
        #: The ranks in its file, until anything changes here.
        self.file_ranks: Mapping[str, int] = {}
        self._are_file_ranks_sound = False
        #: The players whose games count for nobody.
        self.annulled: frozenset[str] = frozenset()
        self.ranking = Ranked({}, 0, 0)
        #: A correction may change who is tied, and another may change it back.
        self.playoffs: dict[frozenset[str], tuple[str, PlayoffCalled]] = {}
        #: The log's length at the last change to a round that is over.
        self.rescored_at = 0
        self._round_of: dict[str, Round] = {}
        self._scores: dict[str, float] = {}
        self._seeds: list[str] | None = None
        self._lots: dict[str, int] | None = None
        self._order: list[str] | None = None
        self._ranks: dict[str, int] | None = None

    @property
    def options(self) -> RoundsOptions:
        options: RoundsOptions = self.tournament.settings.options
        return options

    @property
    def rounds_over(self) -> int:
        return len(self.rounds) - (bool(self.rounds) and not self.rounds[-1].is_over)

    def seeds(self) -> list[str]:
        """In order of pairing number: as drawn, or by rating, the unrated last, then by name."""
        if self._seeds is None:
            ratings = {
                name: entrant.card.rating or 0 for name, entrant in self.fixtures.everyone.items()
            }
            self._seeds = sorted(ratings, key=lambda name: (-ratings[name], name.lower()))
        return list(dict.fromkeys([*self.drawn, *self._seeds]))

    def excuse(self, name: str) -> Bye | None:
        """Why a player would be left out, were a round paired now."""
        if self.fixtures.is_absent(name):
            return Bye.ABSENT
        return None if self.tournament.has_paid(name) else Bye.UNPAID

    def crosstable(self, names: Sequence[str], played: int, planned: int) -> Crosstable:
        numbers, rounds = numbered(names), self.rounds[:played]
        return Crosstable(
            tuple(
                Line(cells(rounds, name, numbers), rating=self.fixtures.everyone[name].card.rating)
                for name in names
            ),
            planned,
            self.tournament.settings.local_time(self.tournament.starts_ms).date(),
            top_seed_white=not self.rounds or self.rounds[0].paired.top_seed_white,
            is_round_robin=self.is_round_robin,
        )

    def counted_crosstable(self, names: Sequence[str], played: int) -> Crosstable:
        """For tie-breaks: an annulled game is as if it had not been paired."""
        table = self.crosstable(names, played, played)
        out = {number for name, number in numbered(names).items() if name in self.annulled}
        lines = (
            replace(x, cells=tuple(Cell("Z") if out & {n, c.opponent} else c for c in x.cells))
            for n, x in enumerate(table.lines, 1)
        )
        return replace(table, lines=tuple(lines)) if out else table

    # Standings.

    def points(self, round: Round, name: str) -> float:
        turn = round.of_player(name)
        is_void = isinstance(turn, Fixture) and self.annulled & {turn.slot.white, turn.slot.black}
        return 0.0 if is_void else round.points(name)

    def score(self, name: str) -> float:
        if name not in self._scores:
            self._scores[name] = sum(self.points(round, name) for round in self.rounds)
        return self._scores[name]

    def lot(self, name: str) -> int | None:
        if self._lots is None:
            ranks = self.ranks if self._is_lot_due else {}
            levels = (list(equals) for _, equals in groupby(ranks, ranks.get))
            self._lots = {n: i for ns in levels if len(ns) > 1 for i, n in enumerate(ns, 1)}
        return self._lots.get(name)

    @property
    def _is_lot_due(self) -> bool:
        is_over = (
            self.tournament.end_called_ms is not None or self.rounds_over >= self.planned_rounds
        )
        return is_over and bool(self.ranking.lot)

    def by_tie_breaks(self) -> list[str]:
        """The standings, as if there were no playoff."""
        if self._order is None:
            order = dict.fromkeys([*(self.ranking.lot if self._is_lot_due else ()), *self.seeds()])
            self._order = sorted(
                (n for n in order if n in self.tournament.entrants), key=self._level
            )
        return self._order

    def _level(self, name: str) -> tuple[float, int]:
        if self.file_ranks and self._are_file_ranks_sound:
            return -self.score(name), self.file_ranks[name]
        place = None if name in self.annulled else self.ranking.places.get(name)
        return -self.score(name), place[0] if place else len(self.fixtures.everyone) + 1

    def _standing(self, name: str) -> object:
        """What two players share if they share a rank. Until a round is over, seeds part them."""
        return self._level(name) if self.ranking.rounds else name

    @property
    def ranks(self) -> dict[str, int]:
        """Of every entrant, best first. Players whom nothing separates share a rank."""
        if self._ranks is None:
            playoff = self.playoff
            champion = playoff.champion if playoff else None
            names = sorted(self.by_tie_breaks(), key=lambda n: n != champion)
            self._ranks = {}
            for _, equals in groupby(names, lambda n: (n == champion, self._standing(n))):
                self._ranks |= dict.fromkeys(equals, len(self._ranks) + 1)
        return self._ranks

    # First place and prizes.

    @property
    def tied_for_first(self) -> list[str]:
        """Who must play off, once the last round is over. Of five or more, the best four."""
        if not self.options.playoff or self.rounds_over < max(1, self.planned_rounds):
            return []
        best = self.by_tie_breaks()[:MOST_PLAYERS]
        tied = [name for name in best if self.score(name) == self.score(best[0])]
        return tied if len(tied) > 1 else []

    @property
    def is_playoff_field_by_lot(self) -> bool:
        """Whether a lot left out of the playoff a player who is level with one in it."""
        tied, order = self.tied_for_first, self.by_tie_breaks()
        is_cut = 0 < len(tied) < len(order)
        return is_cut and self._level(order[len(tied)]) == self._level(tied[-1])

    @property
    def playoff(self) -> Playoff | None:
        if (found := self.playoffs.get(frozenset(self.tied_for_first))) is None:
            return None
        key, called = found
        return Playoff(key, called.players, self.options.ladders, self.fixtures.by_slot)

    def rating_gain(self, name: str) -> int:
        """What this tournament's games have done to the player's rating on the server."""
        turns = (round.of_player(name) for round in self.rounds)
        return sum(self.fixtures.rating_diff(t, name) for t in turns if isinstance(t, Fixture))

    def awards(self) -> list[Award]:
        """The playoff decides no money, and one who never sat down wins none."""
        prizes = self.tournament.settings.prizes
        names = self.present_among(self.by_tie_breaks()) if self.tournament.counts else []
        level = self.score if prizes.shared else self._level
        levels = [list(group) for _, group in groupby(names, level)]
        year = self.tournament.settings.local_time(self.tournament.starts_ms).year

        def contender(name: str) -> Contender:
            card = self.tournament.entrants[name].card
            gain = self.rating_gain(name) if card.rating is not None and prizes.gain_cents else 0
            return Contender(name, card.rating, card.born and year - card.born, gain)

        return awards([list(map(contender, names)) for names in levels], prizes)

    def present_among(self, names: Sequence[str]) -> list[str]:
        """Those who have been paired, and have not forfeited every game."""
        present = {
            name
            for round in self.rounds
            for board in round.boards
            for name in (board.slot.white, board.slot.black)
            if not (board.verdict and board.verdict.is_forfeit) or board.winner == name
        }
        return [name for name in names if name in present and name not in self.annulled]

    def finish(self, now_ms: int) -> Finished:
        """After a correction, it keeps its date."""
        leaders = self.present_among(list(self.ranks))
        return Finished(
            leaders[0] if leaders else None, self.tournament.first_finished_ms or now_ms
        )

    # The fold.

    def apply(self, event: TournamentEvent) -> None:
        match event:
            case RoundPaired():
                self.fixtures.open_slots(event.slots, event.at_ms)
                self.rounds.append(round := Round.of(event, self.fixtures.by_slot))
                self._round_of |= {slot.id: round for slot in event.slots}
                for name in self._scores:
                    self._scores[name] += self.points(round, name)
                if round.is_over:
                    self.rescored_at = self.tournament.length
            case Unpaired():
                self.fixtures.close_slots(self.rounds.pop().paired.slots)
                self._scores = {}
                self._rank_again()
            case Swapped():
                self._swap(event)
            case Cleared():
                self._rank_again()
            case Ranked():
                self.ranking = event
            case PlayoffCalled():
                key = f"playoff{len(self.playoffs) + 1}"
                self.playoffs[frozenset(event.players)] = (key, event)
        if isinstance(event, Joined | Removed | Unpaired):
            self.file_ranks = {}
        if not isinstance(event, _OF_PLAY):
            self._seeds = self._order = self._ranks = self._lots = None
        for fixture in self.fixtures.take_changes():
            self._rescore(fixture)

    def keep_ranks(self, ranks: Mapping[str, int]) -> None:
        """A file's ranks part those who are level, if they agree with the points."""
        scores = [self.score(name) for name in sorted(ranks, key=lambda name: ranks[name])]
        self.file_ranks, self._are_file_ranks_sound = ranks, scores == sorted(scores, reverse=True)
        self._order = self._ranks = self._lots = None

    def annul(self, names: frozenset[str]) -> None:
        if names != self.annulled:
            self.annulled, self._scores = names, {}
            self._order = self._ranks = self._lots = None
            self._rank_again()

    def _swap(self, event: Swapped) -> None:
        old = self.rounds[-1]
        paired = old.swapped(event.one, event.other)
        self.fixtures.open_slots(
            (s for s in paired.slots if s not in old.paired.slots), event.at_ms
        )
        self.rounds[-1] = round = Round.of(paired, self.fixtures.by_slot)
        self._round_of |= {slot.id: round for slot in paired.slots}
        self._scores = {}

    def _rank_again(self) -> None:
        self.rescored_at = self.tournament.length
        if not self.rounds_over:
            self.ranking = Ranked({}, 0, self.tournament.length, self.ranking.lot)

    def _rescore(self, fixture: Fixture) -> None:
        self.file_ranks = {}
        self._scores.pop(fixture.slot.white, None)
        self._scores.pop(fixture.slot.black, None)
        self._order = self._ranks = self._lots = None
        if (round := self._round_of.get(fixture.slot.id)) and round.is_over:
            self.rescored_at = self.tournament.length
