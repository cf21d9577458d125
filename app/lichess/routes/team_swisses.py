from typing import Annotated

from fastapi import Response

from app.features.history.fields import TournamentFilter
from app.lichess.swiss_views import LichessSwiss
from app.lichess.team_swisses import TeamSwisses
from app.transport.auth import Visitor
from app.transport.params import params
from app.transport.routing import Sends, Use, router_for
from app.transport.streaming import NDJSON

router = router_for("Lichess's Swiss")


@router.get("/api/team/{team}/swiss")
async def swisses_of_team(
    team: str,
    caller: Visitor,
    query: Annotated[TournamentFilter, params(TournamentFilter)],
    swisses: Use[TeamSwisses],
) -> Annotated[Response, Sends(lines=LichessSwiss)]:
    """A team's Swisses, the latest to start first."""
    return Response(await swisses.ndjson(caller, team, query), media_type=NDJSON)
