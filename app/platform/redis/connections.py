"""Commands to one Redis server, over redis-py's connections and around its pool.

Its own way checks the connection, records metrics and starts a task for each command. On a busy
loop that takes several more turns, and every move waits for them. With the pool, the `cpu` scene of
the load benchmark costs 7% more a move.
"""

import asyncio
from collections import Counter
from typing import Any

from redis.asyncio import Connection, ConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import MasterDownError, ReadOnlyError

AT_ONCE = 32
#: By URL, so that what the heartbeat finds out also moves the connections that only read.
_demotions: Counter[str] = Counter()


class Connections(Redis):
    """It takes single commands. A subscription has a connection of its own, from the pool."""

    def __init__(self, url: str, timeout_s: float) -> None:
        pool = ConnectionPool.from_url(
            url,
            socket_timeout=timeout_s,
            socket_connect_timeout=timeout_s,
            decode_responses=True,
            protocol=2,
            retry=Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,)),
        )
        super().__init__(connection_pool=pool)
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._url, self._timeout_s = url, timeout_s
        #: Each connection, with the count of demotions when it was last used.
        self._all: dict[Connection, int] = {}
        self._idle: list[Connection] = []

    @property
    def demotions(self) -> int:
        """How often this address has led to a replica. Older connections may still lead there."""
        return _demotions[self._url]

    async def execute_command(self, *words: Any, **options: Any) -> Any:
        """A connection that fails or is given up on closes itself, and reopens at its next use."""
        async with asyncio.timeout(self._timeout_s), self._turns:
            connection = self._idle.pop() if self._idle else self._new()
            try:
                if self._all[connection] != (demotions := self.demotions):
                    self._all[connection] = demotions
                    await connection.disconnect(nowait=True)
                return await self._ask(connection, words, options)
            except (ReadOnlyError, MasterDownError):
                # After a failover the old primary stays up, while the address moves on.
                _demotions[self._url] += 1
                raise
            except RedisConnectionError:
                # Redis may have restarted since this connection was last used.
                await connection.disconnect(nowait=True)
                return await self._ask(connection, words, options)
            finally:
                self._idle.append(connection)

    async def aclose(self, close_connection_pool: bool | None = None) -> None:
        for connection in list(self._all):
            await connection.disconnect(nowait=True)
        await super().aclose(close_connection_pool=True)

    def _new(self) -> Connection:
        pool: Any = self.connection_pool
        connection: Connection = pool.make_connection()
        connection.socket_timeout = None
        self._all[connection] = self.demotions
        return connection

    async def _ask(
        self, connection: Connection, words: tuple[Any, ...], options: dict[str, Any]
    ) -> Any:
        await connection.send_packed_command(connection.pack_command(*words), check_health=False)
        return await self.parse_response(connection, words[0], **options)
