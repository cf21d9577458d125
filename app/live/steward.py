"""Competes for a tournament's lease, and runs its director and archiver while we hold it."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from app.errors import Unavailable
from app.live import archiver, director
from app.live.background import Background, repeat
from app.live.followed import LiveTournament
from app.live.lease import RENEW_S, Lease

if TYPE_CHECKING:
    from app.node import Node

log = logging.getLogger(__name__)

_RELEASE_S = 0.5


async def look_after(node: "Node", live: LiveTournament) -> None:
    while _is_followed(node, live):
        lease = Lease(node.lifeline, live.id)
        with suppress(Unavailable):
            if await lease.take():
                await _hold(node, live, lease)
        await asyncio.sleep(RENEW_S)


async def _hold(node: "Node", live: LiveTournament, lease: Lease) -> None:
    if live.state.is_listed and live.state.started_ms is not None:
        facts = {"event": "takeover", "tournament": live.id}
        log.info("This node takes over tournament %s", live.id, extra=facts)
    ours = node.archivers[live.id] = archiver.Archiver(node, live)
    duties = Background()
    duties.spawn(repeat(director.Director(node, live, lease.token).step, director.TICK_S))
    duties.spawn(repeat(ours.step, archiver.TICK_S))
    try:
        while _is_followed(node, live):
            await asyncio.sleep(RENEW_S)
            with suppress(Unavailable):
                if not await lease.renew():
                    return
    finally:
        if node.archivers.get(live.id) is ours:
            del node.archivers[live.id]
        await duties.stop()
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_RELEASE_S):
                await lease.release()


def _is_followed(node: "Node", live: LiveTournament) -> bool:
    return node.tournaments.live.get(live.id) is live
