from typing import Annotated

from fastapi import Response

from app.features.formats.round_robin.stats import MatchStats, stats_steps
from app.features.formats.rounds.service import RoundsDesk
from app.transport.auth import Visitor
from app.transport.documents import sent
from app.transport.routing import Sends, Use, router_for

router = router_for("Swiss and round robin")


@router.get("/api/tournament/{id}/stats")
async def get_stats(
    id: str, caller: Visitor, desk: Use[RoundsDesk]
) -> Annotated[Response, Sends(json=MatchStats)]:
    """In a round robin, each player's Elo against the field, with its 95% interval."""
    return sent(await desk.read(caller, id, stats_steps))
