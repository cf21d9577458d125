"""What it takes to bring other devices to a tournament."""

from fastapi import APIRouter, Request, Response

from app.features.tournaments.access import Visible
from app.transport import turns
from app.transport.auth import NodeDep
from app.transport.documents import shelf
from app.transport.json import Json
from app.transport.links import is_loopback, qr_svg, shared_url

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
