"""Two servers on one Redis and one PostgreSQL, and what can befall them. Everything here blocks."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import httpx

from app.platform.redis import keys
from tests.support.redis_servers import RedisServer
from tests.support.servers import Server, wait_until

FAULTS = (
    "kill a node",
    "freeze a node",
    "kill Redis",
    "freeze Redis",
    "kill everything",
    "kill both nodes",
    "freeze PostgreSQL",
)
RESTARTS = ("kill a node", "kill everything", "kill both nodes")


class Site:
    def __init__(self, postgres):
        self._postgres = postgres

    def __enter__(self):
        with ExitStack() as stack:
            self.redis = stack.enter_context(RedisServer())
            flags = ("--redis-url", self.redis.url, "--database-url", self._postgres.new_database())
            self.nodes = [Server(*flags) for _ in range(2)]
            for node in self.nodes:
                stack.callback(node.close)
            _start(self.nodes)
            self.clients = [
                stack.enter_context(httpx.Client(base_url=node.url, timeout=60, trust_env=False))
                for node in self.nodes
            ]
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def suffer(self, fault, node, seconds):
        """Returns once both nodes are well again."""
        with self._fault(fault, self.nodes[node]):
            time.sleep(seconds)
        wait_until(self._is_well, f"the nodes to recover from: {fault}")

    def is_archived(self):
        return not self.redis.client.zcard(keys.LIVE)

    @contextmanager
    def _fault(self, fault, node):
        if fault.startswith("freeze"):
            stores = {"freeze Redis": self.redis, "freeze PostgreSQL": self._postgres}
            with stores[fault].frozen() if fault in stores else _frozen(node):
                yield
            return
        nodes = {"kill a node": [node], "kill Redis": []}.get(fault, self.nodes)
        with_redis = fault in ("kill Redis", "kill everything")
        if with_redis:
            self.redis.kill()
        for victim in nodes:
            victim.kill()
        yield
        if with_redis:
            self.redis.start()
        _start(nodes)

    def _is_well(self):
        with suppress(httpx.TransportError):
            return all(client.get("/health").is_success for client in self.clients)


@contextmanager
def _frozen(node):
    node.freeze()
    try:
        yield
    finally:
        node.thaw()


def _start(nodes):
    with ThreadPoolExecutor() as pool:
        list(pool.map(Server.start, nodes))
