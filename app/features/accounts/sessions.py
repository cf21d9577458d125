"""Signing a browser in and out, by password or by one-time link."""

import itertools
from collections.abc import Callable

from sqlalchemy import Connection, delete, select, update

from app.features.accounts.card_codes import as_code
from app.features.accounts.credentials import (
    Grant,
    Kind,
    digest,
    is_kind,
    issue,
    load_grants,
    withdraw,
)
from app.features.accounts.grants import Access
from app.features.accounts.passwords import hash_password, is_password
from app.platform.errors import Forbidden, Unauthenticated
from app.platform.identity.user import (
    USER_COLUMNS,
    NewUser,
    User,
    insert_users,
    is_username,
    load_users,
    user_from,
)
from app.platform.limits import (
    GUESS_WINDOW_MS,
    GUESSES_FROM_ALL_ADDRESSES,
    GUESSES_FROM_ONE_ADDRESS,
)
from app.platform.rate_limit import RateLimit
from app.platform.sql.database import Database
from app.platform.sql.dialects import Lock, hold
from app.platform.sql.tables import credentials, users

SIGN_IN_PATH = "/sign-in/"


class Sessions:
    def __init__(self, database: Database, access: Access, now_ms: Callable[[], int]) -> None:
        self._database = database
        self._access = access
        self._now_ms = now_ms
        self._guesses_here, self._guesses = (
            RateLimit(
                "Too many wrong passwords for this account; try again in {minutes} min",
                limit,
                GUESS_WINDOW_MS,
                now_ms,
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
        found = await self._database.read(lambda connection: _with_password(connection, name))
        if found is None or not await self._guess(*found, password, address):
            raise wrong
        user = found[0]

        def work(connection: Connection) -> str:
            # The password may have been changed while it was being checked.
            hold(connection, Lock.ACCOUNTS)
            if _with_password(connection, name) != found:
                raise wrong
            return self._open(connection, user.id)

        return user, await self._database.write(work)

    async def log_out(self, secret: str) -> None:
        if grant := await self.grant(secret):
            user_id, is_this = grant.user.id, credentials.c.digest == digest(secret)
            await self._access.change(user_id, lambda c: withdraw(c, user_id, is_this))

    async def has_password(self, user: User) -> bool:
        return await self._database.read(lambda c: _with_password(c, user.id)) is not None

    async def change_password(
        self, user: User, old: str, new: str, *, address: str, keep_session: str = ""
    ) -> None:
        """Signs every other browser out. An account with no password yet needs no `old`."""
        found = await self._database.read(lambda connection: _with_password(connection, user.id))
        if found is not None and not await self._guess(*found, old, address):
            raise Forbidden("The current password is wrong", code="wrongPassword")
        password_hash = await hash_password(new)

        def work(connection: Connection) -> None:
            _set_password(connection, user, password_hash)
            is_other = credentials.c.digest != digest(keep_session)
            withdraw(connection, user.id, ~is_kind(Kind.TOKEN), is_other)

        await self._access.change(user.id, work)

    async def reset(self, user: User) -> str:
        """Take away the password and every credential, and give the path of a sign-in link."""

        def work(connection: Connection) -> str:
            _set_password(connection, user, None)
            withdraw(connection, user.id)
            return self._link(connection, user.id)

        return await self._access.change(user.id, work)

    async def link(self, user: User) -> str:
        """The path of a new one-time sign-in link."""
        return await self._database.write(lambda connection: self._link(connection, user.id))

    async def first_admin_link(self) -> str | None:
        """The account is made when the link is used, so until then `admin` is a free name."""
        if await self._database.read(_has_an_admin_signed_in):
            return None
        return await self._database.write(lambda connection: self._link(connection, None))

    async def redeem(self, link_secret: str) -> str:
        """Use up a link, or use a card, and give the secret of the session that it opens."""

        def work(connection: Connection) -> str:
            hold(connection, Lock.ACCOUNTS)
            if opened := self._use_card(connection, link_secret):
                return opened[1]
            link = connection.execute(
                delete(credentials)
                .where(credentials.c.digest == digest(link_secret), is_kind(Kind.LINK))
                .where(credentials.c.expires_ms > self._now_ms())
                .returning(credentials.c.user_id)
            ).first()
            if link is None or (link.user_id is None and _has_an_admin_signed_in(connection)):
                raise Unauthenticated(
                    "This sign-in link has been used or has expired; ask the admin for a new one",
                    code="linkExpired",
                )
            return self._open(connection, link.user_id or self._first_admin(connection).id)

        return await self._database.write(work)

    async def _guess(self, user: User, password_hash: str, password: str, address: str) -> bool:
        # Counted first, or guesses sent together would all be tried.
        self._guesses_here.count((user.id, address))
        self._guesses.count(user.id)
        if not await is_password(password, password_hash):
            return False
        self._guesses_here.forget((user.id, address))
        self._guesses.forget(user.id)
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
        connection.execute(update(users).where(users.c.id == user_id).values(signed_in_ms=now_ms))
        withdraw(connection, user_id, credentials.c.expires_ms <= now_ms)
        return issue(connection, Kind.SESSION, [user_id], now_ms)[0]

    def _link(self, connection: Connection, user_id: str | None) -> str:
        return SIGN_IN_PATH + issue(connection, Kind.LINK, [user_id], self._now_ms())[0]

    def _first_admin(self, connection: Connection) -> User:
        name, numbers = "admin", itertools.count(2)
        while (found := load_users(connection, [name])) and not found[0].admin:
            name = f"admin{next(numbers)}"
        return (found or insert_users(connection, [NewUser(name, admin=True)], self._now_ms()))[0]


def _with_password(connection: Connection, name: str) -> tuple[User, str] | None:
    if not is_username(name):
        return None
    query = select(*USER_COLUMNS, users.c.password_hash).where(users.c.id == name.lower())
    row = connection.execute(query).first()
    return (user_from(row), row.password_hash) if row and row.password_hash else None


def _set_password(connection: Connection, user: User, password_hash: str | None) -> None:
    connection.execute(
        update(users).where(users.c.id == user.id).values(password_hash=password_hash)
    )


def _has_an_admin_signed_in(connection: Connection) -> bool:
    query = select(users.c.id).where(users.c.admin, users.c.signed_in_ms.is_not(None)).limit(1)
    return connection.scalar(query) is not None
