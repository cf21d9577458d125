"""The cookie that keeps a browser signed in."""

from fastapi import Depends, Request, Response

from app.features.accounts.credentials import LIFETIME_MS, Kind
from app.platform.settings import Settings
from app.transport.auth import SESSION_COOKIE, require_own_origin
from app.transport.routing import part_of

#: Another site must not sign a browser in to an account of its choosing, nor sign it out.
OWN_PAGES_ONLY = [Depends(require_own_origin)]


def set_session_cookie(request: Request, response: Response, secret: str) -> None:
    set_cookie(request, response, SESSION_COOKIE, secret, LIFETIME_MS[Kind.SESSION] // 1000)


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int) -> None:
    # A server with a public https address may still be reached in the clear on its own network.
    https_origin = f"https://{request.headers.get('host', '').lower()}"
    public_url = part_of(request, Settings).public_url
    is_https = request.scope["scheme"] == "https" or https_origin == public_url
    response.set_cookie(
        name,
        value,
        max_age=seconds,
        secure=is_https or request.headers.get("origin", "").startswith("https://"),
        httponly=True,
        samesite="lax",
    )
    response.headers["Cache-Control"] = "no-store"
