"""The course of a tournament in rounds: pair, play, rank, and at last the playoff."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from arena.errors import Refused
from arena.formats.rounds.events import (
    Bye,
    ByeAsked,
    HandPaired,
    PlayoffCalled,
    Ranked,
    RoundCalled,
    RoundPaired,
    RoundsChanged,
    Stall,
    Stalled,
)
from arena.formats.rounds.table import Table
from arena.formats.slots import Slot
from arena.tournament.events import (
    Created,
    Edited,
    EndCalled,
    Fact,
    FeeTicked,
    Finished,
    Joined,
    Removed,
    Ruled,
    TournamentEvent,
    Withdrew,
)
from arena.tournament.settings import TournamentSettings
from arena.tournament.steps import Failure, Lobby, Step, Work
from pairing.fide import Place, break_ties

ENGINE_LIMIT_MS = 120_000
_RETRY_MS = 60_000


class Rounds(Table):
    def __init__(self, created: Created) -> None:
        super().__init__(created)
        self.stalled: Stalled | None = None
        self._called: RoundCalled | None = None
        #: When a stall last ended. The wait for the round starts again from there.
        self._resumed_ms: int | None = None
        #: The log's length after the last fact that could end a stall.
        self._stirred_at = 0
        self._released = False

    @abstractmethod
    def pair_round(self, lobby: Lobby) -> Sequence[Step] | Work:
        """A `RoundPaired`, or a `Stalled`."""

    # Questions.

    def excuse(self, name: str) -> Bye | None:
        """Why a player would be left out, were a round paired now."""
        if self.is_absent(name):
            return Bye.ABSENT
        return None if self.has_paid(name) else Bye.UNPAID

    @property
    def is_recomputing(self) -> bool:
        is_unranked = self.rescored_at > self.ranking.length
        is_closing = super().is_recomputing and not self.is_between_rounds
        return not self.stalled and (is_unranked or is_closing)

    @property
    def is_between_rounds(self) -> bool:
        """A round, or the start of the playoff, is what comes next."""
        if self.started_ms is None or self.finished or self.rounds_over < len(self.rounds):
            return False
        if len(self.rounds) < self.planned_rounds:
            return True
        if playoff := self.playoff:
            return self._is_held and bool(playoff.due)
        return bool(self.tied_for_first)

    @property
    def counts_if_ended(self) -> bool:
        is_dead_end = self.stalled is not None and self.stalled.stall is Stall.DEAD_END
        return is_dead_end or self.rounds_over >= self.planned_rounds

    @property
    def _is_held(self) -> bool:
        """After a late correction the players have gone home, and no clock may start unbidden."""
        return self.was_reopened and not self._released

    @property
    def next_round_ms(self) -> int | None:
        """When that is due. None while it waits for the organiser."""
        if self._called:
            return self._called.starts_ms
        interval_ms = self.settings.rounds.interval_ms
        if not self.rounds and self._resumed_ms is None:
            if self.start_called:
                return self.started_ms
            if not (self.settings.over_the_board and interval_ms is None):
                return self.last_call_ms
        if len(self.rounds) >= self.planned_rounds:
            interval_ms = interval_ms or 0
        if interval_ms is None or self._is_held:
            return None
        resumed_ms = self._resumed_ms or 0
        if not self.rounds:
            return max(resumed_ms + interval_ms, self.last_call_ms)
        return max(self.rounds[-1].ended_ms, resumed_ms) + interval_ms

    # Decisions.

    def advance(self, lobby: Lobby) -> Sequence[Step] | Work:
        # Neither a failed engine nor a round paired as the end was called may hold the end up.
        is_cut_short = self.stalled or self.rounds_over < len(self.rounds)
        if self.end_called_ms is not None and is_cut_short:
            return [self.finish(lobby.now_ms)]
        if (stalled := self.stalled) and not (
            stalled.stall is Stall.ENGINE_FAILED and lobby.now_ms > stalled.at_ms + _RETRY_MS
        ):
            return []
        if self.rescored_at > self.ranking.length:
            return self._rank()
        if self.rounds_over < len(self.rounds):
            return []
        playoff = self.playoff if self.end_called_ms is None and not self._is_held else None
        due = [game.slot(lobby.rng, round="playoff") for game in playoff.due] if playoff else []
        if (steps := self.schedule(due, lobby)) or self.open:
            return steps
        if self.end_called_ms is not None or not self.is_between_rounds:
            return [self.finish(lobby.now_ms)]
        if self.next_round_ms is None or lobby.now_ms < self.next_round_ms:
            return []
        if len(self.rounds) < self.planned_rounds:
            return self.pair_round(lobby)
        return [self._call_playoff(lobby)]

    def round_of(
        self,
        pairs: Iterable[tuple[str, str]],
        byes: Mapping[str, Bye],
        seeds: Sequence[str],
        lobby: Lobby,
    ) -> RoundPaired:
        number, settings = len(self.rounds) + 1, self.settings
        slots = tuple(
            Slot(f"{number}.{board}", *pair, settings.time_control, settings.rated, str(number))
            for board, pair in enumerate(pairs, 1)
        )
        ratings = tuple((name, self.everyone[name].card.rating) for name in seeds)
        return RoundPaired(slots, dict(byes), ratings, lobby.now_ms)

    def too_few(self, lobby: Lobby) -> list[Step]:
        return [Stalled(Stall.TOO_FEW_PLAYERS, "", self.length, lobby.now_ms)]

    def _rank(self) -> Work:
        names, played, length = self.seeds(), self.rounds_over, self.length
        table = self.crosstable(names, played, played)

        def record(places: list[Place] | Failure, lobby: Lobby) -> list[Step]:
            if isinstance(places, Failure):
                return [Stalled(Stall.ENGINE_FAILED, places.cause, length, lobby.now_ms)]
            by_name = {name: (p.rank, p.values) for name, p in zip(names, places, strict=True)}
            # A later ranking keeps the lot, so that no correction draws it again.
            lot = list(self.ranking.lot)
            for name in sorted(by_name.keys() - set(lot)):
                lot.insert(lobby.rng.randint(0, len(lot)), name)
            return [Ranked(by_name, played, length, tuple(lot))]

        tie_breaks = self.settings.rounds.tie_breaks
        return Work(partial(break_ties, table, tie_breaks), record, ENGINE_LIMIT_MS)

    def _call_playoff(self, lobby: Lobby) -> PlayoffCalled:
        ratings = {name: self.entrants[name].card.rating or 0 for name in self.tied_for_first}
        order = sorted(ratings, key=lambda name: (-ratings[name], lobby.rng.random()))
        counts = Counter(ratings.values())
        by_lot = tuple(name for name in order if counts[ratings[name]] > 1)
        return PlayoffCalled(tuple(order), by_lot, lobby.now_ms)

    # Commands.

    def call_start(self, now_ms: int, *, by: str) -> list[Fact]:
        """Past the hour with round 1 still to pair, as with `waitMinutes=0`, this pairs it."""
        if self.started_ms is None or self.rounds:
            return super().call_start(now_ms, by=by)
        return self.call_round(now_ms, now_ms, by=by)

    def call_round(self, starts_ms: int, now_ms: int, *, by: str) -> list[Fact]:
        self.require_open()
        if self.started_ms is None:
            raise Refused("The tournament has not started", code="notStarted")
        if not (self.is_between_rounds or self.stalled):
            raise Refused("The games in hand need their results first", code="openGames")
        return [RoundCalled(len(self.rounds) + 1, starts_ms, by, now_ms)]

    def edit(
        self, settings: TournamentSettings, now_ms: int, *, by: str = "", reason: str = ""
    ) -> list[Fact]:
        wanted, old = settings.rounds, self.settings.rounds
        if wanted.count != old.count and wanted.count < len(self.rounds):
            raise Refused(f"nbRounds: {len(self.rounds)} are already paired", code="badField")
        if self.playoff and replace(wanted, interval_ms=old.interval_ms, playoff=True) != old:
            raise Refused("The playoff has begun: its rules cannot change", code="alreadyStarted")
        facts = super().edit(settings, now_ms)
        if wanted.count != old.count and self.started_ms is not None:
            facts.append(RoundsChanged(wanted.count, old.count, by, reason, now_ms))
        return facts

    # The fold.

    def apply(self, event: TournamentEvent) -> None:
        super().apply(event)
        match event:
            case RoundPaired() | PlayoffCalled():
                self._called = self.stalled = None
            case Finished():
                self._called, self._released = None, False
            case RoundsChanged():
                self.rulings.append(event)
            case Ranked():
                self.stalled = None
            case Stalled() if event.length >= self._stirred_at:
                self.stalled = event
                if event.stall is not Stall.ENGINE_FAILED:
                    self._called = None
            case RoundCalled() if event.number == len(self.rounds) + 1:
                self._called, self._released = event, self.was_reopened
                self._stir(event.at_ms)
            case (
                Joined()
                | Withdrew()
                | Removed()
                | Ruled()
                | Edited()
                | FeeTicked()
                | ByeAsked()
                | HandPaired()
                | EndCalled()
            ):
                self._stir(event.at_ms)

    def _stir(self, at_ms: int) -> None:
        self._stirred_at = self.length
        # Before round 1, each further arrival puts it off, so that the first two do not start it.
        if self.stalled or (not self.rounds and self._resumed_ms is not None):
            self.stalled, self._resumed_ms = None, at_ms
