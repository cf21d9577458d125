"""A whole arena with no server: tests wind its clock and call its results."""

from random import Random

from app.engine.log import codec
from arena.formats import open_tournament
from arena.formats.arena.options import ArenaOptions
from arena.game.events import GameResult, Player, Status
from arena.tournament import entry_desk
from arena.tournament.events import Created, Decision
from arena.tournament.settings import TournamentSettings
from arena.tournament.steps import Board, Lobby, Waiting, Work
from clocks.time_control import TimeControl

START_MS = 1_700_000_000_000
HOUR_MS = 3_600_000
TICK_MS = 200


class ArenaHall:
    def __init__(self, *names, control=None, duration_ms=HOUR_MS, seed=0, **settings):
        options = ArenaOptions(duration_ms, **settings.pop("options", {}))
        control = control or TimeControl(180_000)
        settings = TournamentSettings(
            "Hall", control, START_MS, 20_000, "arena", options, **settings
        )
        self.log = [Created("Hall0000", "organiser", settings, START_MS - 1)]
        self.arena = open_tournament(self.log[0])
        self.now_ms, self.rng = START_MS - 1, Random(seed)
        self.asked, self.outages, self.reasons = {}, [], {}
        for name in names:
            self.join(name)

    def apply(self, *events):
        for event in events:
            self.log.append(event)
            self.arena.apply(event)

    def restart(self):
        created, *rest = (codec.decode(codec.encode(event)) for event in self.log)
        self.arena = open_tournament(created, rest)

    def join(self, name, rating=1500, **options):
        self.apply(*entry_desk.join(self.arena, Player(name, rating), self.now_ms, **options))
        self.ready(name)

    def ready(self, *names):
        self.asked |= dict.fromkeys(names, self.now_ms)

    def pause(self, name):
        self.apply(*entry_desk.withdraw(self.arena, name, self.now_ms))

    def tick(self, time_ms=TICK_MS):
        self.now_ms += time_ms
        lobby = Lobby(self.now_ms, self.rng, asked_ms=self.asked.get, outages=self.outages)
        steps = self.arena.decide(lobby)
        if isinstance(steps, Work):
            steps = steps.then(steps.run(), lobby)
        self.apply(*(step for step in steps if isinstance(step, Decision)))
        self.reasons = next((step.reasons for step in steps if isinstance(step, Waiting)), {})
        if boards := [step for step in steps if isinstance(step, Board)]:
            self.apply(self.arena.pair(boards, self.now_ms))

    def wait(self, time_ms):
        for _ in range(time_ms // TICK_MS):
            self.tick()
        return self

    def game_of(self, name):
        return self.arena.entrants[name].playing

    def pairs(self):
        games = [record.created for record in self.arena.in_play.values()]
        return {frozenset((game.white.name, game.black.name)) for game in games}

    def end(self, name, *, won=True, status=Status.RESIGN, plies=40, at_ms=None, ready=True):
        """End the game of `name`, who won, lost or (with `won=None`) drew."""
        record = self.game_of(name)
        color = record.color_of(name)
        winner = None if won is None else color if won else color.other
        self.now_ms += 1
        self.apply(GameResult(record.created.id, status, winner, plies, at_ms or self.now_ms))
        if ready:
            self.ready(name, record.opponent_of(name).name)
        return record
