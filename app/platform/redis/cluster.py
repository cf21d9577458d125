"""Sends each command to the shard of a Redis Cluster that holds its key.

redis-py's cluster client retries, sleeps and rediscovers the cluster inside a command. Clocks need
to know which shard is away and to hear so at once, so here each shard has a plain client.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from redis.commands import AsyncCoreCommands
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.event import EventDispatcher
from redis.exceptions import ClusterDownError, MovedError, RedisError

Address = tuple[str, int]

_ASK_S = 0.5


class Cluster(AsyncCoreCommands):
    """It takes commands of one key. A slot that is being moved is away until it has arrived."""

    def __init__(self, connect: Callable[[Address], Any], slots: list[Any]) -> None:
        self._connect = connect
        self._event_dispatcher = EventDispatcher()
        self._clients: dict[Address, Any] = {}
        self._members: list[Address] = []
        self._owners: list[Address | None] = []
        self._ranges: list[tuple[int, int, Address]] = []
        #: For each primary, a hash tag that it holds. Every node finds the same ones.
        self.tags: dict[Address, str] = {}
        self._learn(slots)

    async def execute_command(self, *words: Any, **options: Any) -> Any:
        key = words[3] if words[0] in ("EVAL", "EVALSHA") else words[1]
        try:
            return await self.holder(key).execute_command(*words, **options)
        except MovedError:
            await self.refresh()
            return await self.holder(key).execute_command(*words, **options)

    def holder(self, key: str) -> Any:
        owner = self._owner(key)
        if owner is None:
            raise ClusterDownError("no shard holds this key")
        return self._client(owner)

    def tag_beside(self, key: str) -> str | None:
        owner = self._owner(key)
        return owner and self.tags[owner]

    def primaries(self) -> list[Any]:
        return [self._client(address) for address in self.tags]

    async def refresh(self) -> None:
        """Learn of failovers and moved slots, from the first member that answers."""
        for address in list(self._members):
            with suppress(RedisError, OSError):
                async with asyncio.timeout(_ASK_S):
                    slots = await self._client(address).execute_command("CLUSTER", "SLOTS")
                self._learn(slots)
                self._members.sort(key=lambda member: member != address)
                return

    async def aclose(self) -> None:
        for client in self._clients.values():
            await client.aclose()

    def _owner(self, key: str) -> Address | None:
        return self._owners[key_slot(key.encode())]

    def _client(self, address: Address) -> Any:
        if address not in self._clients:
            self._clients[address] = self._connect(address)
        return self._clients[address]

    def _learn(self, slots: list[Any]) -> None:
        members = {(host, port) for _, _, *nodes in slots for host, port, *_ in nodes}
        self._members = list(members) or self._members
        ranges = sorted((first, last, (owner[0], owner[1])) for first, last, owner, *_ in slots)
        if ranges == self._ranges and self._owners:
            return
        self._ranges, self._owners, self.tags = ranges, [None] * REDIS_CLUSTER_HASH_SLOTS, {}
        for first, last, owner in ranges:
            self._owners[first : last + 1] = [owner] * (last + 1 - first)
        for _, _, owner in ranges:
            if owner not in self.tags:
                self.tags[owner] = next(t for t in map(str, count()) if self._owner(t) == owner)
