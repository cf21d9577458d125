"""Blocking someone stops their challenges, invitations and chat from reaching you."""

from sqlalchemy import Connection, delete, insert

from app.features.accounts.service import Accounts
from app.features.accounts.tables import blocks
from app.features.accounts.users import load_bots, revise
from app.features.renaming.service import Renamer
from app.platform.errors import TooMany
from app.platform.identity.caller import Caller
from app.platform.sql.database import Database
from arena.errors import Refused

MAX_BLOCKS = 500


class Blocks:
    def __init__(self, database: Database, accounts: Accounts, renamer: Renamer) -> None:
        self._database, self._accounts, self._spread = database, accounts, renamer.spread

    async def set(self, caller: Caller, name: str, *, blocked: bool) -> None:
        caller.require("follow:write")
        other = await self._accounts.get(name)
        if other.id == caller.user.id:
            raise Refused("You cannot do this to yourself", code="yourself")
        if blocked and len(caller.blocking) >= MAX_BLOCKS:
            raise TooMany(
                "You can block at most {limit} people", code="tooManyBlocks", limit=MAX_BLOCKS
            )
        pair = {"user_id": caller.user.id, "blocked_id": other.id}

        def work(connection: Connection) -> None:
            bots = [bot.id for bot in load_bots(connection, other.id)]
            revise(connection, caller.user.id, other.id, *bots)
            connection.execute(delete(blocks).filter_by(**pair))
            if blocked:
                connection.execute(insert(blocks).values(pair))

        await self._database.write(work)
        await self._spread()
