"""Turns a secret into its user, from memory where it can.

Bots authenticate on every move, and games must go on while SQL is away. So a grant is kept until
its user is revised, and one query a second, however many are playing, asks who has been.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from app.features.accounts.credentials import Grant, Kind, digest, load_grants, load_grants_of
from app.features.accounts.users import load_retired, load_revisions, name_digest, revise
from app.platform.errors import Unavailable
from app.platform.sql.database import Database
from app.platform.sql.lookup import Lookup

T = TypeVar("T")

_REMEMBERED = 100_000
_CHECK_EVERY_MS = 1_000
_TRUSTED_MS = 2_000


class Access:
    def __init__(self, database: Database, now_ms: Callable[[], int]) -> None:
        self._database = database
        self._now_ms = now_ms
        #: Called with the digest of each secret that is read from SQL for the first time.
        self.on_new: Callable[[str], None] = lambda key: None
        #: Each is called with the id of every user who is revised, here or elsewhere.
        self.on_revised: list[Callable[[str], None]] = []
        self._stored = Lookup(database, load_grants)
        self._grants: OrderedDict[str, Grant] = OrderedDict()
        self._revisions: dict[str, int] = {}
        self._latest_revision = 0
        self._check: asyncio.Task[None] | None = None
        #: How long a request waits to hear of revocations, after a quiet spell.
        self.patience_ms = 300
        self._asked_ms = 0
        self._current_at_ms = 0

    async def grant(self, kind: Kind, secret: str) -> Grant | None:
        key = digest(secret)
        if key in self._grants:
            await self.hear_of_revisions()
        grant = self._grants.get(key)
        if grant is None or grant.revision < self._revisions.get(grant.user.id, 0):
            grant = await self._stored.get(key)
        if grant is None or (grant.expires_ms is not None and grant.expires_ms <= self._now_ms()):
            self._grants.pop(key, None)
            return None
        if key not in self._grants:
            self.on_new(key)
        self._remember(key, grant)
        return grant if grant.kind is kind and not grant.user.is_barred(self._now_ms()) else None

    async def preload(self, key: str) -> None:
        """Another node's client may come to this one while SQL is away."""
        if key not in self._grants and (grant := await self._stored.get(key)):
            self._remember(key, grant)

    async def expect(self, names: Iterable[str]) -> None:
        """Those who were playing before this node started may come while SQL is away."""
        if ids := list({name.lower() for name in names}):
            with suppress(Unavailable):
                found = await self._database.read(lambda c: load_grants_of(c, ids))
                for key, grant in found.items():
                    self._remember(key, grant)

    def _remember(self, key: str, grant: Grant) -> None:
        self._grants[key] = grant
        self._grants.move_to_end(key)
        if len(self._grants) > _REMEMBERED:
            self._grants.popitem(last=False)

    async def change(self, user_id: str, work: Callable[[Connection], T]) -> T:
        """Run a write after which the user's remembered grants may be wrong."""
        revision, result = await self._database.write(lambda c: (revise(c, user_id), work(c)))
        self._note(user_id, revision)
        return result

    async def catch_up(self) -> None:
        """Hear of every revision made until now."""
        await self._read_revisions(self._now_ms())

    async def hear_of_revisions(self) -> None:
        now_ms = self._now_ms()
        # Distances, not differences: the wall clock may be set back.
        is_due = abs(now_ms - self._asked_ms) >= _CHECK_EVERY_MS
        if self._check is None or (is_due and self._check.done()):
            self._asked_ms = now_ms
            self._check = asyncio.create_task(self._read_revisions(now_ms))
        # After a quiet spell the answer is worth a wait, but never one that costs a game.
        patience_ms = self.patience_ms - abs(now_ms - self._asked_ms)
        if abs(now_ms - self._current_at_ms) >= _TRUSTED_MS and patience_ms > 0:
            await asyncio.wait([self._check], timeout=patience_ms / 1000)

    async def _read_revisions(self, asked_ms: int) -> None:
        after = self._latest_revision
        try:
            revisions, retired = await self._database.read(partial(_load_news, after))
        except Unavailable:
            return
        # An id that was given up has no row left to be revised in.
        for user_id in {grant.user.id for grant in self._grants.values()} if retired else ():
            if revision := retired.get(name_digest(user_id)):
                self._note(user_id, revision)
        for user_id, revision in revisions.items():
            self._note(user_id, revision)
            self._latest_revision = max(self._latest_revision, revision)
        self._current_at_ms = asked_ms

    def _note(self, user_id: str, revision: int) -> None:
        for listener in self.on_revised:
            listener(user_id)
        self._revisions[user_id] = max(revision, self._revisions.get(user_id, 0))


def _load_news(after: int, connection: Connection) -> tuple[dict[str, int], dict[str, int]]:
    revisions = load_revisions(connection, after)
    return revisions, load_retired(connection, after) if revisions else {}
