"""Nodes in the test's own process, on a real Redis, and players who need no socket."""

import asyncio
import time

from app.engine.log import codec
from app.main.node import Node
from app.platform.patience import Patience
from app.platform.settings import Settings
from arena.formats.arena.options import ArenaOptions
from arena.game.events import Player
from arena.tournament.events import Joined
from arena.tournament.settings import TournamentSettings
from clocks.time_control import TimeControl


async def until(condition, seconds=30):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        await asyncio.sleep(0.01)
    return value


class Nodes:
    def __init__(self, folder):
        self._folder = folder
        self._started = []
        #: A slow machine is not to be taken for a Redis that is away.
        self.patience = Patience(command_s=30, append_s=30, heartbeat_s=30)

    async def start(self, redis_url):
        node = Node(Settings(data_dir=self._folder, redis_url=redis_url), self.patience)
        self._started.append(node)
        await node.start()
        return node

    async def stop(self):
        for node in self._started:
            await node.stop()


class Guest:
    """A player's connection to one node."""

    def __init__(self, node, name, *, streaming=False):
        self.node, self.name, self.games = node, name, []
        self.visit = node.presence.enter(name, self, streaming=streaming)

    def game_started(self, live):
        self.games.append(live)

    def be_ready(self, tournament):
        self.node.presence.set_ready(self.visit, tournament)

    async def play(self, game, command, *arguments, **options):
        now_ms = self.node.time.now_ms()
        _, events = await self.node.games.play(
            game,
            self.name,
            now_ms,
            lambda state, color: getattr(state, command)(color, *arguments, now_ms, **options),
        )
        return events


async def open_arena(node, names, *, clock_ms=600_000, duration_ms=3_600_000, in_ms=0):
    now_ms = node.time.now_ms()
    settings = TournamentSettings(
        "Test",
        TimeControl(clock_ms, 0),
        now_ms + in_ms,
        600_000,
        "arena",
        ArenaOptions(duration_ms),
    )
    joins = [Joined(Player(name, 1500), now_ms) for name in names]
    return await node.tournaments.create("organiser", settings, joins)


async def seat(tournament, *guests):
    """Pairs two guests. Gives the game's id, White and Black."""
    earlier = [len(guest.games) for guest in guests]
    for guest in guests:
        guest.be_ready(tournament.id)
    await until(lambda: all(len(g.games) > n for g, n in zip(guests, earlier, strict=True)))
    created = guests[0].games[-1].state.created
    return created.id, *sorted(guests, key=lambda guest: guest.name != created.white.name)


async def running_game(first, second, *, clock_ms=600_000, tournament=None):
    """A game between two nodes' guests, with White to move and the clock running."""
    tournament = tournament or await open_arena(first, ["ann", "bob"], clock_ms=clock_ms)
    game, white, black = await seat(tournament, Guest(first, "ann"), Guest(second, "bob"))
    await white.play(game, "move", "e2e4")
    await black.play(game, "move", "e7e5")
    await until(lambda: white.games[-1].state.ply == 2)
    return game, white, black


async def stored(node, log_id):
    return [codec.decode(entry) for entry in await node.logs.read(log_id)]
