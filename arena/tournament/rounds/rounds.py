"""The course of a tournament in rounds: pair, play, rank, and at last the playoff."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from arena.errors import Refused
from arena.tournament.events import (
    Edited,
    EndCalled,
    Fact,
    FeeTicked,
    Finished,
    Joined,
    Reinstated,
    Removed,
    Ruled,
    TournamentEvent,
    Withdrew,
)
from arena.tournament.fixtures.fixtures import Fixtures
from arena.tournament.fixtures.slots import Cleared
from arena.tournament.format import Format
from arena.tournament.rounds.events import (
    Imported,
    PlayoffCalled,
    Ranked,
    RoundCalled,
    RoundPaired,
    Stall,
    Stalled,
    Swapped,
    Unpaired,
)
from arena.tournament.rounds.pairer import ENGINE_LIMIT_MS, Pairer
from arena.tournament.rounds.table import Table
from arena.tournament.settings import TournamentSettings
from arena.tournament.steps import Failure, Lobby, Step, Work
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict
from pairing.fide import Place, break_ties

_RETRY_MS = 60_000


class Rounds(Format):
    def __init__(
        self, tournament: Tournament, pairer: Callable[[Tournament, Table], Pairer]
    ) -> None:
        super().__init__(tournament)
        self.fixtures = Fixtures(tournament)
        self.table = Table(tournament, self.fixtures)
        self.pairer = pairer(tournament, self.table)
        self.parts = (self.fixtures, self.table, self.pairer)
        self.most_players = self.pairer.most_players
        self.stalled: Stalled | None = None
        self._called: RoundCalled | None = None
        #: When a stall last ended. The wait for the round starts again from there.
        self._resumed_ms: int | None = None
        #: The log's length after the last fact that could end a stall.
        self._stirred_at = 0
        self._released = False
        self._was_unpaired = False

    # Questions.

    def ranked(self, start: int, stop: int) -> list[str]:
        return list(self.table.ranks)[start:stop]

    def rank(self, name: str) -> int:
        return self.table.ranks[name]

    def score(self, name: str) -> float:
        return self.table.score(name)

    def lot(self, name: str) -> int | None:
        return self.table.lot(name)

    def has_taken_part(self, name: str) -> bool:
        return bool(self.table.present_among([name]))

    def is_about_to_pair(self, now_ms: int) -> bool:
        return not self.table.rounds and self.is_round_due(now_ms)

    def is_round_due(self, now_ms: int) -> bool:
        due_ms = self.next_round_ms if self.is_between_rounds and not self.stalled else None
        return due_ms is not None and due_ms <= now_ms

    @property
    def is_seeding(self) -> bool:
        return not self.table.rounds

    @property
    def is_calling_roll(self) -> bool:
        return self.fixtures.is_calling_roll

    @property
    def is_recomputing(self) -> bool:
        is_unranked = self.table.rescored_at > self.table.ranking.length
        is_closing = self.fixtures.is_recomputing and not self.is_between_rounds
        return not self.stalled and (is_unranked or is_closing)

    @property
    def is_between_rounds(self) -> bool:
        """A round, or the start of the playoff, is what comes next."""
        if (
            self.tournament.started_ms is None
            or self.tournament.finished
            or self.table.rounds_over < len(self.table.rounds)
        ):
            return False
        if len(self.table.rounds) < self.table.planned_rounds:
            return True
        if playoff := self.table.playoff:
            return self._is_held and bool(playoff.due)
        return bool(self.table.tied_for_first)

    @property
    def counts_if_ended(self) -> bool:
        is_dead_end = self.stalled is not None and self.stalled.stall is Stall.DEAD_END
        return is_dead_end or self.table.rounds_over >= self.table.planned_rounds

    @property
    def _is_held(self) -> bool:
        """After a late correction the players have gone home, and no clock may start unbidden."""
        return self.tournament.was_reopened and not self._released

    @property
    def next_round_ms(self) -> int | None:
        """When that is due. None while it waits for the organiser."""
        if self._called:
            return self._called.starts_ms
        if self._was_unpaired:
            return None
        interval_ms = self.table.options.interval_ms
        if not self.table.rounds and self._resumed_ms is None:
            if self.tournament.start_called:
                return self.tournament.started_ms
            if not (self.tournament.settings.over_the_board and interval_ms is None):
                return self.fixtures.last_call_ms
        if len(self.table.rounds) >= self.table.planned_rounds:
            interval_ms = interval_ms or 0
        if interval_ms is None or self._is_held:
            return None
        resumed_ms = self._resumed_ms or 0
        if not self.table.rounds:
            return max(resumed_ms + interval_ms, self.fixtures.last_call_ms)
        return max(self.table.rounds[-1].ended_ms, resumed_ms) + interval_ms

    # Decisions.

    def direct(self, lobby: Lobby) -> Sequence[Step] | Work:
        return self.fixtures.direct(lobby, self._advance)

    def _advance(self, lobby: Lobby) -> Sequence[Step] | Work:
        # Neither a failed engine nor a round paired as the end was called may hold the end up.
        is_cut_short = self.stalled or self.table.rounds_over < len(self.table.rounds)
        if self.tournament.end_called_ms is not None and is_cut_short:
            return [self.table.finish(lobby.now_ms)]
        if (stalled := self.stalled) and not (
            stalled.stall is Stall.ENGINE_FAILED and lobby.now_ms > stalled.at_ms + _RETRY_MS
        ):
            return []
        if self.table.rescored_at > self.table.ranking.length:
            return self._rank()
        if self.table.rounds_over < len(self.table.rounds):
            return []
        playoff = (
            self.table.playoff
            if self.tournament.end_called_ms is None and not self._is_held
            else None
        )
        setup = self.tournament.settings.setup
        due = (
            [game.slot(lobby.rng, setup, round="playoff") for game in playoff.due]
            if playoff
            else []
        )
        if (steps := self.fixtures.schedule(due, lobby)) or self.fixtures.open:
            return steps
        if self.tournament.end_called_ms is not None or not self.is_between_rounds:
            return [self.table.finish(lobby.now_ms)]
        if self.next_round_ms is None or lobby.now_ms < self.next_round_ms:
            return []
        if len(self.table.rounds) < self.table.planned_rounds:
            return self.pairer.pair_round(lobby)
        return [self._call_playoff(lobby)]

    def _rank(self) -> Work:
        names, played, length = self.table.seeds(), self.table.rounds_over, self.tournament.length
        table = self.table.counted_crosstable(names, played)

        def record(places: list[Place] | Failure, lobby: Lobby) -> list[Step]:
            if isinstance(places, Failure):
                return [Stalled(Stall.ENGINE_FAILED, places.cause, length, lobby.now_ms)]
            by_name = {name: (p.rank, p.values) for name, p in zip(names, places, strict=True)}
            # A later ranking keeps the lot, so that no correction draws it again.
            lot = list(self.table.ranking.lot)
            for name in sorted(by_name.keys() - set(lot)):
                lot.insert(lobby.rng.randint(0, len(lot)), name)
            return [Ranked(by_name, played, length, tuple(lot))]

        tie_breaks = self.table.options.tie_breaks
        return Work(partial(break_ties, table, tie_breaks), record, ENGINE_LIMIT_MS)

    def _call_playoff(self, lobby: Lobby) -> PlayoffCalled:
        ratings = {
            name: self.tournament.entrants[name].card.rating or 0
            for name in self.table.tied_for_first
        }
        order = sorted(ratings, key=lambda name: (-ratings[name], lobby.rng.random()))
        counts = Counter(ratings.values())
        by_lot = tuple(name for name in order if counts[ratings[name]] > 1)
        return PlayoffCalled(tuple(order), by_lot, lobby.now_ms)

    # Commands.

    def require_open_entries(self, *, by_organiser: bool) -> None:
        self.pairer.require_open_entries(by_organiser=by_organiser)

    def require_no_open_game(self) -> None:
        self.fixtures.require_no_open_game()

    def rule(self, target: str, verdict: Verdict, now_ms: int, by: str, reason: str) -> Ruled:
        return self.fixtures.rule(target, verdict, now_ms, by, reason)

    def may_clear(self, slot: str) -> bool:
        return not any(s.id == slot for round in self.table.rounds[:-1] for s in round.paired.slots)

    def pause(self, withdrew: Withdrew) -> Withdrew:
        return replace(withdrew, strikes=withdrew.by_organiser)

    def call_start(self, now_ms: int, by: str) -> list[Fact] | None:
        """Past the hour with round 1 still to pair, this pairs it."""
        if self.tournament.started_ms is None or self.table.rounds:
            return None
        return self.call_round(now_ms, now_ms, by=by)

    def call_round(self, starts_ms: int, now_ms: int, *, by: str) -> list[Fact]:
        self.tournament.require_open()
        if self.tournament.started_ms is None:
            raise Refused("The tournament has not started", code="notStarted")
        if not (self.is_between_rounds or self.stalled):
            raise Refused("The games in hand need their results first", code="openGames")
        return [RoundCalled(len(self.table.rounds) + 1, starts_ms, by, now_ms)]

    def edit(self, wanted: TournamentSettings, now_ms: int, by: str, reason: str) -> list[Fact]:
        facts, old = self.pairer.edit(wanted, now_ms, by, reason), self.table.options
        if (
            self.table.playoff
            and replace(wanted.options, interval_ms=old.interval_ms, playoff=True) != old
        ):
            raise Refused(
                "The playoff has begun: its rules cannot change", code="alreadyStarted.playoff"
            )
        return facts

    # The fold.

    def screen(self, event: TournamentEvent) -> TournamentEvent | None:
        """A decision may cross a fact that takes away what it rests on."""
        match event:
            case RoundPaired():
                is_open = self.table.rounds_over < len(self.table.rounds)
                is_stale = is_open or any(n not in self.fixtures.everyone for n, _ in event.seeds)
            case Unpaired() if event.number == len(self.table.rounds):
                is_stale = any(board.has_result for board in self.table.rounds[-1].boards)
            case Unpaired() | Swapped():
                is_stale = event.number != len(self.table.rounds)
            case Cleared():
                is_stale = not self.may_clear(event.slot)
            case _:
                is_stale = False
        return None if is_stale else event

    def apply(self, event: TournamentEvent) -> None:
        self.most_players = self.pairer.most_players
        match event:
            case RoundPaired() | PlayoffCalled():
                self._called = self.stalled = None
                self._was_unpaired = False
            case Imported():
                self._take_in(event)
            case Unpaired():
                self._called, self._was_unpaired = None, True
                self.tournament.reopen(event)
                self._stir(event.at_ms)
            case Swapped():
                self.tournament.rulings.append(event)
            case Cleared():
                self._called = None
                self._stir(event.at_ms)
            case Finished():
                self._called, self._released = None, False
            case Ranked():
                self.stalled = None
            case Stalled() if event.length >= self._stirred_at:
                self.stalled = event
                if event.stall is not Stall.ENGINE_FAILED:
                    self._called = None
            case RoundCalled() if event.number == len(self.table.rounds) + 1:
                self._called, self._released = event, self.tournament.was_reopened
                self._stir(event.at_ms)
            case Reinstated():
                self._stir(event.at_ms)
            case Joined() | Withdrew() | Removed() | Ruled() | Edited() | FeeTicked() | EndCalled():
                self._stir(event.at_ms)
            case _ if (at_ms := self.pairer.stirred_ms(event)) is not None:
                self._stir(at_ms)

    def _take_in(self, event: Imported) -> None:
        """As if each round had been paired here, and its results entered."""
        tournament, table = self.tournament, self.table
        tournament.started_ms, table.imported = tournament.settings.starts_ms, event
        for paired in event.rounds:
            for part in self.parts:
                part.apply(paired)
            for s in paired.slots:
                if verdict := event.results.get(s.id):
                    ruled = Ruled("", s.id, s.white, s.black, verdict, None, "", "", paired.at_ms)
                    self.fixtures.apply(ruled)
                    self.fixtures.by_slot[s.id].is_unplayed = s.id in event.unplayed
        for part in (table, self.pairer):
            part.apply(event)
        table.keep_ranks(event.ranks)
        if event.rounds and table.rounds_over >= table.planned_rounds:
            tournament.first_finished_ms = event.ends_ms or event.rounds[-1].at_ms

    def _stir(self, at_ms: int) -> None:
        self._stirred_at = self.tournament.length
        # Before round 1, each further arrival puts it off, so that the first two do not start it.
        if self.stalled or (not self.table.rounds and self._resumed_ms is not None):
            self.stalled, self._resumed_ms = None, at_ms
