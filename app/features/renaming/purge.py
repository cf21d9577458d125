"""Has the stores write their files anew, so that what was deleted is no longer in them."""

import asyncio
import logging
from typing import Any

from redis.exceptions import ResponseError

from app.platform.errors import Unavailable
from app.platform.redis.store import Store
from app.platform.sql.database import Database

log = logging.getLogger(__name__)


async def purge(database: Database, store: Store) -> None:
    await database.compact()
    for server in store.primaries():
        try:
            await _rewrite_journal(store, server)
        except Unavailable as error:
            # A hosted Redis may forbid these commands, and then sees to its own files.
            if not isinstance(error.__cause__, ResponseError):
                raise
            log.warning("Redis did not rewrite its append-only file: %s", error.__cause__)


async def _rewrite_journal(store: Store, server: Any) -> None:
    async def until_at_rest() -> bool:
        while True:
            state = await store.call(server.info("persistence"))
            if not (state.get("aof_rewrite_in_progress") or state.get("aof_rewrite_scheduled")):
                return bool(state.get("aof_enabled"))
            await asyncio.sleep(0.05)

    # One that is under way began before the deletion.
    if await until_at_rest():
        await store.call(server.bgrewriteaof())
        await until_at_rest()
