"""The connection to Redis. Any failure of it comes out as `Unavailable`."""

import hashlib
from collections.abc import AsyncIterator, Awaitable
from functools import cache
from importlib import resources
from typing import Any, TypeVar
from urllib.parse import urlsplit, urlunsplit

import msgspec
from redis.exceptions import NoScriptError, RedisError, ResponseError

from app.platform.errors import Unavailable
from app.platform.patience import Patience
from app.platform.redis import keys
from app.platform.redis.cluster import Address, Cluster
from app.platform.redis.connections import Connections

T = TypeVar("T")

_pack = msgspec.msgpack.Encoder().encode


@cache
def _script(name: str) -> tuple[str, str]:
    source = (resources.files(__package__) / "scripts" / f"{name}.lua").read_text()
    return source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Store:
    """`redis` may be a cluster, so give it commands of one key, and no pipelines."""

    def __init__(self, url: str, patience: Patience | None = None) -> None:
        self._url, self.patience = urlsplit(url), patience or Patience()
        self.redis: Any = Connections(url, self.patience.command_s)
        self.cluster: Cluster | None = None
        # Channels ignore database numbers, so two deployments on one Redis would hear each other.
        self.channel = f"flambeau:{self.redis.connection_pool.connection_kwargs.get('db', 0)}"

    async def open(self) -> None:
        """Find out whether the URL names one Redis, or a member of a cluster."""
        if slots := await self.call(self._slots()):
            await self.redis.aclose()
            self.redis = self.cluster = Cluster(self._connect_member, slots)

    @property
    def home(self) -> Any:
        """The server that keeps the heartbeats, and through which nodes talk."""
        try:
            return self.cluster.holder(keys.NODES) if self.cluster else self.redis
        except RedisError as error:
            raise Unavailable from error

    def primaries(self) -> list[Any]:
        return self.cluster.primaries() if self.cluster else [self.redis]

    async def scan(self, pattern: str) -> AsyncIterator[str]:
        """Without ever holding Redis up. A key may come twice."""
        for server in self.primaries():
            cursor = None
            while cursor != 0:
                cursor, found = await self.call(server.scan(cursor or 0, pattern, 1000))
                for key in found:
                    yield key

    async def _slots(self) -> Any:
        try:
            return await self.redis.execute_command("CLUSTER", "SLOTS")
        except ResponseError:
            return None

    def _connect_member(self, address: Address) -> Any:
        host = address[0] or self._url.hostname or ""
        user, at, _ = self._url.netloc.rpartition("@")
        place = f"[{host}]" if ":" in host else host
        scheme = "rediss" if self._url.scheme == "rediss" else "redis"
        query = self._url.query
        return Connections(
            urlunsplit((scheme, f"{user}{at}{place}:{address[1]}", "", query, "")),
            self.patience.command_s,
        )

    async def call(self, command: Awaitable[T]) -> T:
        try:
            return await command
        except (RedisError, OSError) as error:
            raise Unavailable from error

    async def run(self, script: str, key: str, argument: object) -> Any:
        """Run `scripts/<script>.lua`, which finds `argument` as MessagePack in ARGV[1]."""
        return await self.call(self._run(script, key, _pack(argument)))

    async def _run(self, script: str, key: str, argument: bytes) -> Any:
        source, sha = _script(script)
        try:
            return await self.redis.evalsha(sha, 1, key, argument)
        except NoScriptError:
            return await self.redis.eval(source, 1, key, argument)

    async def close(self) -> None:
        await self.redis.aclose()


class Lifeline(Store):
    """A second connection, for heartbeats and leases, which must never queue behind other work."""
