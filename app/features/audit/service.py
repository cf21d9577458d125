import asyncio
from functools import partial

from app.features.audit import store
from app.features.audit.store import AuditLine
from app.platform.identity.caller import Caller
from app.platform.sql.database import Database
from app.platform.tasks import Tasks, until_done

#: An arbiter must not wait for a database that is away. The line is stored when it is back.
_PATIENCE_S = 1


class Audit:
    def __init__(self, database: Database, background: Tasks) -> None:
        self._database, self._background = database, background

    async def record(self, line: AuditLine) -> None:
        write = partial(self._database.write, partial(store.add_lines, added=[line]))
        await asyncio.wait([self._background.spawn(until_done(write, 1))], timeout=_PATIENCE_S)

    async def read(self, caller: Caller, user: str, target: str, page: int) -> list[AuditLine]:
        caller.require_moderator()
        return await self._database.read(lambda c: store.load_page(c, user.lower(), target, page))
