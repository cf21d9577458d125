"""Signing up as the site allows, and the invitation links that let newcomers do so."""

import secrets
from collections.abc import Callable

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from app.engine.cluster.time import ServerTime
from app.features.accounts.credentials import DAY_MS, digest, token_id
from app.features.accounts.service import Accounts
from app.features.community.schemas import NewSignUpLink, SignUpLink
from app.features.community.service import Community
from app.features.community.settings import SignUp
from app.features.community.tables import sign_up_links as links
from app.platform.errors import Forbidden, NotFound
from app.platform.identity.caller import Caller
from app.platform.identity.user import User
from app.platform.sql.database import Database

JOIN_PATH = "/join/"


class Door:
    def __init__(
        self, database: Database, accounts: Accounts, community: Community, time: ServerTime
    ) -> None:
        self._database, self._accounts = database, accounts
        self._community, self._time = community, time

    async def sign_up(
        self,
        name: str,
        password: str | None,
        *,
        address: str,
        invitation: str = "",
        is_vouched_for: bool = False,
        then: Callable[[Connection, User], None] = lambda connection, user: None,
    ) -> tuple[User, str]:
        """A new account and its first session. `then` runs in the transaction that makes it."""
        needs_link = await self.admit(invitation, is_vouched_for=is_vouched_for)
        self._community.require_clean_username(name)

        def spend(connection: Connection, user: User) -> None:
            used = update(links).where(self._is_good(invitation)).values(used=links.c.used + 1)
            if needs_link and not connection.execute(used).rowcount:
                raise _spent()
            then(connection, user)

        return await self._accounts.sign_up(name, password, address=address, then=spend)

    async def admit(self, invitation: str, *, is_vouched_for: bool = False) -> bool:
        """Refuse a newcomer who may not sign up. Says whether they need their invitation."""
        sign_up = self._community.settings.sign_up
        if sign_up is SignUp.CLOSED:
            raise Forbidden("Sign-up is closed; ask an admin for an account", code="signUpClosed")
        if sign_up is SignUp.OPEN or is_vouched_for:
            return False
        if not invitation:
            raise Forbidden("You need an invitation link to sign up", code="signUpClosed.invite")
        query = select(links.c.id).where(self._is_good(invitation))
        if not await self._database.read(lambda connection: connection.scalar(query)):
            raise _spent()
        return True

    async def make_link(self, caller: Caller, label: str, uses: int, days: int) -> NewSignUpLink:
        caller.require_admin()
        secret, expires_ms = secrets.token_hex(12), self._time.now_ms() + days * DAY_MS
        id = token_id(secret)
        added = insert(links).values(
            id=id, digest=digest(secret), label=label, uses=uses, used=0, expires_ms=expires_ms
        )
        await self._database.write(lambda connection: connection.execute(added))
        return NewSignUpLink(id, label, uses, 0, expires_ms, JOIN_PATH + secret)

    async def links(self, caller: Caller) -> list[SignUpLink]:
        caller.require_admin()
        query = select(*links.c["id", "label", "uses", "used", "expires_ms"])
        query = query.where(links.c.expires_ms > self._time.now_ms()).order_by(links.c.expires_ms)
        return await self._database.read(lambda c: [SignUpLink(*row) for row in c.execute(query)])

    async def revoke_link(self, caller: Caller, id: str) -> None:
        caller.require_admin()
        removal = delete(links).where(links.c.id == id).returning(links.c.id)
        if not (id.isalnum() and await self._database.write(lambda c: c.scalar(removal))):
            raise NotFound("There is no such invitation link", code="noSuchLink")

    def _is_good(self, secret: str) -> ColumnElement[bool]:
        is_left = (links.c.used < links.c.uses) & (links.c.expires_ms > self._time.now_ms())
        return (links.c.digest == digest(secret)) & is_left


def _spent() -> Forbidden:
    return Forbidden(
        "This invitation is used up or has expired; ask for a new one", code="invitationExpired"
    )
