"""One run: nodes, stores, players and an organiser, and the faults that a seed gives them."""

import asyncio
import hashlib
import logging
from collections import Counter
from contextvars import copy_context
from dataclasses import dataclass
from random import Random

from app.platform.redis import keys
from bench.simulation.loop import VirtualLoop
from bench.simulation.node import Node
from bench.simulation.organiser import Organiser
from bench.simulation.players import Player
from bench.simulation.redis import SimulatedRedis
from bench.simulation.referee import Referee
from bench.simulation.stores import Network, Sql

_PLAYERS = 12
_EPOCH_US = 1_800_000_000 * 10**6
#: Once the faults stop, every event must be over and archived within this.
_SETTLE_S = 400


@dataclass
class Outcome:
    seed: int
    faults: Counter
    games: int
    moves: int
    seconds: float
    violations: list[str]
    #: Of every command that Redis ran, and when. A replay gives the same.
    digest: str


class World:
    def __init__(self, seed, *, seconds=120, say=lambda text: None):
        self.seed, self._seconds, self._say = seed, seconds, say
        self.loop, self.context = VirtualLoop(), copy_context()
        self._rng, self._faults, self._digest = self.random("faults"), Counter(), hashlib.sha256()
        self._redis_skew_us, self._lives = 0, 0
        #: When each fault that can delay a player began and ended.
        self._gaps = []
        self._tasks, self._main, self._is_failing_over = [], None, False
        #: If it is a list, it is given each of Redis's commands with its answer.
        self.history = None
        self.redis, self.referee = SimulatedRedis(self.redis_clock_us), Referee(self)
        self.redis.on_push = self.referee.note_push
        self.redis.on_lapse = lambda key: self._record("lapse", key)
        self.network, self.sql = Network(self), Sql(self)
        self.nodes, self.arenas = [], []
        self.players = [Player(self, f"player{number}") for number in range(_PLAYERS)]
        self.sql.enrol(player.name for player in self.players)

    def random(self, purpose):
        return Random(f"{self.seed} {purpose}")

    def redis_clock_us(self):
        return _EPOCH_US + int(self.loop.now * 1e6) + self._redis_skew_us

    def execute(self, node, words):
        self.referee.writer = node
        answer = self.redis.execute(*words)
        self._digest.update(f"{self.loop.now}{node.name}{words[:2]}".encode())
        self._record("command", self.redis_clock_us(), words, answer)
        return answer

    def _record(self, *what):
        if self.history is not None:
            self.history.append(what)

    def count(self, fault, *, counts=True):
        self._faults[fault] += counts

    def gaps_since(self, began_s):
        return sum(ended_s >= began_s for _, ended_s in self._gaps)

    def stop(self):
        if self._main:
            self._main.cancel()

    def run(self):
        root = logging.getLogger("app")
        root.addHandler(self.referee)
        root.propagate = False
        try:
            return self.loop.run_until_complete(self._run())
        finally:
            root.removeHandler(self.referee)
            root.propagate = True
            self.sql.engine.dispose()

    async def _run(self):
        self._main = asyncio.create_task(self._play())
        await asyncio.wait([self._main])
        if not self._main.cancelled():
            self._main.result()
        referee = self.referee
        outcome = Outcome(
            self.seed,
            +self._faults,
            referee.games,
            referee.moves,
            self.loop.now,
            referee.violations[:1],
            self._digest.hexdigest(),
        )
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*(node.kill() for node in self.nodes))
        return outcome

    async def _play(self):
        rng = self._rng
        await asyncio.gather(*(self._start_node() for _ in range(rng.randint(2, 4))))
        organising = self._spawn(Organiser(self).hold_events(self._seconds))
        self._spawn(self._keep_watch())
        # Each seed has a climate of its own, so that rare mixtures come up too.
        self.network.mishaps = rng.choice((0, 0.05, 0.25, 0.35, 0.35))
        faults = rng.sample(self._every_fault(), rng.randint(2, len(self._every_fault())))
        between_s = rng.choice((1, 3, 8))
        self._say(f"{len(self.nodes)} nodes; {self.network.mishaps:.0%} of messages go wrong")
        troubles = []
        while self.loop.now < self._seconds:
            await asyncio.sleep(rng.expovariate(1 / between_s))
            troubles.append(self._spawn(self._suffer(rng.choice(faults), rng.uniform(0.2, 5))))
        self.network.mishaps = 0
        deadline_s = self.loop.now + _SETTLE_S
        done, stuck = await asyncio.wait([organising, *troubles], timeout=_SETTLE_S)
        await asyncio.gather(*done)
        if stuck:
            self.referee.complain("a node does not start, or the organiser is never answered")
        while self.redis.exists(keys.LIVE) and self.loop.now < deadline_s:  # noqa: ASYNC110
            await asyncio.sleep(1)
        with self.sql.engine.connect() as connection:
            self.referee.audit(connection)

    async def _keep_watch(self):
        last_mishap_s = 0
        while True:
            await asyncio.sleep(1)
            last_mishap_s = self.loop.now if self.network.mishaps else last_mishap_s
            self.referee.check_wakes(last_mishap_s)

    def _spawn(self, work):
        self._tasks.append(task := asyncio.create_task(work))
        return task

    async def _start_node(self):
        while True:
            self._lives += 1
            self.nodes.append(node := Node(self, f"node{self._lives}"))
            if await node.start():
                return
            self.nodes.remove(node)
            await asyncio.sleep(0.5)

    # Faults. Each gives False if it cannot happen just now.

    def _every_fault(self):
        return [
            *(self._kill_a_node, self._kill_every_node, self._freeze_a_node, self._cut_off_a_node),
            *(self._kill_redis, self._freeze_redis, self._fail_over, self._take_sql_away),
            self._skew_a_clock,
        ]

    async def _suffer(self, fault, seconds):
        name = fault.__name__.strip("_").replace("_", " ")
        self._gaps.append(gap := [self.loop.now, float("inf")])
        self._say(f"{self.loop.now:.3f} s: {name}, for {seconds:.1f} s")
        self.count(name, counts=await fault(seconds) is not False)
        gap[1] = self.loop.now

    def _victim(self):
        well = [n for n in self.nodes if n.is_serving and not (n.is_frozen or n.is_cut_off)]
        node = self._rng.choice(well) if well else None
        self._say(f"  {node and node.name}")
        return node

    async def _kill_a_node(self, seconds):
        return bool(node := self._victim()) and await self._kill([node], seconds)

    async def _kill_every_node(self, seconds):
        return await self._kill([node for node in self.nodes if node.is_serving], seconds)

    async def _kill(self, nodes, seconds):
        for node in nodes:
            self.nodes.remove(node)
            node.is_serving = False
        await asyncio.gather(asyncio.sleep(seconds), *(node.kill() for node in nodes))
        await asyncio.gather(*(self._start_node() for _ in nodes))
        return bool(nodes)

    async def _freeze_a_node(self, seconds):
        if node := self._victim():
            node.is_frozen = True
            await asyncio.sleep(seconds)
            self.loop.thaw(node)
        return bool(node)

    async def _cut_off_a_node(self, seconds):
        if node := self._victim():
            node.is_cut_off = True
            await asyncio.sleep(seconds)
            node.is_cut_off = False
        return bool(node)

    async def _skew_a_clock(self, seconds):
        if node := self._victim():
            node.machine.drift(self._rng.uniform(0.9, 1.1))
            await asyncio.sleep(seconds)
            node.machine.drift(1)
        return bool(node)

    def _is_redis_well(self):
        return not self.network.is_down and self.network.stuck is None

    async def _kill_redis(self, seconds):
        if not self._is_redis_well():
            return False
        self.network.go_down()
        await asyncio.sleep(seconds)
        self.network.is_down = False
        return True

    async def _freeze_redis(self, seconds):
        if not self._is_redis_well():
            return False
        self.network.stuck = []
        await asyncio.sleep(seconds)
        self.network.thaw()
        return True

    async def _fail_over(self, seconds):
        """The replica lacks up to a second, and its machine's clock is a little different."""
        if self._is_failing_over:
            return False
        self._is_failing_over, replica = True, self.redis.snapshot()
        self._record("copy")
        await asyncio.sleep(self._rng.random())
        if is_possible := self._is_redis_well():
            self.network.go_down()
            self.redis.restore(replica)
            self._record("promote")
            self._redis_skew_us += self._rng.randrange(-200_000, 200_000)
            self.referee.note_failover(self.redis.data)
            await asyncio.sleep(seconds)
            self.network.is_down = False
        self._is_failing_over = False
        return is_possible

    async def _take_sql_away(self, seconds):
        if self.sql.is_away:
            return False
        self.sql.is_away = True
        await asyncio.sleep(3 * seconds)
        self.sql.is_away = False
        return True
