"""API tokens."""

from collections.abc import Callable, Iterable, Sequence

from sqlalchemy import Connection

from app.features.accounts.credentials import (
    Grant,
    Kind,
    Token,
    issue,
    load_tokens,
    token_id,
    withdraw,
    withdraw_token,
)
from app.features.accounts.grants import Access
from app.platform.errors import NotFound, TooMany
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import ALL_SCOPES, MANAGE_ACCOUNT, checked
from app.platform.identity.user import User
from app.platform.limits import MAX_TOKENS
from app.platform.sql.database import Database
from arena.errors import Refused

MAX_TESTED = 100


class Tokens:
    def __init__(self, database: Database, access: Access, now_ms: Callable[[], int]) -> None:
        self._database = database
        self._access = access
        self._now_ms = now_ms

    async def grant(self, secret: str) -> Grant | None:
        return await self._access.grant(Kind.TOKEN, secret)

    async def test(self, secrets: Sequence[str]) -> dict[str, Grant | None]:
        if len(secrets) > MAX_TESTED:
            raise Refused(
                "Test at most {limit} tokens at a time",
                code="tooManyAsked.tokens",
                limit=MAX_TESTED,
            )
        return {secret: await self.grant(secret) for secret in secrets}

    async def create(
        self, caller: Caller, scopes: Iterable[str] = ALL_SCOPES, description: str = ""
    ) -> tuple[str, Token]:
        """The secret, which cannot be had again, and the token as it is listed."""
        wanted, user_id, now_ms = checked(scopes), caller.user.id, self._now_ms()
        caller.require_all(wanted | {MANAGE_ACCOUNT})

        def work(connection: Connection) -> str:
            if len(load_tokens(connection, user_id)) >= MAX_TOKENS:
                raise TooMany(
                    "An account has at most {limit} tokens; revoke one first",
                    code="tooManyTokens",
                    limit=MAX_TOKENS,
                )
            return issue(
                connection, Kind.TOKEN, [user_id], now_ms, scopes=wanted, description=description
            )[0]

        secret = await self._database.write(work)
        return secret, Token(token_id(secret), description, wanted, now_ms)

    async def replace(self, user: User, scopes: frozenset[str] = ALL_SCOPES) -> str:
        """Revoke all of a user's tokens, and give the secret of a new one."""

        def work(connection: Connection) -> str:
            withdraw(connection, [user.id], Kind.TOKEN)
            return issue(connection, Kind.TOKEN, [user.id], self._now_ms(), scopes=scopes)[0]

        return await self._access.change(user.id, work)

    async def of(self, caller: Caller) -> list[Token]:
        caller.require(MANAGE_ACCOUNT)
        return await self._database.read(lambda c: load_tokens(c, caller.user.id))

    async def give_up(self, caller: Caller, secret: str) -> None:
        """Any token may end itself."""
        await self._access.change(
            caller.user.id, lambda c: withdraw_token(c, caller.user.id, token_id(secret))
        )

    async def revoke(self, caller: Caller, id: str) -> None:
        caller.require(MANAGE_ACCOUNT)

        def work(connection: Connection) -> None:
            if not withdraw_token(connection, caller.user.id, id):
                raise NotFound("You have no such token", code="notYourToken")

        await self._access.change(caller.user.id, work)
