"""What it takes to bring other devices to a tournament."""

from typing import Annotated

from fastapi import Request, Response

from app.features.tournaments.service import Finder
from app.platform.settings import Settings
from app.transport import turns
from app.transport.auth import Visitor
from app.transport.documents import shelf
from app.transport.links import is_loopback, qr_svg, shared_url
from app.transport.routing import Sends, Use, router_for
from app.transport.wire import Wire, doc

router = router_for("Sharing")

_SVG = "image/svg+xml"


class ServerInfo(Wire):
    url: Annotated[str, doc("The start of the links to share")]
    loopback_only: Annotated[bool, doc("No other device can open them")]
    version: str


@router.get("/api/server")
async def server(settings: Use[Settings], request: Request) -> ServerInfo:
    """This server's address and release."""
    url = shared_url(settings, request)
    return ServerInfo(url, is_loopback(url), request.app.version)


@router.get("/api/tournament/{id}/qr.svg")
async def qr_code(
    id: str, caller: Visitor, finder: Use[Finder], settings: Use[Settings], request: Request
) -> Annotated[Response, Sends(text=(_SVG,))]:
    """The tournament's link as a QR code."""
    live = await finder.visible(caller, id)
    url = f"{shared_url(settings, request)}/tournament/{live.id}"

    async def draw() -> str:
        await turns.slices.turn()
        return qr_svg(url)

    return Response(await shelf.get(("qr", url), draw, lambda: url), media_type=_SVG)
