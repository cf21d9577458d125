from app.engine.cluster.heartbeat import Heartbeat
from app.platform.errors import Unavailable
from app.transport.open_connections import OpenConnections
from app.transport.routing import Use, router_for
from app.transport.wire import OK, Ok

router = router_for("Operating")


@router.get("/health")
@router.head("/health", include_in_schema=False)
async def health(connections: Use[OpenConnections], heartbeat: Use[Heartbeat]) -> Ok:
    """200 while this node can play, and 503 otherwise."""
    if connections.draining:
        raise Unavailable("This node is shutting down")
    if not heartbeat.is_fresh:
        raise Unavailable("Redis is away")
    return OK
