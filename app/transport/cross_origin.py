"""Lets another site's page use the API with a token. It gets nothing by a cookie, or with neither.

A club's server may be on a private network, and what its visitors see is not for every page that
a member happens to open.
"""

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from app.transport.auth import identify
from app.transport.refusals import refusal_response
from arena.errors import Refused


class CrossOriginTokens:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        # Credentials are not allowed, so a browser will not add its cookie to such a request.
        self._shared = CORSMiddleware(
            self._with_good_token,
            allow_origins=["*"],
            allow_methods=["GET", "HEAD", "POST", "DELETE"],
            allow_headers=["*"],
            expose_headers=["Retry-After", "Content-Disposition"],
            max_age=86_400,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_shared = scope["type"] == "http" and _is_from_page_with_token(scope)
        await (self._shared if is_shared else self._app)(scope, receive, send)

    async def _with_good_token(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A route that is open to visitors would never look at the token."""
        try:
            await identify(HTTPConnection(scope))
        except Refused as refusal:
            return await refusal_response(refusal)(scope, receive, send)
        return await self._app(scope, receive, send)


def _is_from_page_with_token(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    if "origin" not in headers:
        return False
    # An app's page comes here to get its token.
    if scope["path"] == "/api/token":
        return True
    if scope["method"] == "OPTIONS" and "access-control-request-method" in headers:
        return "authorization" in headers.get("access-control-request-headers", "").lower()
    return headers.get("authorization", "").lower().startswith("bearer ")
