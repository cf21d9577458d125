"""What formats with fixed games share: slots, played online or over the board, and forfeits."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace

from arena.errors import Refused
from arena.formats.slots import Dropped, Fixture, RollCalled, Scheduled, Slot
from arena.game.events import GameResult, Status
from arena.tournament.events import (
    Created,
    Paired,
    Removed,
    Ruled,
    TournamentEvent,
    Withdrew,
)
from arena.tournament.records import Entrant, GameRecord
from arena.tournament.steps import Board, Lobby, Step, Work
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict

#: Where players enter after the start, the first games wait until nobody has for this long.
LAST_CALL_MS = 5_000


class FixedGames(Tournament):
    """A format says which slots there are; this class gets each of them a result.

    Online, a slot's game starts once both players are free, ready or not. Over the board no game
    starts and the arbiter enters the result. A player who is paused or removed forfeits.
    """

    def __init__(self, created: Created) -> None:
        super().__init__(created)
        self.fixtures: dict[str, Fixture] = {}
        #: The fixtures that have no result yet.
        self.open: dict[str, Fixture] = {}
        #: The entrants, and those removed since the start, whose results stand.
        self.everyone: dict[str, Entrant] = {}
        #: The fixtures in which no move was played, until the roll has been called.
        self._unopened: dict[str, Fixture] = {}

    @property
    def version(self) -> int:
        """Grows with every change that a page of rounds, players or prizes would show."""
        return self.length

    @property
    def is_recomputing(self) -> bool:
        return self.was_reopened and not self.open

    @property
    def is_calling_roll(self) -> bool:
        return bool(self._unopened) and not self.finished

    @property
    def has_play(self) -> bool:
        return super().has_play or any(fixture.ruling for fixture in self.fixtures.values())

    @property
    def last_call_ms(self) -> int:
        """When the field is taken to be complete. One who enters late may be the first of many."""
        started_ms = self.started_ms or 0
        latest_ms = max((entrant.joined_ms for entrant in self.entrants.values()), default=0)
        return latest_ms + LAST_CALL_MS if latest_ms > started_ms else started_ms

    # What a format fills in.

    @abstractmethod
    def advance(self, lobby: Lobby) -> Sequence[Step] | Work:
        """The decisions due now, if any. With `end_called_ms` set, it is asked only to finish."""

    def on_fixture(self, fixture: Fixture) -> None:
        """A fixture was scheduled, began, or has a new result."""

    # Decisions.

    def direct(self, lobby: Lobby) -> Sequence[Step] | Work:
        if self._unopened:
            slots = (fixture.slot for fixture in self._unopened.values())
            return [RollCalled(slot.id, lobby.is_online(slot.black)) for slot in slots]
        if self.end_called_ms is not None and self.open:
            return self.schedule((), lobby)
        return self.advance(lobby) or self._boards(lobby)

    def schedule(self, wanted: Iterable[Slot], lobby: Lobby) -> list[Step]:
        """The decisions that make `wanted` the open slots. A game in play is left to end."""
        slots = {slot.id: slot for slot in wanted}
        stale = tuple(id for id, f in self.open.items() if id not in slots and not f.is_in_play)
        new = tuple(slot for slot in slots.values() if slot.id not in self.fixtures)
        steps: list[Step] = [Dropped(stale)] if stale else []
        return [*steps, Scheduled(new, lobby.now_ms)] if new else steps

    def _boards(self, lobby: Lobby) -> list[Step]:
        boards: list[Step] = []
        taken: set[str] = set()
        for fixture in () if self.settings.over_the_board else self.open.values():
            slot = fixture.slot
            players = {slot.white, slot.black}
            if not (fixture.is_in_play or players & taken or any(map(lobby.is_busy, players))):
                boards.append(
                    Board(slot.white, slot.black, slot.time_control, slot.rated, slot=slot.id)
                )
            taken |= players
        return boards

    # Commands.

    def rule(self, target: str, verdict: Verdict, now_ms: int, *, by: str, reason: str) -> Ruled:
        """`target` is a slot, or a game that was played for one."""
        slot = self.games[target].slot if target in self.games else target
        if (fixture := self.fixtures.get(slot)) is None:
            raise Refused("This tournament has no such game", code="noSuchGame")
        if not reason and (fixture.verdict not in (None, verdict) or fixture.record):
            raise Refused("reason: say why, for the record", code="badField")
        game = fixture.record.created.id if fixture.record else ""
        white, black = fixture.slot.white, fixture.slot.black
        return Ruled(game, slot, white, black, verdict, fixture.verdict, by, reason, now_ms)

    def require_no_open_game(self) -> None:
        if self.open:
            slot = next(iter(self.open.values())).slot
            raise Refused(
                f"{slot.white} against {slot.black} has no result. Enter one, or wait for it",
                code="openGames",
            )

    # The fold.

    def apply(self, event: TournamentEvent) -> None:
        super().apply(event)
        match event:
            case Scheduled():
                self.open_slots(event.slots, event.at_ms)
            case Dropped():
                for slot in event.slots:
                    if slot in self.open and not self.open[slot].is_in_play:
                        del self.open[slot], self.fixtures[slot]
            case Paired():
                for pairing in event.pairings:
                    if fixture := self.fixtures.get(pairing.slot):
                        fixture.record = self.games[pairing.game.id]
                        self._changed(fixture, pairing.game.at_ms)
            case RollCalled() if fixture := self._unopened.pop(event.slot, None):
                if not (event.black_came or fixture.ruling):
                    self._record_unattended(fixture)
            case Ruled() if fixture := self.fixtures.get(event.slot):
                fixture.ruling = event
                self._changed(fixture, event.at_ms)
            # In a hall, one who withdraws may still be at the board.
            case Withdrew() if self.settings.over_the_board:
                pass
            case Withdrew() | Removed():
                for fixture in tuple(self.open.values()):
                    if event.name in (fixture.slot.white, fixture.slot.black):
                        self._forfeit_if_absent(fixture, event.at_ms)

    def open_slots(self, slots: Iterable[Slot], at_ms: int) -> None:
        """For the fold of a format's own decision that holds slots."""
        for slot in slots:
            self.fixtures[slot.id] = fixture = Fixture(slot, at_ms)
            self._forfeit_if_absent(fixture, at_ms)

    def is_absent(self, name: str) -> bool:
        return name not in self.entrants or self.entrants[name].paused

    def on_entrant(self, name: str) -> None:
        if name in self.entrants:
            self.everyone[name] = self.entrants[name]
        elif self.started_ms is None:
            self.everyone.pop(name, None)

    def on_result(self, record: GameRecord, result: GameResult) -> None:
        if (fixture := self.fixtures.get(record.slot)) is None:
            return
        if result.status is Status.NO_START and result.winner is not None:
            self._pause_no_show(fixture.slot.player(result.winner.other))
            if result.plies == 0:
                self._unopened[record.slot] = fixture
        record.counted = result.status is not Status.ABORTED or fixture.ruling is not None
        if not record.counted:
            fixture.record = None
        self._forfeit_if_absent(fixture, result.at_ms)

    def _pause_no_show(self, name: str) -> None:
        if (absent := self.entrants.get(name)) and not absent.paused:
            absent.paused = absent.no_show = True
            self.on_entrant(name)

    def _record_unattended(self, fixture: Fixture) -> None:
        fixture.is_unattended = True
        if (record := fixture.record) and record.result:
            # So that exports and ratings agree with the standings.
            record.result = replace(record.result, status=Status.ABORTED, winner=None)
            record.ruling = Verdict.BOTH_ABSENT
        self._pause_no_show(fixture.slot.black)
        self.on_fixture(fixture)

    def _forfeit_if_absent(self, fixture: Fixture, at_ms: int) -> None:
        white, black = self.is_absent(fixture.slot.white), self.is_absent(fixture.slot.black)
        fixture.default = Verdict.forfeit(white=white, black=black)
        self._changed(fixture, at_ms)

    def _changed(self, fixture: Fixture, at_ms: int) -> None:
        if fixture.verdict is None:
            self.open[fixture.slot.id] = fixture
        else:
            self.open.pop(fixture.slot.id, None)
            fixture.ended_ms = fixture.ended_ms or at_ms
        self.on_fixture(fixture)
