"""Sees each renaming through to its end. One node works at a time, and any can take over."""

import asyncio
import time
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from sqlalchemy import Connection, delete, insert, select, update

from app.engine.cluster.lease import RENEW_S, Lease
from app.engine.log.bus import Bus
from app.engine.tournament.rewrites import Rewrites
from app.features.accounts.service import Accounts
from app.features.accounts.tables import retired_names
from app.features.accounts.users import name_digest
from app.features.renaming.in_redis import LiveNames
from app.features.renaming.in_sql import rename_in_sql, rename_in_texts
from app.features.renaming.purge import purge
from app.features.renaming.renaming import Renaming
from app.features.renaming.tables import renamings
from app.features.roster.copy import RosterCopy
from app.platform.errors import Unavailable
from app.platform.redis.store import Store
from app.platform.sql.database import Database
from app.platform.sql.dialects import upsert
from app.platform.tasks import Duties, Tasks, repeat
from arena.errors import Refused

_LOOK_S = 5
_PATIENCE_S = 8
#: Whoever can sign up can also delete, so purging gets at most this share of the time.
_PURGING_SHARE = 0.1
#: For the same reason, deletions hold up the pairings of events in play at most this often.
_CALM_S = 60
_TOPIC = "revised"


def begin(connection: Connection, renaming: Renaming) -> None:
    """In the transaction that asks for it, which holds the accounts' lock."""
    names = {renaming.old.lower(), renaming.new.lower()}
    if any(names & {each.old.lower(), each.new.lower()} for each in load_due(connection)):
        raise Refused("This account is being renamed; try again in a moment", code="renaming")
    connection.execute(insert(renamings).values(old_id=renaming.old.lower(), **asdict(renaming)))
    # Nobody may sign up with the new name meanwhile.
    kept = {"digest": name_digest(renaming.new), "heir_id": renaming.old.lower()}
    upsert(connection, retired_names, [kept | {"revision": 0, "is_purged": True}])


def load_due(connection: Connection) -> list[Renaming]:
    query = select(*renamings.c["old", "new", "is_deletion", "real_name"])
    return [Renaming(*row) for row in connection.execute(query)]


class Renamer:
    def __init__(
        self,
        database: Database,
        store: Store,
        live: LiveNames,
        rewrites: Rewrites,
        accounts: Accounts,
        roster: RosterCopy,
        bus: Bus,
        duties: Duties,
    ) -> None:
        self._database, self._store, self._live, self._rewrites = database, store, live, rewrites
        self._access, self._roster, self._bus, self._duties = accounts.access, roster, bus, duties
        #: The logs that have each name, so that a long wait does not read all of them again.
        self._found: dict[Renaming, list[str]] = {}
        self._may_purge_s = self._may_disturb_s = 0.0
        self._turn = asyncio.Lock()
        bus.subscribe(_TOPIC, lambda: duties.spawn(self._access.catch_up()))

    def start(self) -> None:
        self._duties.spawn(repeat(self._work, _LOOK_S))

    async def spread(self) -> None:
        """Have every node hear now, and not within a second, of the accounts that have changed."""
        self._bus.publish(_TOPIC)
        await self._access.catch_up()
        await self._roster.refresh()

    async def finish(self, *wanted: Renaming) -> bool:
        """Wait a while for it. If this gives False, it goes on in the background."""
        with suppress(TimeoutError, Unavailable):
            async with asyncio.timeout(_PATIENCE_S):
                while True:
                    await asyncio.wait([self._duties.spawn(self._work())])
                    due, unpurged = await self._database.read(_load_work)
                    if set(due).isdisjoint(wanted) and not (wanted[0].is_deletion and unpurged):
                        return True
                    await asyncio.sleep(0.2)
        return False

    async def _work(self) -> None:
        async with self._turn:
            if not any(await self._database.read(_load_work)):
                return
            if not await (lease := Lease(self._store, "renaming")).take():
                return
            (renewal := Tasks()).spawn(repeat(lease.renew, RENEW_S))
            try:
                may_disturb = time.monotonic() >= self._may_disturb_s
                for renaming in await self._database.read(load_due):
                    await self._rename(renaming, may_disturb)
                await self._purge()
            finally:
                await renewal.stop()
                await lease.release()

    async def _rename(self, renaming: Renaming, may_disturb: bool) -> None:
        live = self._live
        if renaming not in self._found:
            found = await live.logs_naming(renaming)
            await live.rename_in_chats(renaming, found)
            self._found[renaming] = found
        for id in self._found[renaming]:
            if await live.is_rating(id, renaming):
                return
        if renaming.is_deletion and any(map(live.has_play, self._found[renaming])):
            if not may_disturb:
                return
            self._may_disturb_s = time.monotonic() + _CALM_S
        found = self._found.pop(renaming)
        await rename_in_texts(self._database, renaming, found)
        for id in dict.fromkeys([*found, *await live.logs_naming(renaming)]):
            await live.rename_in_log(id, renaming)
        await live.rename_seat(renaming)
        await rename_in_sql(self._database, renaming)
        await self.spread()
        await self._rewrites.announce()
        await live.rename_in_chats(renaming, found)
        # A node that had yet to hear of it may have written the old name once more.
        if not await live.logs_naming(renaming) and await live.forget_presence(renaming):
            done = delete(renamings).where(renamings.c.old_id == renaming.old.lower())
            await self._database.write(lambda connection: connection.execute(done))

    async def _purge(self) -> None:
        _, unpurged = await self._database.read(_load_work)
        if unpurged and (began_s := time.monotonic()) >= self._may_purge_s:
            await purge(self._database, self._store)
            self._may_purge_s = began_s + (time.monotonic() - began_s) / _PURGING_SHARE
            await self._database.write(partial(_mark_purged, unpurged))


def _load_work(connection: Connection) -> tuple[list[Renaming], list[str]]:
    """The renamings that are due, and the finished ones that the stores' files may still show."""
    due = load_due(connection)
    query = select(retired_names.c.digest).where(
        ~retired_names.c.is_purged, retired_names.c.heir_id.not_in([each.new for each in due])
    )
    return due, list(connection.scalars(query))


def _mark_purged(digests: list[str], connection: Connection) -> None:
    marked = update(retired_names).values(is_purged=True)
    connection.execute(marked.where(retired_names.c.digest.in_(digests)))
