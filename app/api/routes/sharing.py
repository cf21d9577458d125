"""What it takes to bring other devices to a tournament."""

import io
import ipaddress
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Request, Response

from app.api.access import Visible
from app.api.auth import NodeDep
from app.api.views.json import Json
from app.settings import Settings

router = APIRouter(tags=["Sharing"])


@router.get("/api/server")
async def server(node: NodeDep, request: Request) -> Json:
    """`url` starts the links to share. With `loopbackOnly`, no other device can open them."""
    url = _shared_url(node.settings, request)
    return {"url": url, "loopbackOnly": _is_loopback(url), "version": request.app.version}


@router.get("/api/tournament/{id}/qr.svg")
async def qr_code(node: NodeDep, request: Request, live: Visible) -> Response:
    """The tournament's link as a QR code."""
    svg = io.BytesIO()
    code = segno.make_qr(f"{_shared_url(node.settings, request)}/tournament/{live.id}")
    code.save(svg, kind="svg", light="white", omitsize=True, svgclass=None, lineclass=None)
    return Response(svg.getvalue(), media_type="image/svg+xml")


def _shared_url(settings: Settings, request: Request) -> str:
    """Failing a public URL, the address by which this very request reached us may be better."""
    if settings.public_url or not _is_loopback(settings.base_url):
        return settings.base_url
    return str(request.base_url).rstrip("/")


def _is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        if host == "localhost":
            return True
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified
