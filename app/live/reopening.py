"""Brings a finished tournament back among the live ones, for a ruling of the arbiter's."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from app.live import codec, keys
from app.live.followed import LiveTournament
from app.live.resends import Attempt
from app.live.tournaments import Command
from arena.tournament.events import Decision

if TYPE_CHECKING:
    from app.node import Node


async def overrule(
    node: "Node", live: LiveTournament, command: Command, attempt: Attempt | None = None
) -> LiveTournament:
    """Submit a command that may come after the finish. Gives the tournament as now followed."""
    if live.state.finished and not await node.tournaments.is_done(live, attempt):
        # A command that will be refused, or has nothing to do, should wake nothing.
        if not command(live.state, node.time.now_ms()):
            return live
        archived = await node.archive.tournament_log(live.id)
        await revive(node, live.id, codec.unpack(archived) if archived else [])
    await node.tournaments.submit(live, command, attempt)
    if live.state.first_finished_ms is None:
        return live
    # The archiver may have put it away meanwhile. It looks for a later ruling as its last step.
    await revive(node, live.id)
    await node.tournaments.refresh()
    return await node.tournaments.get(live.id)


async def revive(node: "Node", tournament: str, archived: Sequence[str] = ()) -> None:
    decisions = await asyncio.to_thread(_count_decisions, archived)
    await node.store.run("revive", keys.prefix(tournament), (list(archived), decisions))
    await node.store.call(node.store.redis.zadd(keys.LIVE, {tournament: node.time.now_ms()}))


def _count_decisions(entries: Sequence[str]) -> int:
    return sum(isinstance(codec.decode(entry), Decision) for entry in entries)
