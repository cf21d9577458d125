"""Who is asking: by bearer token, or by a cookie that only our own pages may use."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Protocol

from fastapi import Depends
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase
from starlette.requests import HTTPConnection

from app.platform.errors import Forbidden, Unauthenticated
from app.platform.identity.caller import Caller
from app.platform.settings import Settings
from app.transport.routing import part_of

SESSION_COOKIE = "flambeau_session"


class Granted(Protocol):
    @property
    def caller(self) -> Caller: ...


@dataclass(frozen=True, slots=True)
class Credentials:
    """How to learn whose secret this is. None says that it opens nothing."""

    token: Callable[[str], Awaitable[Granted | None]]
    session: Callable[[str], Awaitable[Granted | None]]


async def identify(connection: HTTPConnection) -> Caller | None:
    """None is a visitor. Cheap enough to call again, to learn of a revocation."""
    credentials = part_of(connection, Credentials)
    # Any other scheme is meant for a proxy in front of us.
    scheme, _, secret = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        grant = await credentials.token(secret.strip())
        if grant is None:
            raise Unauthenticated("No such token", code="noSuchToken")
    elif secret := connection.cookies.get(SESSION_COOKIE, ""):
        if connection.scope.get("method") not in ("GET", "HEAD"):
            await require_own_origin(connection)
        grant = await credentials.session(secret)
    else:
        return None
    return grant.caller if grant else None


async def require_own_origin(connection: HTTPConnection) -> None:
    """Refuse what a browser sends for another site's page. Other clients name no origin."""
    origin = connection.headers.get("origin", "").lower()
    if origin:
        public_url = part_of(connection, Settings).public_url or ""
        host = connection.headers.get("host", "").lower()
        ours = (public_url, f"https://{host}", f"http://{host}")
        is_ours = _bare(origin) in map(_bare, ours)
    else:
        is_ours = connection.headers.get("sec-fetch-site") not in ("cross-site", "same-site")
    if not is_ours:
        raise Forbidden(
            "This request came from another site's page. Behind a proxy, set --public-url",
            code="crossOrigin",
        )


def _bare(origin: str) -> str:
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


class _Identify(SecurityBase):
    """`identify` as a dependency that OpenAPI shows as bearer authentication."""

    model = HTTPBearer()
    scheme_name = "token"

    async def __call__(self, connection: HTTPConnection) -> Caller | None:
        return await identify(connection)


Visitor = Annotated[Caller | None, Depends(_Identify())]


async def _signed_in(caller: Visitor) -> Caller:
    if caller is None:
        raise Unauthenticated("Sign in, or send a token as Authorization: Bearer", code="signIn")
    return caller


SignedIn = Annotated[Caller, Depends(_signed_in)]


async def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


Address = Annotated[str, Depends(_address)]
