"""What a moderator does to an account. Each can be undone, and holds for the bots that it owns."""

from collections.abc import Callable
from operator import attrgetter

from sqlalchemy import Connection, select

from app.engine.cluster.time import ServerTime
from app.features.accounts.service import Accounts, refuse_reserved
from app.features.accounts.users import (
    USER_COLUMNS,
    load_bots,
    load_heirs,
    load_users,
    no_such_user,
    revise,
    update_user,
    user_from,
)
from app.features.chat.service import Chat
from app.features.community.service import Community
from app.features.moderation import policy
from app.features.moderation.expulsion import Expulsion
from app.features.moderation.reports import close_reports_on
from app.features.moderation.schemas import Sanctions
from app.features.renaming.renaming import Renaming
from app.features.renaming.service import Renamer, begin
from app.platform.errors import Forbidden
from app.platform.identity.caller import Caller
from app.platform.identity.user import NewUser, User
from app.platform.sql.database import Database
from app.platform.sql.dialects import Lock, hold
from app.platform.sql.tables import users
from arena.errors import Refused

_HOUR_MS = 3_600_000
_FOR_EVER = 2**53


class Moderation:
    def __init__(
        self,
        database: Database,
        accounts: Accounts,
        community: Community,
        chat: Chat,
        expulsion: Expulsion,
        renamer: Renamer,
        time: ServerTime,
    ) -> None:
        self._database, self._accounts, self._community = database, accounts, community
        self._expulsion, self._renamer, self._time = expulsion, renamer, time
        self._chat = chat

    async def against(self, caller: Caller, name: str) -> Sanctions:
        return self._view(await self._subject(caller, name))

    async def in_force(self, caller: Caller) -> list[Sanctions]:
        caller.require_moderator()
        now_ms = self._time.now_ms()
        is_timed = (users.c.muted_until_ms > now_ms) | (users.c.suspended_until_ms > now_ms)
        query = select(*USER_COLUMNS).where(users.c.banned | is_timed).order_by(users.c.id)
        found = await self._database.read(lambda c: list(map(user_from, c.execute(query))))
        return list(map(self._view, found))

    async def ban(self, caller: Caller, name: str, reason: str) -> None:
        await self._impose(caller, name, banned=True, sanction_reason=reason)

    async def unban(self, caller: Caller, name: str) -> None:
        await self._lift(caller, name, attrgetter("banned"), banned=False)

    async def suspend(self, caller: Caller, name: str, hours: float, reason: str) -> None:
        await self._impose(
            caller, name, suspended_until_ms=self._after(hours), sanction_reason=reason
        )

    async def unsuspend(self, caller: Caller, name: str) -> None:
        await self._lift(caller, name, attrgetter("suspended_until"), suspended_until_ms=0)

    async def mute(self, caller: Caller, name: str, hours: float | None) -> None:
        until_ms = self._after(hours) if hours else _FOR_EVER
        await self._change(caller, name, {"muted_until_ms": until_ms})

    async def unmute(self, caller: Caller, name: str) -> None:
        await self._lift(caller, name, attrgetter("muted"), muted_until_ms=0)

    async def rename(self, caller: Caller, name: str, new: str) -> bool:
        """Says whether it is done everywhere."""
        user = await self._subject(caller, name)
        if not policy.may_rename(caller, user):
            raise _protected(user)
        refuse_reserved(NewUser(new).name)
        self._community.require_clean_username(new)
        renaming = Renaming(user.name, new)

        def work(connection: Connection) -> None:
            hold(connection, Lock.ACCOUNTS)
            heir = load_heirs(connection, [new]).get(new, user.id)
            if heir != user.id or load_users(connection, [new]):
                raise Refused("Username already taken: {names}", code="usernameTaken", names=new)
            begin(connection, renaming)

        await self._database.write(work)
        caller.require_moderator(subject=new, was=user.name, username=new)
        return await self._renamer.finish(renaming)

    async def _impose(self, caller: Caller, name: str, **columns: object) -> None:
        await self._change(caller, name, columns, shuts_out=True)

    async def _lift(
        self, caller: Caller, name: str, holds: Callable[[Sanctions], object], **columns: object
    ) -> None:
        user = await self._subject(caller, name)
        if user.owner and holds(owner := await self.against(caller, user.owner)):
            raise Refused(
                "This bot is under a sanction on its owner, {name}; lift that first",
                code="ownersSanction",
                name=owner.username,
            )
        await self._change(caller, name, columns)

    async def _change(
        self, caller: Caller, name: str, columns: dict[str, object], *, shuts_out: bool = False
    ) -> None:
        user = await self._subject(caller, name)
        if not policy.may_sanction(caller, user):
            raise _protected(user)

        def work(connection: Connection) -> list[str]:
            theirs = [user, *load_bots(connection, user.id)]
            revise(connection, *(each.id for each in theirs))
            update_user(connection, user.id, **columns)
            if shuts_out:
                close_reports_on(connection, user.id, caller, self._time.now_ms())
            return [each.name for each in theirs]

        names = await self._database.write(work)
        await self._renamer.spread()
        if shuts_out:
            await self._expulsion.expel(names)
        await self._chat.tell_of_sanction(names)

    async def _subject(self, caller: Caller, name: str) -> User:
        caller.require_moderator()
        if (user := await self._accounts.get(name)).deleted:
            raise no_such_user(name)
        return user

    def _after(self, hours: float) -> int:
        return self._time.now_ms() + round(hours * _HOUR_MS)

    def _view(self, user: User) -> Sanctions:
        now_ms = self._time.now_ms()
        return Sanctions(
            username=user.name,
            banned=user.banned,
            suspended_until=user.suspended_until_ms if user.suspended_until_ms > now_ms else None,
            muted=user.muted_until_ms > now_ms,
            muted_until=user.muted_until_ms if now_ms < user.muted_until_ms < _FOR_EVER else None,
            reason=user.sanction_reason if user.is_barred(now_ms) else "",
        )


def _protected(user: User) -> Forbidden:
    return Forbidden(
        "{name} has a role that protects them from this", code="protected", name=user.name
    )
