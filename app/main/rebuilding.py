"""Rebuilding the read model: on request, and whenever a starting node finds it unfinished."""

from collections.abc import Callable

from app.engine.archive.rebuild import TIMEOUT_S, Rebuild
from app.features.history.summary import summary_steps
from app.platform.sql.database import Database
from app.transport.steps import at_once


async def rebuild_history(url: str, report: Callable[[str], object], *, anew: bool) -> list[str]:
    """Gives the ids of the logs that could not be read."""
    database = Database(url, timeout_s=TIMEOUT_S)
    await database.open()
    try:
        rebuild = Rebuild(database, lambda host: at_once(summary_steps(host)), report)
        if anew:
            await rebuild.begin()
        await rebuild.finish()
        return rebuild.unreadable
    finally:
        await database.close()
