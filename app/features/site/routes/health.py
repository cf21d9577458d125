from fastapi import APIRouter

from app.platform.errors import Unavailable
from app.transport.auth import NodeDep
from app.transport.json import Json

router = APIRouter(tags=["Operating"])


@router.get("/health")
@router.head("/health", include_in_schema=False)
async def health(node: NodeDep) -> Json:
    """200 while this node can play, and 503 otherwise."""
    if node.connections.draining:
        raise Unavailable("This node is shutting down")
    if not node.heartbeat.is_fresh:
        raise Unavailable("Redis is away")
    return {"ok": True}
