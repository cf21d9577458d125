"""One life of a simulated server process: the real engine, on a simulated machine and stores."""

import asyncio
from random import Random

from app.engine.archive.summaries import LogSummary
from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.engine.engine import Engine
from app.engine.log.bus import Bus
from app.engine.play.game_starts import GameStarts
from app.engine.play.games import Games
from app.engine.tournament.archiver import Archiving
from app.engine.tournament.hosts import Hosts
from app.main.parts import Parts
from app.platform.errors import Unavailable
from app.platform.machine import Machine
from app.platform.redis.store import Lifeline, Store
from app.platform.sql.database import Database
from app.platform.tasks import Tasks
from bench.simulation.loop import Process
from bench.simulation.stores import SimulatedDatabase, SimulatedStore


class SimulatedMachine(Machine):
    """Its time of day is wrong by up to an hour, and its clock may run fast or slow."""

    def __init__(self, world, name):
        self._loop, self._name, self._rng = world.loop, name, world.random(name)
        self._tokens = 0
        self._rate, self._read_ns, self._read_s = 1, self._rng.randrange(10**12), self._loop.now
        wrong_ns = self._rng.randrange(-3_600, 3_600) * 10**9
        self.wall_ns = lambda: 1000 * world.redis_clock_us() + wrong_ns
        self.monotonic_ns = self._monotonic_ns

    def _monotonic_ns(self):
        return self._read_ns + int((self._loop.now - self._read_s) * self._rate * 1e9)

    def drift(self, rate):
        self._read_ns, self._read_s, self._rate = self._monotonic_ns(), self._loop.now, rate

    def token(self):
        self._tokens += 1
        return f"{self._rng.getrandbits(16):04x}.{self._tokens}@{self._name}"

    def random(self):
        return Random(self._rng.random())

    async def compute(self, work):
        await asyncio.sleep(self._rng.uniform(0, 0.3 if work.limit_ms else 0.005))
        return work.run()


class Node(Process):
    def __init__(self, world, name):
        super().__init__(name)
        self._world = world
        self.is_serving = self.is_dead = self.is_cut_off = False
        self.links = []
        self.machine, parts = SimulatedMachine(world, name), Parts()
        parts.add(self.machine, Machine)
        parts.add(SimulatedStore(world.network, self), Store)
        parts.add(SimulatedStore(world.network, self), Lifeline)
        parts.add(SimulatedDatabase(world.sql, self), Database)
        needs = dict(Archiving.__annotations__)
        del needs["summarise"]
        parts.add(Archiving(*map(parts.get, needs.values()), _summarise))
        self._engine, self.tasks = parts.get(Engine), parts.get(Tasks)
        self.time, self.presence = parts.get(ServerTime), parts.get(Presence)
        self.hosts, self.games = parts.get(Hosts), parts.get(Games)
        self.game_starts, self.address = parts.get(GameStarts), parts.get(Bus).address
        for followed in (self.hosts, self.games):
            followed.on_follow.append(world.referee.watch)
        self.games.on_loss.append(self._send_away)

    def spawn(self, work):
        return self.context.copy().run(self.tasks.spawn, work)

    async def start(self):
        """False if Redis was away, when a real node would refuse to start."""
        joining = self.spawn(self._engine.join())
        await asyncio.wait([joining])
        if joining.cancelled() or isinstance(joining.exception(), Unavailable):
            await self.kill()
            return False
        self.is_serving = not self.is_dead
        return self.is_serving

    async def kill(self):
        """From here on nothing that it does reaches anyone, so its tasks may unwind."""
        self.is_dead, self.is_serving = True, False
        for link in list(self.links):
            link.close()
        self._world.loop.thaw(self)
        await self._engine.stop()
        await self.tasks.stop()

    def _send_away(self, lost):
        for link in list(self.links):
            if lost in link.games:
                link.close()


async def _summarise(host):
    """The read model is not the engine's."""
    return LogSummary(games=[])
