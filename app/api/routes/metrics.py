from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from app.metrics import exposition

router = APIRouter(tags=["Operating"])


@router.get("/metrics", response_class=Response)
async def metrics(request: Request) -> Response:
    """Prometheus's text format, for all of this server's workers together."""
    await request.app.state.monitor.sample()
    return Response(exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
