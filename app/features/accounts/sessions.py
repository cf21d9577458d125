"""Signing a browser in and out, by password or by one-time link."""

import itertools
from collections.abc import Callable
from datetime import UTC, datetime

from sqlalchemy import Connection, delete

from app.features.accounts.card_codes import as_code
from app.features.accounts.credentials import (
    Grant,
    Kind,
    digest,
    issue,
    load_grants,
    spend_link,
    withdraw,
    withdraw_expired,
    withdraw_secret,
)
from app.features.accounts.grants import Access
from app.features.accounts.passwords import hash_password, is_password
from app.features.accounts.tables import identities
from app.features.accounts.users import (
    has_an_admin_signed_in,
    insert_users,
    load_users,
    load_with_password,
    update_user,
)
from app.platform.errors import Forbidden, Unauthenticated
from app.platform.identity.caller import Caller
from app.platform.identity.user import NewUser, User
from app.platform.limits import (
    GUESS_WINDOW_MS,
    GUESSES_FROM_ALL_ADDRESSES,
    GUESSES_FROM_ONE_ADDRESS,
)
from app.platform.redis.store import Store
from app.platform.shared_limit import SharedLimit
from app.platform.sql.database import Database
from app.platform.sql.dialects import Lock, hold

SIGN_IN_PATH = "/sign-in/"
NEW_PASSWORD_PATH = "/new-password"


