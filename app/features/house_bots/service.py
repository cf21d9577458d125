"""Finds house bots that are free, for an organiser who wants some."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from app.engine.cluster.lease import Lease
from app.engine.tournament.hosted import LiveTournaments
from app.engine.tournament.hosts import Hosts
from app.features.accounts.service import Accounts
from app.features.entries.service import Entries
from app.features.house_bots.accounts import house_account
from app.features.house_bots.levels import LEVELS, Level, level_of
from app.features.house_bots.process import BotProcess
from app.features.house_bots.schemas import HouseBotEntries, HouseBotEntry
from app.features.tournaments.service import Finder
from app.platform.errors import TooMany, Unavailable
from app.platform.identity.caller import Caller
from app.platform.identity.user import User
from app.platform.redis.resends import Attempt
from app.platform.redis.store import Store
from arena.game.events import Player
from arena.tournament.admission import admit

#: They all share one process.
MOST_AT_ONCE = 100

_PATIENCE_S = 10


class HouseBots:
    def __init__(
        self,
        finder: Finder,
        tournaments: LiveTournaments,
        hosts: Hosts,
        entries: Entries,
        accounts: Accounts,
        process: BotProcess,
        store: Store,
    ) -> None:
        self._finder, self._tournaments, self._hosts = finder, tournaments, hosts
        self._entries, self._accounts = entries, accounts
        self._process, self._store = process, store

    async def enter(
        self, caller: Caller, id: str, attempt: Attempt, *, count: int, level: Level | None
    ) -> HouseBotEntries:
        """With no level, each is of the one that the tournament has fewest of."""
        live = await self._finder.organised(caller, id)
        if await self._tournaments.is_done(live, attempt):
            return _listed([name for name in live.state.entrants if level_of(name)][-count:])
        live.state.require_open()
        admit(
            live.state.settings.entry, Player("", 0, False, True), password=None, by_organiser=True
        )
        hired = []
        async with _alone(self._store) as lease:
            # Another node may have hired a moment ago.
            await self._hosts.refresh()
            engaged = await self._process.engaged()
            if len(engaged) + count > MOST_AT_ONCE:
                raise TooMany(
                    "At most {limit} house bots play at once, and {count} are in events",
                    code="tooManyHouseBots",
                    limit=MOST_AT_ONCE,
                    count=len(engaged),
                )
            present = Counter(level_of(name) for name, event in engaged.items() if event == live.id)
            taken = {*engaged, *live.state.removed}
            for _ in range(count):
                chosen = level or min(LEVELS, key=present.__getitem__)
                hired.append(await self._free_bot(chosen, taken))
                await lease.renew()
                present[chosen] += 1
            await self._entries.enter_all(live, caller, hired, attempt)
        return _listed([user.name for user in hired])

    async def _free_bot(self, level: Level, taken: set[str]) -> User:
        serial = 0
        while True:
            serial += 1
            if (name := level.name(serial)) not in taken:
                taken.add(name)
                if user := await house_account(self._accounts, name, level.rating):
                    return user


def _listed(names: list[str]) -> HouseBotEntries:
    return HouseBotEntries(
        [HouseBotEntry(name, level.number) for name in names if (level := level_of(name))]
    )


@asynccontextmanager
async def _alone(store: Store) -> AsyncIterator[Lease]:
    """So that two organisers, on any nodes, are never given the same bot."""
    lease = Lease(store, "house-hiring")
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
