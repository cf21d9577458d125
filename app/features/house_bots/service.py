"""Finds house bots that are free, for an organiser who wants some."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from app.engine.cluster.lease import Lease
from app.engine.log.replica import LiveTournament
from app.features.house_bots.accounts import house_account
from app.features.house_bots.levels import LEVELS, Level, level_of
from app.features.house_bots.process import BotProcess
from app.main.node import Node
from app.platform.errors import TooMany, Unavailable
from app.platform.identity.user import User
from arena.game.events import Player
from arena.tournament.admission import admit

#: They all share one process.
MOST_AT_ONCE = 100

_PATIENCE_S = 10


async def hire(
    node: Node,
    keeper: BotProcess,
    live: LiveTournament,
    enter: Callable[[list[User]], Awaitable[object]],
    *,
    count: int,
    level: Level | None,
) -> list[tuple[User, Level]]:
    """Enter `count` bots. With no level, each is of the one that the tournament has fewest of."""
    live.state.require_open()
    admit(live.state.settings.entry, Player("", 0, False, True), password=None, by_organiser=True)
    hired = []
    async with _alone(node) as lease:
        # Another node may have hired a moment ago.
        await node.hosts.refresh()
        engaged = await keeper.engaged()
        if len(engaged) + count > MOST_AT_ONCE:
            raise TooMany(
                f"At most {MOST_AT_ONCE} house bots play at once, and {len(engaged)} are in events",
                code="tooManyHouseBots",
            )
        present = Counter(level_of(name) for name, event in engaged.items() if event == live.id)
        taken = {*engaged, *live.state.removed}
        for _ in range(count):
            chosen = level or min(LEVELS, key=present.__getitem__)
            user = await _free_bot(node, chosen, taken)
            await lease.renew()
            present[chosen] += 1
            hired.append((user, chosen))
        await enter([user for user, _ in hired])
    return hired


async def _free_bot(node: Node, level: Level, taken: set[str]) -> User:
    serial = 0
    while True:
        serial += 1
        if (name := level.name(serial)) not in taken:
            taken.add(name)
            if user := await house_account(node.accounts, name, level.rating):
                return user


@asynccontextmanager
async def _alone(node: Node) -> AsyncIterator[Lease]:
    """So that two organisers, on any nodes, are never given the same bot."""
    lease = Lease(node.store, "house-hiring")
    try:
        async with asyncio.timeout(_PATIENCE_S):
            while not await lease.take():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    except TimeoutError:
        raise Unavailable("Other house bots are being entered; try again") from None
    try:
        yield lease
    finally:
        with suppress(Unavailable):
            await lease.release()