class Sessions:
    def __init__(
        self, database: Database, access: Access, now_ms: Callable[[], int], store: Store | None
    ) -> None:
        self._database = database
        self._access = access
        self._now_ms = now_ms
        self._guesses_here, self._guesses = (
            SharedLimit(
                "Too many wrong passwords for this account; try again in {minutes} min",
                limit,
                GUESS_WINDOW_MS,
                now_ms,
                store,
                code="tooManyAttempts.password",
            )
            for limit in (GUESSES_FROM_ONE_ADDRESS, GUESSES_FROM_ALL_ADDRESSES)
        )

    async def grant(self, secret: str) -> Grant | None:
        return await self._access.grant(Kind.SESSION, secret)

    async def open(self, user: User) -> str:
        """The secret of a new session, for a user who has shown who they are."""
        return await self._database.write(lambda connection: self._open(connection, user.id))

    async def log_in(self, name: str, password: str, *, address: str) -> tuple[User, str]:
        """The code on a user's card does as well as their password."""
        if as_code(password) and (
            opened := await self._database.write(lambda c: self._use_card(c, password, name))
        ):
            return opened
        wrong = Unauthenticated("Wrong username or password", code="wrongPassword")
        found = await self._database.read(lambda connection: load_with_password(connection, name))
        if found is None or not await self._guess(*found, password, address):
            raise wrong
        user = found[0]

        def work(connection: Connection) -> str:
            # The password may have been changed while it was being checked.
            hold(connection, Lock.ACCOUNTS)
            if load_with_password(connection, name) != found:
                raise wrong
            return self._open(connection, user.id)

        return user, await self._database.write(work)

    async def log_out(self, secret: str) -> None:
        if grant := await self.grant(secret):
            await self._access.change(grant.user.id, lambda c: withdraw_secret(c, secret))

    async def has_password(self, user: User) -> bool:
        return await self._database.read(lambda c: load_with_password(c, user.id)) is not None

    async def change_password(
        self, caller: Caller, old: str, new: str, *, address: str, keep_session: str = ""
    ) -> None:
        """Signs every other browser out. An account with no password yet needs no `old`."""
        caller.require_all()
        user = caller.user
        found = await self._database.read(
            lambda connection: load_with_password(connection, user.id)
        )
        if found is not None and not await self._guess(*found, old, address):
            raise Forbidden("The current password is wrong", code="wrongPassword.current")
        password_hash = await hash_password(new)

        def work(connection: Connection) -> None:
            update_user(connection, user.id, password_hash=password_hash)
            withdraw(connection, [user.id], *set(Kind) - {Kind.TOKEN}, keep=keep_session)

        await self._access.change(user.id, work)

    async def reset(self, user: User) -> str:
        """Take away the password and every credential, and give the path of a sign-in link."""

        def work(connection: Connection) -> str:
            update_user(connection, user.id, password_hash=None)
            withdraw(connection, [user.id], *Kind)
            connection.execute(delete(identities).where(identities.c.user_id == user.id))
            return self._link(connection, user.id, NEW_PASSWORD_PATH)

        return await self._access.change(user.id, work)

    async def link(self, user: User) -> str:
        """The path of a new one-time sign-in link."""
        return await self._database.write(lambda connection: self._link(connection, user.id))

    async def first_admin_link(self) -> str | None:
        """The account is made when the link is used, so until then `admin` is a free name."""
        if await self._database.read(has_an_admin_signed_in):
            return None
        return await self._database.write(lambda connection: self._link(connection, None))

    async def redeem(self, link_secret: str) -> tuple[str, str]:
        """Use up a link, or use a card. Gives a session's secret, and any page to go to."""

        def work(connection: Connection) -> tuple[str, str]:
            hold(connection, Lock.ACCOUNTS)
            if opened := self._use_card(connection, link_secret):
                return opened[1], ""
            link = spend_link(connection, link_secret, self._now_ms())
            if not link or (link[0] is None and has_an_admin_signed_in(connection)):
                raise Unauthenticated(
                    "This sign-in link has been used or has expired; ask the admin for a new one",
                    code="linkExpired",
                )
            return self._open(connection, link[0] or self._first_admin(connection).id), link[1]

        return await self._database.write(work)

    async def _guess(self, user: User, password_hash: str, password: str, address: str) -> bool:
        # Counted first, or guesses sent together would all be tried.
        await self._guesses_here.count((user.id, address))
        await self._guesses.count(user.id)
        if not await is_password(password, password_hash):
            return False
        await self._guesses_here.forget((user.id, address))
        await self._guesses.forget(user.id)
        return True

    def _use_card(
        self, connection: Connection, typed: str, name: str | None = None
    ) -> tuple[User, str] | None:
        hold(connection, Lock.ACCOUNTS)
        key = digest(as_code(typed) or "")
        card = load_grants(connection, [key]).get(key)
        if card is None or card.kind is not Kind.CARD or (card.expires_ms or 0) <= self._now_ms():
            return None
        if name is not None and name.lower() != card.user.id:
            return None
        return card.user, self._open(connection, card.user.id)

    def _open(self, connection: Connection, user_id: str) -> str:
        now_ms = self._now_ms()
        for user in load_users(connection, [user_id]):
            _refuse_barred(user, now_ms)
        update_user(connection, user_id, signed_in_ms=now_ms)
        withdraw_expired(connection, user_id, now_ms)
        return issue(connection, Kind.SESSION, [user_id], now_ms)[0]

    def _link(self, connection: Connection, user_id: str | None, leads_to: str = "") -> str:
        return (
            SIGN_IN_PATH
            + issue(connection, Kind.LINK, [user_id], self._now_ms(), description=leads_to)[0]
        )

    def _first_admin(self, connection: Connection) -> User:
        name, numbers = "admin", itertools.count(2)
        while (found := load_users(connection, [name])) and not found[0].admin:
            name = f"admin{next(numbers)}"
        return (found or insert_users(connection, [NewUser(name, admin=True)], self._now_ms()))[0]


def _refuse_barred(user: User, now_ms: int) -> None:
    reason = user.sanction_reason or "-"
    if user.banned or user.deleted:
        raise Forbidden("This account is banned. Reason: {reason}", code="banned", reason=reason)
    if user.is_barred(now_ms):
        until = datetime.fromtimestamp(user.suspended_until_ms / 1000, UTC)
        raise Forbidden(
            "This account is suspended until {until}. Reason: {reason}",
            code="suspended",
            until=f"{until:%Y-%m-%d %H:%M} UTC",
            reason=reason,
        )
