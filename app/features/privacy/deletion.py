"""Deleting an account. What is private goes at once, and the rest passes to an anonymous name."""

import secrets
from functools import partial

from sqlalchemy import Connection, select, update

from app.engine.cluster.time import ServerTime
from app.features.accounts.roles import require_another_admin
from app.features.accounts.service import ANONYMOUS, Accounts
from app.features.accounts.tables import blocks
from app.features.accounts.users import load_bots, no_such_user, revise, update_user
from app.features.audit.tables import audit_lines
from app.features.moderation.expulsion import Expulsion
from app.features.renaming.in_sql import drop_rows
from app.features.renaming.renaming import Renaming
from app.features.renaming.service import Renamer, begin
from app.features.series import store as series
from app.features.teams import store as teams
from app.platform.identity.caller import Caller, Role
from app.platform.identity.powers import Power
from app.platform.identity.user import User
from app.platform.sql.database import Database
from app.platform.sql.dialects import Lock, hold
from app.platform.sql.tables import members
from arena.errors import bad

_WIPED = {
    **dict.fromkeys(("admin", "moderator", "arbiter", "banned"), False),
    **dict.fromkeys(("display_name", "password_hash", "start_rating", "signed_in_ms", "owner")),
    **dict.fromkeys(("created_ms", "muted_until_ms", "suspended_until_ms"), 0),
    "sanction_reason": "",
    "deleted": True,
}


class Deletion:
    def __init__(
        self,
        database: Database,
        accounts: Accounts,
        expulsion: Expulsion,
        renamer: Renamer,
        time: ServerTime,
    ) -> None:
        self._database, self._accounts, self._time = database, accounts, time
        self._expulsion, self._renamer = expulsion, renamer

    async def delete_own(self, caller: Caller, confirm: str) -> bool:
        """Says whether it is done everywhere."""
        caller.require_all()
        return await self._delete(caller.user, confirm, _anonymous())

    async def delete_another(self, caller: Caller, name: str, confirm: str) -> bool:
        caller.require_admin()
        caller.require_all()
        user = await self._accounts.get(name)
        if user.deleted or user.is_house:
            raise no_such_user(name)
        caller.use(Power.ADMIN, subject=(new := _anonymous()))
        return await self._delete(user, confirm, new)

    async def _delete(self, user: User, confirm: str, new: str) -> bool:
        if confirm.strip().lower() != user.id:
            raise bad("confirm", "type the account's username", code="badField.confirm")

        def work(connection: Connection) -> list[Renaming]:
            hold(connection, Lock.TEAMS)
            hold(connection, Lock.ACCOUNTS)
            require_another_admin(connection, user)
            close = partial(_close, connection, self._time.now_ms())
            return [
                *(close(bot, _anonymous()) for bot in load_bots(connection, user.id)),
                close(user, new),
            ]

        renamings = await self._database.write(work)
        await self._renamer.spread()
        await self._expulsion.expel([each.old for each in renamings])
        return await self._renamer.finish(*renamings)


def _anonymous() -> str:
    return ANONYMOUS + secrets.token_hex(4)


def _close(connection: Connection, now_ms: int, user: User, new: str) -> Renaming:
    real_name = connection.scalar(select(members.c.full_name).where(members.c.user_id == user.id))
    begin(
        connection, renaming := Renaming(user.name, new, True, real_name or user.display_name or "")
    )
    for team in teams.load_teams_of(connection, user.id):
        others = teams.load_seats(connection, team.id, [Role.MEMBER])
        if team.leaders == (user.id,) and others:
            teams.set_role(connection, team.id, others[0].user_id, Role.LEADER, now_ms)
            revise(connection, others[0].user_id)
    series.stop_repeating(connection, user.id)
    blockers = select(blocks.c.user_id).where(blocks.c.blocked_id == user.id)
    revise(connection, user.id, *connection.scalars(blockers))
    drop_rows(connection, user.id)
    # What was done to them stays on the record, but not why, nor any earlier name.
    about = update(audit_lines).where(audit_lines.c.subject_id == user.id)
    connection.execute(about.values(reason="", details="{}"))
    update_user(connection, user.id, **_WIPED)
    return renaming
