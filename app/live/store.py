"""The connection to Redis. Any failure of it comes out as `Unavailable`."""

import hashlib
from collections.abc import Awaitable
from functools import cache
from importlib import resources
from typing import Any, TypeVar

import msgspec
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import NoScriptError, RedisError

from app.errors import Unavailable

T = TypeVar("T")

_TIMEOUT_S = 2
_pack = msgspec.msgpack.Encoder().encode


@cache
def _script(name: str) -> tuple[str, str]:
    source = (resources.files(__package__) / "scripts" / f"{name}.lua").read_text()
    return source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Store:
    def __init__(self, url: str) -> None:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=32,
            timeout=_TIMEOUT_S,
            socket_timeout=_TIMEOUT_S,
            socket_connect_timeout=_TIMEOUT_S,
            decode_responses=True,
            protocol=2,
            # One retry replaces a connection that a restart of Redis has broken.
            retry=Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,)),
        )
        self.redis: Any = Redis.from_pool(pool)
        # Channels ignore database numbers, so two deployments on one Redis would hear each other.
        self.channel = f"flambeau:{pool.connection_kwargs.get('db', 0)}"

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
