"""The one gate of a members-only site. Whatever is not listed here is closed to visitors."""

import re

from fastapi import Request
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from app.features.community.service import Community
from app.features.site.shell import shell, wants_page
from app.platform.errors import Unauthenticated
from app.transport.auth import identify
from app.transport.refusals import refusal_response
from app.transport.routing import part_of
from arena.errors import Refused

WAYS_IN = re.compile(
    r"(GET|HEAD) /(health|metrics|assets/[^/]+|api/site|api/site/(logo|providers)|auth/callback)"
    r"|GET /manifest\.webmanifest"
    r"|POST /(api/account/(login|logout|signup)|sign-in/[^/]+|api/token|auth/(with/[^/]+|signup))"
)


class MembersOnlyGate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or not (refusal := await _refusal(HTTPConnection(scope))):
            return await self._app(scope, receive, send)
        is_page = scope.get("method") == "GET" and not scope["path"].startswith("/api/")
        if is_page and wants_page(request := Request(scope)):
            # The web app shows the way in, and then the page that was asked for.
            return await (await shell(request))(scope, receive, send)
        return await refusal_response(refusal)(scope, receive, send)


async def _refusal(connection: HTTPConnection) -> Refused | None:
    if not part_of(connection, Community).settings.members_only:
        return None
    if WAYS_IN.fullmatch(f"{connection.scope.get('method')} {connection.scope['path']}"):
        return None
    try:
        if await identify(connection):
            return None
    except Refused as refusal:
        return refusal.with_traceback(None)
    return Unauthenticated("This site is for its members; sign in", code="signIn.membersOnly")
