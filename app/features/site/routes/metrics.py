from secrets import compare_digest

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from app.features.accounts.credentials import digest
from app.platform.errors import Forbidden, Unauthenticated
from app.platform.metrics import exposition
from app.transport.auth import NodeDep, identify

router = APIRouter(tags=["Operating"])

_WHO_MAY = "Metrics need an admin's token, or FLAMBEAU_METRICS_TOKEN, as Authorization: Bearer"


@router.get("/metrics", response_class=Response, openapi_extra={"security": [{"token": []}]})
async def metrics(request: Request, node: NodeDep) -> Response:
    """For admins and the scrape token: Prometheus's text format, for all workers together."""
    # The address proves nothing: behind a local proxy, every request comes from this machine.
    if not _bears(request, node.settings.metrics_token):
        caller = await identify(request)
        if caller is None:
            raise Unauthenticated(_WHO_MAY, code="signIn")
        if not caller.is_admin:
            raise Forbidden(_WHO_MAY)
    await request.app.state.monitor.sample()
    return Response(exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


def _bears(request: Request, token: str | None) -> bool:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if token is None or scheme.lower() != "bearer":
        return False
    return compare_digest(digest(secret.strip()), digest(token))
