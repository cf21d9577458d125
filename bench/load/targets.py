"""The two servers under test, each in processes of its own."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any

import httpx
import psutil

from app.platform.identity.user import NewUser
from tests.support.postgres import Postgres
from tests.support.redis_servers import RedisServer
from tests.support.servers import Server, wait_until


@dataclass
class Target:
    """`others` are the ports and processes of any further nodes."""

    port: int
    process: psutil.Process
    redis: psutil.Process | None = None
    tokens: dict[str, str | None] = field(default_factory=dict)
    others: dict[int, psutil.Process] = field(default_factory=dict)

    @property
    def ws_urls(self) -> list[str]:
        return [f"ws://127.0.0.1:{port}/ws" for port in (self.port, *self.others)]

    def cpu_s(self) -> tuple[float, float, float]:
        """Of the nodes, of their Redis, and stolen from the average core."""
        nodes = sum(map(cpu_s_of, (self.process, *self.others.values())))
        stolen = getattr(psutil.cpu_times(), "steal", 0) / (os.cpu_count() or 1)
        return nodes, cpu_s_of(self.redis) if self.redis else 0, stolen

    def memory_bytes(self) -> int:
        return sum(each.memory_info().rss for each in (self.process, *self.others.values()))

    async def post(self, path: str, **fields: object) -> str:
        """As the organiser. Gives the id in the answer; the floor has no tournaments to run."""
        if self.redis is None:
            return ""
        return str((await self._ask("POST", path, fields)).get("id", ""))

    async def get(self, path: str) -> dict[str, Any]:
        return await self._ask("GET", path, None)

    async def _ask(self, method: str, path: str, fields: object) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {next(iter(self.tokens.values()))}"}
        async with httpx.AsyncClient(headers=headers, timeout=60, verify=False) as http:
            response = await http.request(
                method, f"http://127.0.0.1:{self.port}{path}", json=fields
            )
        return dict(response.raise_for_status().json())


def cpu_s_of(process: psutil.Process) -> float:
    return float(sum(process.cpu_times()[:2]))


@contextmanager
def floor(players: int) -> Iterator[Target]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen([sys.executable, "-m", "bench.load.floor", str(port)])
    try:
        wait_until(lambda: _is_listening(port), "the floor to listen")
        yield Target(port, psutil.Process(process.pid), tokens=dict.fromkeys(_names(players)))
    finally:
        process.kill()
        process.wait()


@contextmanager
def flambeau(players: int, **env: str) -> Iterator[Target]:
    """`flambeau serve` as it comes: SQLite, and a Redis that syncs before it answers."""
    with Server(env=env) as server:
        processes = psutil.Process(server.process.pid), psutil.Process(server.redis_pid)
        yield Target(server.port, *processes, tokens=_enrol(server, players))


@contextmanager
def nodes(count: int, players: int) -> Iterator[Target]:
    """That many servers, on a PostgreSQL and a Redis of their own that syncs before it answers."""
    with Postgres() as postgres, RedisServer() as redis, ExitStack() as stack:
        flags = ("--redis-url", redis.url, "--database-url", postgres.new_database())
        servers = [stack.enter_context(Server(*flags)) for _ in range(count)]
        first, *others = ((each.port, psutil.Process(each.process.pid)) for each in servers)
        tokens = _enrol(servers[0], players)
        yield Target(*first, psutil.Process(redis.process.pid), tokens, dict(others))


def _enrol(server: Server, players: int) -> dict[str, str | None]:
    rng, users = Random(0), enumerate(_names(players))
    return dict(server.enrol([NewUser(n, rating=_rating(rng), arbiter=not i) for i, n in users]))


def _rating(rng: Random) -> int:
    return min(max(round(rng.gauss(1600, 300)), 600), 2800)


def _names(players: int) -> list[str]:
    return [f"player{number}" for number in range(players)]


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
