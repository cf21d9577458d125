"""Long computation in the middle of a transaction."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, cast

from sqlalchemy import AdaptedConnection, Connection

T = TypeVar("T")


def aside(connection: Connection, compute: Callable[[], T]) -> T:
    """Database work runs on the event loop; this runs `compute` in a thread and frees the loop.

    The transaction stays open meanwhile. `compute` must not use the connection.
    """
    driver = cast(AdaptedConnection, connection.connection.dbapi_connection)
    return driver.run_async(lambda _: asyncio.to_thread(compute))
