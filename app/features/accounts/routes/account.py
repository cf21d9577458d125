"""One's own account: signing up, in and out, and the password."""

import re
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from app.features.accounts.credentials import LIFETIME_MS, Kind
from app.features.accounts.profiles import full_profile
from app.features.accounts.sessions import SIGN_IN_PATH
from app.platform.identity.caller import Caller
from app.transport.auth import SESSION_COOKIE, Address, Admin, NodeDep, SignedIn, require_own_origin
from app.transport.params import params

router = APIRouter(tags=["Account"])

# Another site must not sign a browser in to an account of its choosing, nor sign it out.
OWN_PAGES_ONLY = [Depends(require_own_origin)]

# To a browser, //host and /\host are other sites.
_LOCAL_PATH = re.compile(r"/(?!/)[^\\\x00-\x20\x7f]*")


class Login(BaseModel):
    username: str
    password: str


class NewPassword(BaseModel):
    old_password: str = Field("", alias="oldPassword", description="If the account has one")
    new_password: str = Field(alias="newPassword")


class Onward(BaseModel):
    next: str = Field("/", max_length=2_000, description="A path on this site")


@router.get("/api/account")
async def get_account(caller: SignedIn, node: NodeDep) -> dict[str, Any]:
    """The caller's profile, with `admin` and `hasPassword`."""
    return await full_profile(node, caller.user, own=caller)


@router.post("/api/account/signup", dependencies=OWN_PAGES_ONLY)
async def sign_up(
    form: Annotated[Login, params(Login)],
    node: NodeDep,
    address: Address,
    request: Request,
    response: Response,
) -> dict[str, Any]:
    """Make an account and sign this browser in."""
    user = await node.accounts.sign_up(form.username.strip(), form.password, address=address)
    _set_cookie(request, response, node, await node.accounts.sessions.open(user))
    return await full_profile(node, user, own=Caller(user))


@router.post("/api/account/login", dependencies=OWN_PAGES_ONLY)
async def log_in(
    form: Annotated[Login, params(Login)],
    node: NodeDep,
    address: Address,
    request: Request,
    response: Response,
) -> dict[str, Any]:
    """Sign this browser in."""
    name = form.username.strip()
    user, secret = await node.accounts.sessions.log_in(name, form.password, address=address)
    _set_cookie(request, response, node, secret)
    return await full_profile(node, user, own=Caller(user))


@router.post("/api/account/logout", dependencies=OWN_PAGES_ONLY)
async def log_out(node: NodeDep, request: Request, response: Response) -> dict[str, bool]:
    """End this browser's session."""
    if secret := request.cookies.get(SESSION_COOKIE):
        await node.accounts.sessions.log_out(secret)
    response.delete_cookie(SESSION_COOKIE)
    return {"ok": True}


@router.post("/api/account/password")
async def change_password(
    caller: SignedIn,
    form: Annotated[NewPassword, params(NewPassword)],
    node: NodeDep,
    address: Address,
    request: Request,
) -> dict[str, bool]:
    """Set or change the password, and sign other browsers out. A token needs every scope."""
    caller.require_all()
    await node.accounts.sessions.change_password(
        caller.user,
        form.old_password,
        form.new_password,
        address=address,
        keep_session=request.cookies.get(SESSION_COOKIE, ""),
    )
    return {"ok": True}


@router.post("/api/user/{name}/reset-password")
async def reset_password(name: str, caller: Admin, node: NodeDep) -> dict[str, str]:
    """For admins: remove a user's password, sessions and tokens, and get them a sign-in link."""
    caller.require_all()
    user = await node.accounts.get(name)
    return {"username": user.name, "signInPath": await node.accounts.sessions.reset(user)}


@router.post(SIGN_IN_PATH + "{secret}", dependencies=OWN_PAGES_ONLY)
async def use_sign_in_link(
    secret: str,
    onward: Annotated[Onward, params(Onward)],
    node: NodeDep,
    request: Request,
    response: Response,
) -> dict[str, str]:
    """Use up a one-time link, or use a card: sign this browser in, and say where to go `next`.

    A GET gives only a page with a button, so a link's preview spends nothing.
    """
    _set_cookie(request, response, node, await node.accounts.sessions.redeem(secret))
    return {"next": onward.next if _LOCAL_PATH.fullmatch(onward.next) else "/"}


def _set_cookie(request: Request, response: Response, node: NodeDep, secret: str) -> None:
    # A server with a public https address may still be reached in the clear on its own network.
    https_origin = f"https://{request.headers.get('host', '').lower()}"
    is_https = request.scope["scheme"] == "https" or https_origin == node.settings.public_url
    response.set_cookie(
        SESSION_COOKIE,
        secret,
        max_age=LIFETIME_MS[Kind.SESSION] // 1000,
        secure=is_https or request.headers.get("origin", "").startswith("https://"),
        httponly=True,
        samesite="lax",
    )
    response.headers["Cache-Control"] = "no-store"
