"""The one HTML page of the web app, with the site's settings and what a link's preview shows."""

import re
from contextlib import suppress
from html import escape
from pathlib import Path

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse

from app.features.community.schemas import Site
from app.features.community.service import Community
from app.features.tournaments.service import Finder
from app.platform.settings import Settings
from app.transport.auth import SESSION_COOKIE, identify
from app.transport.links import shared_url
from app.transport.routing import part_of
from app.transport.wire import text
from arena.errors import Refused
from arena.tournament.tournament import Tournament

STATIC = Path(__file__).parents[2] / "static"

_NOT_BUILT = "The web app is not built. Start Flambeau with ./run, or run: python web/bundle.py\n"
_EVENT_PAGE = re.compile(r"/tournament/(\w+)(/\w+)?")


def wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")


async def shell(request: Request, status: int = 200, name: str = "index.html") -> Response:
    try:
        html = (STATIC / name).read_text(encoding="utf-8")
    except FileNotFoundError:
        return PlainTextResponse(_NOT_BUILT, 503 if status == 200 else status)
    if SESSION_COOKIE in request.cookies:
        html = html.replace('data-session="none"', 'data-session="cookie"')
    html = html.replace("<title>Flambeau</title>", await _head(request))
    return HTMLResponse(html, status, {"Cache-Control": "private, no-cache", "Vary": "Cookie"})


async def _head(request: Request) -> str:
    caller = None
    with suppress(Refused):
        caller = await identify(request)
    site = Site.of(part_of(request, Community).settings, caller)
    preview = {"site_name": site.name, "title": site.name, "description": site.welcome}
    if site.logo:
        preview["image"] = shared_url(part_of(request, Settings), request) + site.logo
    if not site.members_only and (event := _EVENT_PAGE.fullmatch(request.scope["path"])):
        # Whoever fetches a preview shows it to others, so it has only what a visitor may see.
        with suppress(Refused):
            preview |= _of_event((await part_of(request, Finder).watchable(None, event[1])).state)
    return "".join(
        [
            f"<title>{escape(preview['title'])}</title>",
            f'<meta name="site" content="{escape(text(site))}" />',
            *(f'<meta property="og:{k}" content="{escape(v)}" />' for k, v in preview.items() if v),
        ]
    )


def _of_event(tournament: Tournament) -> dict[str, str]:
    """In figures, which read the same in both languages."""
    settings, control = tournament.settings, tournament.settings.time_control
    starts = settings.local_time(tournament.starts_ms)
    clock = f"{control.initial_ms / 60_000:g}+{control.increment_ms / 1000:g}"
    when = f"{starts:%Y-%m-%d %H:%M} ({settings.time_zone})"
    return {"title": settings.name, "description": f"{when} · {clock}"}
