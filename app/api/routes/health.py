from fastapi import APIRouter

from app.api.auth import NodeDep
from app.api.views.json import Json
from app.errors import Unavailable

router = APIRouter(tags=["Operating"])


@router.get("/health")
@router.head("/health", include_in_schema=False)
async def health(node: NodeDep) -> Json:
    """200 while this node can play, and 503 otherwise."""
    if node.draining:
        raise Unavailable("This node is shutting down")
    if not node.pulse.is_fresh:
        raise Unavailable("Redis is away")
    return {"ok": True}
