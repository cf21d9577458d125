"""What it takes to bring other devices to a tournament."""

import io

import segno
from fastapi import APIRouter, Request, Response

from app.api.access import Visible
from app.api.auth import NodeDep
from app.api.links import is_loopback, shared_url
from app.api.views.json import Json

router = APIRouter(tags=["Sharing"])


@router.get("/api/server")
async def server(node: NodeDep, request: Request) -> Json:
    """`url` starts the links to share. With `loopbackOnly`, no other device can open them."""
    url = shared_url(node.settings, request)
    return {"url": url, "loopbackOnly": is_loopback(url), "version": request.app.version}


@router.get("/api/tournament/{id}/qr.svg")
async def qr_code(node: NodeDep, request: Request, live: Visible) -> Response:
    """The tournament's link as a QR code."""
    svg = io.BytesIO()
    code = segno.make_qr(f"{shared_url(node.settings, request)}/tournament/{live.id}")
    code.save(svg, kind="svg", light="white", omitsize=True, svgclass=None, lineclass=None)
    return Response(svg.getvalue(), media_type="image/svg+xml")
