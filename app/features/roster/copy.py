"""This node's copy of the roster, so that a name can be shown without asking the database."""

import asyncio
from collections import Counter
from functools import partial

from app.features.accounts.grants import Access
from app.features.roster.member import Member
from app.features.roster.store import load_members
from app.platform.sql.database import Database


class RosterCopy:
    """No log holds a real name, so a correction or a removal reaches every page, past or live."""

    def __init__(self, database: Database, access: Access) -> None:
        self._database = database
        #: By user id.
        self.members: dict[str, Member] = {}
        #: Grows with every change.
        self.version = 0
        self._namesakes: frozenset[str] | None = None
        self._stale: set[str] = set()
        self._turn = asyncio.Lock()
        access.on_revised.append(self._stale.add)

    @property
    def namesakes(self) -> frozenset[str]:
        """The ids of those who share their name."""
        if self._namesakes is None:
            counts = Counter(member.name.casefold() for member in self.members.values())
            shared = (id for id, m in self.members.items() if counts[m.name.casefold()] > 1)
            self._namesakes = frozenset(shared)
        return self._namesakes

    async def load(self) -> None:
        self._stale.clear()
        self.members = await self._database.read(load_members)
        self._namesakes = None

    async def refresh(self) -> None:
        """Read again the lines of those who are known to have been revised."""
        async with self._turn:
            if not (ids := list(self._stale)):
                return
            self._stale.clear()
            try:
                found = await self._database.read(partial(load_members, user_ids=ids))
            except BaseException:
                self._stale.update(ids)
                raise
            for user_id in ids:
                if (member := found.get(user_id)) != self.members.pop(user_id, None):
                    self.version += 1
                    self._namesakes = None
                if member:
                    self.members[user_id] = member
