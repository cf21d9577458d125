"""Runs a tournament with fixed games in memory, as a director and an arbiter would."""

from random import Random

from arena.game.events import GameResult, Player, Status
from arena.tournament import control, entry_desk
from arena.tournament.events import Created, Decision
from arena.tournament.settings import TournamentSettings
from arena.tournament.steps import Board, Lobby, Work
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict
from clocks.time_control import TimeControl

RAPID = TimeControl(900_000, 10_000)


class Hall:
    def __init__(self, names, kind, options, *, seed=0, **settings):
        """`names` are entered strongest first."""
        self.now_ms, self.rng, self.busy = 0, Random(seed), set()
        settings = TournamentSettings("Club", RAPID, 0, 120_000, kind.system, options, **settings)
        self.log = [Created("abcdefgh", "arbiter", settings, 0)]
        self.t = Tournament(self.log[0], kind)
        self.format = self.t.format
        self.fixtures = self.format.fixtures.by_slot
        for place, name in enumerate(names):
            self.store(
                entry_desk.join(self.t, Player(name, 2000 - 10 * place), 0, by_organiser=True)
            )

    def store(self, events):
        for event in events:
            self.log.append(event)
            self.t.apply(event)

    def run(self):
        """Direct until nothing more happens."""
        while True:
            length = len(self.log)
            lobby = Lobby(self.now_ms, self.rng, is_busy=self.busy.__contains__)
            steps = self.t.decide(lobby)
            if isinstance(steps, Work):
                steps = steps.then(steps.run(), lobby)
            self.store(step for step in steps if isinstance(step, Decision))
            if boards := [step for step in steps if isinstance(step, Board)]:
                self.store([self.t.pair(boards, self.now_ms)])
            if len(self.log) == length:
                return self

    @property
    def open(self):
        return [fixture.slot for fixture in self.format.fixtures.open.values()]

    def rule(self, slot, result, reason="appeal"):
        ruling = control.rule(
            self.t, slot.id, Verdict(result), self.now_ms, by="arbiter", reason=reason
        )
        self.store([ruling])

    def end(self, slot, winner, status=Status.RESIGN):
        """End the slot's online game. `winner` is a name, or None for a draw."""
        game = self.fixtures[slot.id].record.created.id
        self.store([GameResult(game, status, winner and slot.color_of(winner), 40, self.now_ms)])
