"""Whether Redis, as it is configured, is fit to hold games."""

from contextlib import suppress
from typing import Any

from redis.exceptions import NoPermissionError

from app.engine.log.bus import probe
from app.platform.errors import Unavailable
from app.platform.redis.store import Store
from arena.errors import Refused


async def risks(store: Store) -> list[str]:
    """Refuses a Redis that would lose games or delay moves. Gives lesser risks, to warn of."""
    faults: list[str] = []
    lesser: list[str] = []
    for server in store.primaries():
        facts = await _facts(store, server)
        faults += _faults(facts) + await _channel_faults(store, server)
        lesser += _lesser_risks(facts)
    if faults:
        raise Refused(". ".join(dict.fromkeys(faults)))
    return list(dict.fromkeys(lesser))


async def _facts(store: Store, server: Any) -> dict[str, Any]:
    """A managed Redis may refuse either question, or both."""
    facts: dict[str, Any] = {}
    with suppress(Unavailable):
        info = await store.call(server.info())
        if "maxmemory_policy" in info:
            facts["maxmemory-policy"] = info["maxmemory_policy"]
        if "aof_enabled" in info:
            facts["appendonly"] = "yes" if info["aof_enabled"] else "no"
    with suppress(Unavailable):
        facts |= await store.call(
            server.config_get("maxmemory-policy", "appendonly", "appendfsync")
        )
    return facts


def _faults(facts: dict[str, Any]) -> list[str]:
    found = []
    if (policy := facts.get("maxmemory-policy", "noeviction")) != "noeviction":
        found.append(
            f"Redis may evict keys, and so games in play (maxmemory-policy is {policy}). "
            "Set maxmemory-policy noeviction"
        )
    if facts.get("appendonly") == "no":
        found.append(
            "Redis keeps no log on disk, so its restart would lose games and tournaments in play. "
            "Set appendonly yes and appendfsync always, first with CONFIG SET and then in its file"
        )
    return found


def _lesser_risks(facts: dict[str, Any]) -> list[str]:
    found = []
    if unknown := [name for name in ("appendonly", "maxmemory-policy") if name not in facts]:
        found.append(
            f"Redis does not tell its {' or '.join(unknown)}. "
            "Make sure of appendonly yes and maxmemory-policy noeviction, or games can be lost"
        )
    if (sync := facts.get("appendfsync", "always")) != "always":
        found.append(
            f"Redis answers before its disk has the data (appendfsync is {sync}), so a crash can "
            "lose the last moves. Set appendfsync always"
        )
    return found


async def _channel_faults(store: Store, server: Any) -> list[str]:
    try:
        await probe(store, server)
    except Unavailable as error:
        # A shard that is away is no fault of its settings, and must not keep a node from starting.
        if isinstance(error.__cause__, NoPermissionError):
            return [
                f"The Redis user may not publish and subscribe on the channel {store.channel}, so "
                "moves would reach players late. Allow it: ACL SETUSER name &flambeau:* +@pubsub"
            ]
    return []
