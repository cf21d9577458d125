"""Tells the other nodes, quickly and without guarantee. Whatever matters is also in a log."""

from collections.abc import Callable
from typing import Any

import msgspec

from app.engine.cluster.heartbeat import Heartbeat
from app.platform.errors import Unavailable
from app.platform.machine import Machine
from app.platform.redis import keys
from app.platform.redis.store import Store
from app.platform.tasks import Tasks

_EVERYONE = ""
_LISTEN_S = 1
_UNANSWERED_PINGS = 2


async def probe(store: Store, server: Any) -> None:
    """Subscribes, and publishes an empty batch. Redis's refusal of either is `Unavailable`."""
    await store.call(server.publish(store.channel, "probe []"))
    async with server.pubsub() as subscription:
        await store.call(subscription.subscribe(store.channel))
        await store.call(subscription.get_message(timeout=_LISTEN_S))


class Bus:
    def __init__(
        self, store: Store, heartbeat: Heartbeat, background: Tasks, machine: Machine
    ) -> None:
        self._store, self._heartbeat, self._background = store, heartbeat, background
        #: Where another node can reach this one alone.
        self.address = machine.token()
        #: Rises whenever something that we sent, or were sent, may have been lost.
        self.lapses = 0
        self._sender = self.address + " "
        self._handlers: dict[str, Callable[..., object]] = {}
        self._outgoing: dict[str, list[tuple[object, ...]]] = {}
        self._sending = False

    def subscribe(self, topic: str, handler: Callable[..., object]) -> None:
        self._handlers[topic] = handler

    def publish(self, topic: str, *arguments: object) -> None:
        """Call the topic's handler on every other node, with these arguments as JSON."""
        self.send(_EVERYONE, topic, *arguments)

    def send(self, address: str, *message: object) -> None:
        """As `publish`, for the one node at this address."""
        if not self._heartbeat.has_company:
            return
        self._outgoing.setdefault(address, []).append(message)
        if not self._sending:
            self._sending = True
            self._background.spawn(self._send())

    def broadcast(self, topic: str, *arguments: object) -> None:
        """Call the topic's handler on every node, this one included."""
        self.publish(topic, *arguments)
        if handler := self._handlers.get(topic):
            handler(*arguments)

    async def _send(self) -> None:
        try:
            while self._outgoing:
                batches, self._outgoing = self._outgoing, {}
                # A game's end goes before the result that its tournament tells everyone.
                messages = [
                    (self._channel(to), self._sender + msgspec.json.encode(batches[to]).decode())
                    for to in sorted(batches, reverse=True)
                ]
                await self._store.run("publish", keys.NODES, messages)
        except Unavailable:
            self.lapses += 1
            self._outgoing.clear()
        finally:
            self._sending = False

    def _channel(self, address: str) -> str:
        return f"{self._store.channel}:{address}" if address else self._store.channel

    async def listen(self) -> None:
        """Hear the other nodes until the connection breaks."""
        store, home, pings = self._store, self._store.home, 0
        demotions = home.demotions
        async with home.pubsub() as subscription:
            await store.call(subscription.subscribe(store.channel, self._channel(self.address)))
            self.lapses += 1
            # After a failover the old connection may stay open, and silent for ever.
            while pings <= _UNANSWERED_PINGS and store.home is home and home.demotions == demotions:
                message: Any = await store.call(subscription.get_message(timeout=_LISTEN_S))
                pings = 0 if message else pings + 1
                if not message:
                    await store.call(subscription.ping())
                elif message["type"] == "message" and not message["data"].startswith(self._sender):
                    self._hear(message["data"].partition(" ")[2])

    def _hear(self, batch: str) -> None:
        for topic, *arguments in msgspec.json.decode(batch):
            if handler := self._handlers.get(topic):
                handler(*arguments)
