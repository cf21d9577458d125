"""Appointing and dismissing admins, moderators and trusted arbiters."""

from enum import StrEnum

from sqlalchemy import Connection, or_, select

from app.features.accounts.credentials import Kind, withdraw
from app.features.accounts.service import Accounts
from app.features.accounts.users import USER_COLUMNS, update_user, user_from
from app.platform.identity.caller import Caller
from app.platform.identity.user import User
from app.platform.sql.database import Database
from app.platform.sql.tables import users
from arena.errors import Refused


class Office(StrEnum):
    """A role on the whole site."""

    ADMIN = "admin"
    MODERATOR = "moderator"
    ARBITER = "arbiter"


class Roles:
    def __init__(self, database: Database, accounts: Accounts) -> None:
        self._database, self._accounts = database, accounts

    async def staff(self, caller: Caller) -> list[User]:
        caller.require_moderator()
        query = select(*USER_COLUMNS).where(or_(*(users.c[office.value] for office in Office)))
        in_order = query.order_by(users.c.id)
        return await self._database.read(lambda c: list(map(user_from, c.execute(in_order))))

    async def appoint(self, caller: Caller, name: str, office: Office, *, holds: bool) -> None:
        caller.require_admin()
        if office is Office.ADMIN:
            # An admin can get a sign-in link for anyone.
            caller.require_all()
        user = await self._accounts.get(name)
        if holds and user.bot:
            raise Refused("A bot cannot be given a role", code="botArbiter")
        if holds and (user.banned or user.deleted):
            raise Refused("{name}'s account is closed", code="accountClosed", name=user.name)

        def work(connection: Connection) -> None:
            if office is Office.ADMIN and not holds:
                require_another_admin(connection, user)
            update_user(connection, user.id, **{office.value: holds})
            if holds and office is not Office.ARBITER:
                # A printed card may have been seen by others.
                withdraw(connection, [user.id], Kind.CARD)

        await self._accounts.access.change(user.id, work)


def require_another_admin(connection: Connection, user: User) -> None:
    """The caller holds the accounts' lock, so two admins cannot both leave at once."""
    if connection.scalars(select(users.c.id).where(users.c.admin).limit(2)).all() == [user.id]:
        raise Refused("The site needs an admin: appoint another one first", code="lastAdmin")
