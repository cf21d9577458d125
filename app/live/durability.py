"""What an outside Redis, as it is configured, could lose."""

from contextlib import suppress
from typing import Any

from app.errors import Unavailable
from app.live.store import Store


async def risks(store: Store) -> list[str]:
    """A managed Redis may refuse to say, and is then given the benefit of the doubt."""
    found: dict[str, None] = {}
    for server in store.primaries():
        facts: dict[str, Any] = {}
        with suppress(Unavailable):
            facts |= await store.call(server.info())
            facts |= await store.call(server.config_get("appendfsync"))
        found |= dict.fromkeys(_risks(facts))
    return list(found)


def _risks(facts: dict[str, Any]) -> list[str]:
    found = []
    if (policy := facts.get("maxmemory_policy", "noeviction")) != "noeviction":
        found.append(
            f"Redis may evict keys, and so games in play (maxmemory-policy is {policy}). "
            "Set maxmemory-policy noeviction"
        )
    if facts.get("aof_enabled") == 0:
        found.append(
            "Redis keeps no log on disk, so its restart loses games and tournaments in play. "
            "Set appendonly yes and appendfsync always"
        )
    elif (sync := facts.get("appendfsync", "always")) != "always":
        found.append(
            f"Redis answers before its disk has the data (appendfsync is {sync}), so a crash can "
            "lose the last moves. Set appendfsync always"
        )
    return found
