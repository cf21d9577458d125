"""After a change to a team or the roster, the caller's next read shows what follows from it."""

from collections.abc import AsyncIterator

from fastapi import Depends, Request

from app.transport.auth import NodeDep


async def _follow_up(request: Request, node: NodeDep) -> AsyncIterator[None]:
    yield
    if request.method != "GET":
        await node.upkeep.catch_up(everywhere=True)


FOLLOWED_BY_UPKEEP = Depends(_follow_up, scope="function")
