"""The web app's pages and files, and the headers that keep a browser safe on every response."""

import re
from contextlib import suppress

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.features.accounts.sessions import NEW_PASSWORD_PATH, SIGN_IN_PATH
from app.features.community.door import JOIN_PATH
from app.features.community.service import Community
from app.features.site.shell import STATIC, shell, wants_page
from app.features.tournaments.service import Finder
from app.platform.errors import NotFound
from app.transport.auth import identify
from app.transport.routing import part_of

router = APIRouter(include_in_schema=False)

#: The paths of web/src/routes.ts. All get one shell, so a page never tells what exists.
PAGES = (
    "/",
    "/tournament/{id}",
    "/tournament/{id}/{view}",
    "/game/{id}",
    "/game/{id}/analysis",
    "/challenge/{id}",
    "/@/{name}",
    "/account",
    "/admin",
    "/admin/{section}",
    "/house-rules",
    "/welcome",
    NEW_PASSWORD_PATH,
    JOIN_PATH + "{secret}",
    SIGN_IN_PATH + "{secret}",
    "/teams",
    "/team/{id}",
    "/ratings",
    "/series",
    "/series/{id}",
    "/series/{id}/{view}",
    "/roster",
    "/rules",
    "/trophies",
)

_GAME_LINK = re.compile(r"/(\w+)(?:/(white|black))?")
_FILE_NAME = re.compile(r"[\w-][\w.-]{0,100}\.(\w+)", re.ASCII)
_MEDIA_TYPES = {
    "js": "text/javascript",
    "css": "text/css",
    "svg": "image/svg+xml",
    "png": "image/png",
    "wasm": "application/wasm",
    "woff2": "font/woff2",
    "txt": "text/plain",
}
_ENCODINGS = {"br": ".br", "gzip": ".gz"}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; manifest-src 'self'"
)
#: A worker obeys the policy of its own file, so no page needs leave to compile WebAssembly.
_ENGINE_POLICY = _POLICY.replace("script-src 'self'", "script-src 'wasm-unsafe-eval'")
_SECURITY_HEADERS = (
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
)


async def page(request: Request) -> Response:
    return await shell(request)


for _path in PAGES:
    router.add_api_route(_path, page, methods=["GET", "HEAD"])


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    """With it, a phone puts the site on its home screen as an app."""
    name = part_of(request, Community).settings.name
    icons = [
        {"src": f"/assets/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ]
    app = {"name": name, "short_name": name, "start_url": "/", "display": "standalone"}
    colors = {"background_color": "#15110f", "theme_color": "#15110f"}
    return JSONResponse({**app, **colors, "icons": icons}, media_type="application/manifest+json")


@router.get("/docs")
async def api_reference(request: Request) -> Response:
    return await shell(request, name="docs.html")


@router.api_route("/assets/{name}", methods=["GET", "HEAD"])
def asset(name: str, request: Request) -> Response:
    named = _FILE_NAME.fullmatch(name)
    path = STATIC / "assets" / name
    if not (named and named[1] in _MEDIA_TYPES and path.is_file()):
        raise NotFound("No such file", code="noSuchFile")
    # Every name but those of the licences and the icons holds a hash of the content.
    caching = "no-cache" if named[1] in ("txt", "png") else "public, max-age=31536000, immutable"
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    offers = request.headers.get("accept-encoding", "").replace(" ", "").split(",")
    accepted = {offer.partition(";")[0] for offer in offers if not re.search(r"q=[0.]+$", offer)}
    for encoding, suffix in _ENCODINGS.items():
        if encoding in accepted and (packed := path.with_name(name + suffix)).is_file():
            path, headers["Content-Encoding"] = packed, encoding
            break
    return FileResponse(path, headers=headers, media_type=_MEDIA_TYPES[named[1]])


def serve_browsers(app: FastAPI) -> None:
    """Adds the security headers, and a page for a browser that asks for an unknown path."""
    app.add_middleware(_SecurityHeaders)
    refuse = app.router.default

    async def unrouted(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not scope["path"].startswith("/api/"):
            request = Request(scope)
            if request.method in ("GET", "HEAD") and (path := await _game_page(request)):
                return await RedirectResponse(path)(scope, receive, send)
            if request.method == "GET" and wants_page(request):
                return await (await shell(request, 404))(scope, receive, send)
        return await refuse(scope, receive, send)

    app.router.default = unrouted


async def _game_page(request: Request) -> str | None:
    """Where a link in Lichess's form leads. Any word may look like an id, so the game is sought."""
    if link := _GAME_LINK.fullmatch(request.scope["path"]):
        with suppress(NotFound):
            await part_of(request, Finder).host_of_game(await identify(request), link[1])
            return f"/game/{link[1]}" + (f"?side={link[2]}" if link[2] else "")
    return None


class _SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_engine = scope["path"].startswith("/assets/stockfish-")
                policy = (_ENGINE_POLICY if is_engine else _POLICY).encode()
                message["headers"] = [
                    *message.get("headers", ()),
                    (b"content-security-policy", policy),
                    *_SECURITY_HEADERS,
                ]
            await send(message)

        await self._app(scope, receive, send_secured if scope["type"] == "http" else send)
