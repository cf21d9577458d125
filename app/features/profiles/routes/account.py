"""One's own account."""

from typing import Annotated

from fastapi import Request, Response
from pydantic import BaseModel, Field

from app.features.accounts.cookie import OWN_PAGES_ONLY, set_session_cookie
from app.features.accounts.service import Accounts
from app.features.community.door import Door
from app.features.profiles import schemas
from app.features.profiles.service import Profiles
from app.platform.identity.caller import Caller
from app.transport.auth import Address, SignedIn
from app.transport.params import params
from app.transport.routing import Use, router_for

router = router_for("Account")


class Login(BaseModel):
    username: str
    password: str


class NewAccount(Login):
    invitation: str = Field("", description="The last part of an invitation link")


@router.get("/api/account")
async def get_account(caller: SignedIn, profiles: Use[Profiles]) -> schemas.OwnAccount:
    """Your own profile. A visitor is refused with `signIn`."""
    return await profiles.own(caller)


@router.post("/api/account/signup", dependencies=OWN_PAGES_ONLY)
async def sign_up(
    form: Annotated[NewAccount, params(NewAccount)],
    door: Use[Door],
    profiles: Use[Profiles],
    address: Address,
    request: Request,
    response: Response,
) -> schemas.OwnAccount:
    """Make an account, and sign this browser in with a cookie.

    Refusals: `usernameInvalid`, `usernameTaken`, `passwordLength`, `tooManyAttempts`,
    `signUpClosed`, `invitationExpired`, `bannedWord`.
    """
    user, secret = await door.sign_up(
        form.username.strip(), form.password, address=address, invitation=form.invitation
    )
    set_session_cookie(request, response, secret)
    return await profiles.own(Caller(user))


@router.post("/api/account/login", dependencies=OWN_PAGES_ONLY)
async def log_in(
    form: Annotated[Login, params(Login)],
    accounts: Use[Accounts],
    profiles: Use[Profiles],
    address: Address,
    request: Request,
    response: Response,
) -> schemas.OwnAccount:
    """Sign this browser in with a cookie. A card's code does as well as the password.

    Refusals: `wrongPassword`, `tooManyAttempts`.
    """
    name = form.username.strip()
    user, secret = await accounts.sessions.log_in(name, form.password, address=address)
    set_session_cookie(request, response, secret)
    return await profiles.own(Caller(user))


@router.get("/api/account/bots")
async def list_bots(caller: SignedIn, profiles: Use[Profiles]) -> list[schemas.Profile]:
    """The bots that you own. Needs `account:write`."""
    return await profiles.own_bots(caller)
