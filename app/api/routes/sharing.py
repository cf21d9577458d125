"""What it takes to bring other devices to a tournament."""

from fastapi import APIRouter, Request, Response

from app.api import turns
from app.api.access import Visible
from app.api.auth import NodeDep
from app.api.documents import shelf
from app.api.links import is_loopback, qr_svg, shared_url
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
    url = f"{shared_url(node.settings, request)}/tournament/{live.id}"

    async def draw() -> str:
        await turns.slices.turn()
        return qr_svg(url)

    return Response(await shelf.get(("qr", url), draw, lambda: url), media_type="image/svg+xml")
