from secrets import compare_digest
from typing import Annotated

from fastapi import Depends, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from app.features.accounts.credentials import digest
from app.features.site.monitor import Monitor
from app.platform.errors import Forbidden, Unauthenticated
from app.platform.metrics import exposition
from app.platform.settings import Settings
from app.transport.auth import identify
from app.transport.routing import Sends, Use, router_for

router = router_for("Operating")


async def _require_scraper(request: Request, settings: Use[Settings]) -> None:
    # The address proves nothing: behind a local proxy, every request comes from this machine.
    if _bears(request, settings.metrics_token):
        return
    caller = await identify(request)
    if caller is None:
        raise Unauthenticated(
            "Metrics need an admin's token, or FLAMBEAU_METRICS_TOKEN, as Authorization: Bearer",
            code="signIn.metrics",
        )
    if not caller.is_admin:
        raise Forbidden(
            "Metrics need an admin's token, or FLAMBEAU_METRICS_TOKEN, as Authorization: Bearer",
            code="adminOnly.metrics",
        )


@router.get(
    "/metrics",
    dependencies=[Depends(_require_scraper)],
    openapi_extra={"security": [{"token": []}]},
)
async def metrics(monitor: Use[Monitor]) -> Annotated[Response, Sends(text=("text/plain",))]:
    """For admins and the scrape token: Prometheus's text format, for all workers together."""
    await monitor.sample()
    return Response(exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


def _bears(request: Request, token: str | None) -> bool:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if token is None or scheme.lower() != "bearer":
        return False
    return compare_digest(digest(secret.strip()), digest(token))
