"""Passwords, sign-in links, tokens and bots. What answers a profile is in `profiles`."""

from typing import Annotated

from fastapi import Request, Response
from pydantic import BaseModel, Field

from app.features.accounts import schemas
from app.features.accounts.cookie import OWN_PAGES_ONLY, set_session_cookie
from app.features.accounts.roles import Office, Roles
from app.features.accounts.service import Accounts
from app.features.accounts.sessions import SIGN_IN_PATH
from app.platform.identity.scopes import ALL_SCOPES
from app.transport.auth import SESSION_COOKIE, Address, SignedIn
from app.transport.links import local_path
from app.transport.params import RawText, params
from app.transport.routing import Use, router_for
from app.transport.wire import OK, Ok

router = router_for("Account")


class NewPassword(BaseModel):
    old_password: str = Field("", alias="oldPassword", description="If the account has one")
    new_password: str = Field(alias="newPassword")


class Onward(BaseModel):
    next: str = Field(
        "",
        max_length=2_000,
        description="A path on this site. By default `/`, or `/new-password` after a reset",
    )


class Trust(BaseModel):
    trusted: bool = True


class Appointment(BaseModel):
    role: Office
    appointed: bool = True


class NewToken(BaseModel):
    scopes: list[str] = Field(description=f"Any of {', '.join(sorted(ALL_SCOPES))}")
    description: str = Field("", max_length=140)


class NewBot(BaseModel):
    username: str


@router.post(SIGN_IN_PATH + "{secret}", dependencies=OWN_PAGES_ONLY)
async def use_sign_in_link(
    secret: str,
    onward: Annotated[Onward, params(Onward)],
    accounts: Use[Accounts],
    request: Request,
    response: Response,
) -> schemas.AfterSignIn:
    """Sign this browser in with a link or a card's code, and say where to go `next`.

    A link works once, within 30 days. A GET gives only a page with a button, so a link's preview
    spends nothing. Refusals: `linkExpired`, `crossOrigin`.
    """
    session, first_page = await accounts.sessions.redeem(secret)
    set_session_cookie(request, response, session)
    return schemas.AfterSignIn(local_path(onward.next or first_page))


@router.post("/api/account/logout", dependencies=OWN_PAGES_ONLY)
async def log_out(accounts: Use[Accounts], request: Request, response: Response) -> Ok:
    """End this browser's session."""
    if secret := request.cookies.get(SESSION_COOKIE):
        await accounts.sessions.log_out(secret)
    response.delete_cookie(SESSION_COOKIE)
    return OK


@router.post("/api/account/password")
async def change_password(
    caller: SignedIn,
    form: Annotated[NewPassword, params(NewPassword)],
    accounts: Use[Accounts],
    address: Address,
    request: Request,
) -> Ok:
    """Set or change the password. Other browsers are signed out, and tokens stay.

    A token needs every scope. Refusals: `wrongPassword`, `passwordLength`.
    """
    await accounts.sessions.change_password(
        caller,
        form.old_password,
        form.new_password,
        address=address,
        keep_session=request.cookies.get(SESSION_COOKIE, ""),
    )
    return OK


@router.post("/api/user/{name}/reset-password")
async def reset_password(
    name: str, caller: SignedIn, accounts: Use[Accounts]
) -> schemas.SignInLink:
    """For admins: remove a user's password, sessions and tokens, and get them a sign-in link.

    The link asks for a new password. A token needs every scope.
    """
    user, path = await accounts.sign_in_link(caller, name, reset=True)
    return schemas.SignInLink(user.name, path)


@router.post("/api/user/{name}/arbiter")
async def trust_arbiter(
    name: str, caller: SignedIn, form: Annotated[Trust, params(Trust)], roles: Use[Roles]
) -> Ok:
    """For admins: trust an account as an arbiter or, with `trusted=false`, no longer."""
    await roles.appoint(caller, name, Office.ARBITER, holds=form.trusted)
    return OK


@router.post("/api/user/{name}/role")
async def appoint(
    name: str,
    caller: SignedIn,
    form: Annotated[Appointment, params(Appointment)],
    roles: Use[Roles],
) -> Ok:
    """For admins: give a role or, with `appointed=false`, take it away. The last admin stays."""
    await roles.appoint(caller, name, form.role, holds=form.appointed)
    return OK


@router.get("/api/site/staff")
async def list_staff(caller: SignedIn, roles: Use[Roles]) -> list[schemas.StaffMember]:
    """For moderators: everyone who has a role."""
    return [
        schemas.StaffMember(user.name, [office for office in Office if getattr(user, office)])
        for user in await roles.staff(caller)
    ]


@router.get("/api/account/tokens")
async def list_tokens(caller: SignedIn, accounts: Use[Accounts]) -> list[schemas.ListedToken]:
    """Your tokens, oldest first, without their secrets. Needs `account:write`."""
    return [schemas.ListedToken.of(token) for token in await accounts.tokens.of(caller)]


@router.post("/api/account/tokens")
async def create_token(
    caller: SignedIn, form: Annotated[NewToken, params(NewToken)], accounts: Use[Accounts]
) -> schemas.IssuedToken:
    """A new token. Needs `account:write` and each scope asked for, or else `missingScope`."""
    secret, token = await accounts.tokens.create(caller, form.scopes, form.description)
    return schemas.IssuedToken.of(token, token=secret)


@router.delete("/api/account/tokens/{id}")
async def revoke_token(id: str, caller: SignedIn, accounts: Use[Accounts]) -> Ok:
    """Revoke one of your tokens. Needs `account:write`."""
    await accounts.tokens.revoke(caller, id)
    return OK


@router.post("/api/token/test")
async def test_tokens(
    body: RawText, accounts: Use[Accounts]
) -> dict[str, schemas.TokenTest | None]:
    """The body is up to 100 tokens, with commas between. An unknown one maps to null."""
    grants = await accounts.tokens.test(body.replace(",", " ").split())
    return {token: schemas.TokenTest.of(each) if each else None for token, each in grants.items()}


@router.post("/api/account/bots")
async def create_bot(
    caller: SignedIn,
    form: Annotated[NewBot, params(NewBot)],
    accounts: Use[Accounts],
    address: Address,
) -> schemas.BotToken:
    """A new bot account that you own. Its name is refused as at sign-up."""
    bot, token = await accounts.create_bot(caller, form.username.strip(), address=address)
    return schemas.BotToken(bot.name, token)


@router.post("/api/account/bots/{name}/token")
async def replace_bot_token(
    name: str, caller: SignedIn, accounts: Use[Accounts]
) -> schemas.BotToken:
    """A new token for one of your bots. Its earlier ones are revoked."""
    bot, token = await accounts.replace_bot_token(caller, name)
    return schemas.BotToken(bot.name, token)


@router.post("/api/bot/account/upgrade")
async def upgrade_to_bot(caller: SignedIn, accounts: Use[Accounts]) -> Ok:
    """Turn an account that has never played into a bot's, for good. Needs `bot:play`."""
    await accounts.become_bot(caller)
    return OK
