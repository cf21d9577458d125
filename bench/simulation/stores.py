"""Redis and SQL as a simulated node reaches them: late, twice, or not at all."""

import asyncio
from collections import deque
from functools import partial

from redis.exceptions import ConnectionError as RedisConnectionError
from sqlalchemy import create_engine, insert

from app.platform.errors import Unavailable
from app.platform.patience import Patience
from app.platform.redis.store import Store
from app.platform.sql.tables import metadata, users

#: What can befall one command, and how often against the others.
_MISHAPS = {"lost command": 12, "lost answer": 12, "repeated command": 24, "late command": 1}


class Network:
    """Between the nodes and Redis. `mishaps` is the share of messages that go wrong."""

    def __init__(self, world):
        self._world, self._loop, self._rng = world, world.loop, world.random("network")
        self.mishaps = 0
        self.is_down = False
        #: While Redis is frozen, the commands that wait for it.
        self.stuck = None
        self.subscriptions = []
        world.redis.on_publish = self._publish

    def delay_s(self):
        return 0.000_2 + self._rng.expovariate(1 / 0.001)

    def send(self, node, words):
        answer = self._loop.create_future()
        mishap, delay_s = None, self.delay_s()
        if self._rng.random() < self.mishaps:
            (mishap,) = self._rng.choices(list(_MISHAPS), _MISHAPS.values())
            self._world.count(mishap)
        if mishap == "late command":
            delay_s += self._rng.uniform(0, 3)
        if not (node.is_cut_off or node.is_dead):
            self._soon(delay_s, self._arrive, node, words, answer, mishap)
        if mishap == "late command" or node.is_cut_off or node.is_dead or self.stuck is not None:
            self._soon(Patience().command_s, _settle, answer, RedisConnectionError())
        return answer

    def _arrive(self, node, words, answer, mishap):
        if self.stuck is not None:
            self.stuck.append((node, words, answer, mishap))
            self._soon(Patience().command_s, _settle, answer, RedisConnectionError())
            return
        result = RedisConnectionError()
        if not (self.is_down or mishap == "lost command"):
            executed = self._world.execute(node, words)
            result = result if mishap == "lost answer" else executed
        if mishap == "repeated command":
            self._soon(2 * self.delay_s(), self._arrive, node, words, answer, None)
        elif node.is_cut_off:
            self._soon(Patience().command_s, _settle, answer, RedisConnectionError())
        else:
            self._soon(self.delay_s(), _settle, answer, result)

    def thaw(self):
        stuck, self.stuck = self.stuck, None
        for command in stuck:
            self._arrive(*command)

    def go_down(self):
        self.is_down = True
        for subscription in self.subscriptions:
            subscription.put(RedisConnectionError())

    def _publish(self, channel, data):
        for subscription in self.subscriptions:
            node = subscription.node
            if channel not in subscription.channels or data.startswith(node.address):
                continue
            if node.is_cut_off or self._rng.random() < self.mishaps:
                self._world.count("lost publish", counts=not node.is_cut_off)
            else:
                self._soon(0.001, subscription.put, {"type": "message", "data": data})

    def _soon(self, delay_s, callback, *arguments):
        self._loop.call_later(delay_s, callback, *arguments, context=self._world.context)


def _settle(future, result):
    if not future.done():
        (future.set_exception if isinstance(result, Exception) else future.set_result)(result)


class SimulatedStore(Store):
    def __init__(self, network, node):
        self.patience, self.cluster, self.channel = Patience(), None, "flambeau:0"
        self.redis = _Client(network, node)

    def _run(self, script, key, argument):
        return self.redis.send(f"{script}.lua", key, argument)


class _Client:
    demotions = 0

    def __init__(self, network, node):
        self._network, self._node = network, node

    def send(self, *words):
        return self._network.send(self._node, words)

    def pubsub(self):
        return _Subscription(self._network, self._node, self)

    def __getattr__(self, command):
        return partial(self.send, command)


class _Subscription:
    def __init__(self, network, node, client):
        self._network, self.node, self._client = network, node, client
        self.channels, self._messages, self._waiter = (), deque(), None

    async def __aenter__(self):
        self._network.subscriptions.append(self)
        return self

    async def __aexit__(self, *_):
        self._network.subscriptions.remove(self)

    async def subscribe(self, *channels):
        await self._client.exists("")
        self.channels = channels

    async def ping(self):
        if not self.node.is_cut_off and self._network.stuck is None:
            self.put({"type": "pong"})

    def put(self, message):
        self._messages.append(message)
        if self._waiter:
            _settle(self._waiter, None)

    async def get_message(self, **options):
        if not self._messages:
            loop = asyncio.get_running_loop()
            self._waiter = loop.create_future()
            timer = loop.call_later(options["timeout"], _settle, self._waiter, None)
            await self._waiter
            timer.cancel()
        message = self._messages.popleft() if self._messages else None
        if isinstance(message, Exception):
            raise message
        return message


class Sql:
    """A real SQLite database in memory."""

    def __init__(self, world):
        self._world, self._rng = world, world.random("sql")
        self.engine = create_engine("sqlite://")
        metadata.create_all(self.engine)
        self.is_away = False

    def enrol(self, names):
        usual = {"bot": False, "admin": False, "created_ms": 0, "revision": 0}
        with self.engine.begin() as connection:
            connection.execute(insert(users), [usual | {"id": n, "name": n} for n in names])

    async def run(self, node, work):
        await asyncio.sleep(self._rng.uniform(0.001, 0.01))
        if self.is_away or node.is_dead:
            raise Unavailable
        with self.engine.begin() as connection:
            result = work(connection)
        await asyncio.sleep(0.001)
        if self._rng.random() < self._world.network.mishaps:
            self._world.count("lost SQL answer")
            raise Unavailable
        return result


class SimulatedDatabase:
    def __init__(self, sql, node):
        self.read = self.write = partial(sql.run, node)
