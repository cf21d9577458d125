"""API tokens."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, func, select

from app.features.accounts.credentials import Grant, Kind, digest, is_kind, issue, withdraw
from app.features.accounts.grants import Access
from app.platform.errors import NotFound, TooMany
from app.platform.identity.scopes import ALL_SCOPES, checked, from_text
from app.platform.identity.user import User
from app.platform.limits import MAX_TOKENS
from app.platform.sql.database import Database
from app.platform.sql.tables import credentials

_ID_LENGTH = 16


@dataclass(frozen=True, slots=True)
class Token:
    """`id` is the start of the token's digest: it names the token and gives nothing away."""

    id: str
    description: str
    scopes: frozenset[str]
    created_ms: int


class Tokens:
    def __init__(self, database: Database, access: Access, now_ms: Callable[[], int]) -> None:
        self._database = database
        self._access = access
        self._now_ms = now_ms

    async def grant(self, secret: str) -> Grant | None:
        return await self._access.grant(Kind.TOKEN, secret)

    async def create(
        self, user: User, scopes: Iterable[str] = ALL_SCOPES, description: str = ""
    ) -> tuple[str, Token]:
        """The secret, which cannot be had again, and the token as it is listed."""
        wanted, now_ms = checked(scopes), self._now_ms()

        def work(connection: Connection) -> str:
            if len(_load(connection, user)) >= MAX_TOKENS:
                raise TooMany(f"An account has at most {MAX_TOKENS} tokens; revoke one first")
            return issue(
                connection, Kind.TOKEN, [user.id], now_ms, scopes=wanted, description=description
            )[0]

        secret = await self._database.write(work)
        return secret, Token(digest(secret)[:_ID_LENGTH], description, wanted, now_ms)

    async def replace(self, user: User, scopes: frozenset[str] = ALL_SCOPES) -> str:
        """Revoke all of a user's tokens, and give the secret of a new one."""

        def work(connection: Connection) -> str:
            withdraw(connection, user.id, is_kind(Kind.TOKEN))
            return issue(connection, Kind.TOKEN, [user.id], self._now_ms(), scopes=scopes)[0]

        return await self._access.change(user.id, work)

    async def of(self, user: User) -> list[Token]:
        return await self._database.read(partial(_load, user=user))

    async def revoke(self, user: User, token_id: str) -> None:
        def work(connection: Connection) -> None:
            has_id = func.substr(credentials.c.digest, 1, _ID_LENGTH) == token_id
            if not (
                token_id.isalnum() and withdraw(connection, user.id, is_kind(Kind.TOKEN), has_id)
            ):
                raise NotFound("You have no such token")

        await self._access.change(user.id, work)


def _load(connection: Connection, user: User) -> list[Token]:
    query = (
        select(credentials)
        .where(credentials.c.user_id == user.id, is_kind(Kind.TOKEN))
        .order_by(credentials.c.created_ms, credentials.c.digest)
    )
    return [
        Token(row.digest[:_ID_LENGTH], row.description, from_text(row.scopes), row.created_ms)
        for row in connection.execute(query)
    ]
