"""What the routes of accounts answer."""

from typing import Annotated, Literal, Self

from app.features.accounts.credentials import Grant, Token
from app.features.accounts.roles import Office
from app.platform.identity.user import User
from app.transport.wire import Instant, Wire, doc

UserId = Annotated[str, doc("The username in lower case")]


class LightUser(Wire):
    id: UserId
    name: str
    title: Literal["BOT"] | None = None

    @classmethod
    def of(cls, user: User) -> Self:
        return cls(user.id, user.name, "BOT" if user.bot else None)


class StaffMember(Wire):
    username: str
    roles: list[Office]


class SignInLink(Wire):
    username: str
    sign_in_path: Annotated[str, doc("It follows the site's address, and works once in 30 days")]


class AfterSignIn(Wire):
    next: Annotated[str, doc("The path to go to")]


class ListedToken(Wire):
    id: Annotated[str, doc("It names the token, and is no secret")]
    description: str
    scopes: list[str]
    created_at: Instant

    @classmethod
    def of(cls, token: Token, /, **more: str) -> Self:
        return cls(token.id, token.description, sorted(token.scopes), token.created_ms, **more)


class IssuedToken(ListedToken):
    token: Annotated[str, doc("The secret, shown only now")]


class TokenTest(Wire):
    user_id: UserId
    scopes: Annotated[str, doc("With commas between")]
    expires: Annotated[
        int | None, doc("When an app's token ends. Any other lasts until it is revoked")
    ]

    @classmethod
    def of(cls, grant: Grant) -> Self:
        return cls(grant.user.id, ",".join(sorted(grant.scopes)), grant.expires_ms)


class BotToken(Wire):
    username: str
    token: Annotated[str, doc("The secret, shown only now")]
