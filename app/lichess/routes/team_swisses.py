from typing import Annotated

from fastapi import Response

from app.features.history.filters import TournamentFilter
from app.features.history.listings import listings
from app.features.tournaments.policy import may_find
from app.lichess.swiss_views import LichessSwiss
from app.lichess.swisses import Swisses
from app.transport.auth import NodeDep, Visitor
from app.transport.params import params
from app.transport.routing import Sends, Use, router_for
from app.transport.streaming import NDJSON
from app.transport.wire import text

router = router_for("Lichess's Swiss")


@router.get("/api/team/{team}/swiss")
async def swisses_of_team(
    team: str,
    node: NodeDep,
    swisses: Use[Swisses],
    caller: Visitor,
    query: Annotated[TournamentFilter, params(TournamentFilter)],
) -> Annotated[Response, Sends(lines=LichessSwiss)]:
    """The latest to start comes first."""
    team = team.lower()
    live = [each for each in node.tournaments.listed() if each.settings.entry.team == team]
    archived = await node.archive.tournaments_with("teamMember", team)
    ids = [
        line["id"]
        for line in listings(caller, node.roster, live, archived)
        if line["system"] == "swiss" and query.admits(line)
    ]
    lines = []
    for id in ids[: query.most]:
        tournament = (await node.tournaments.get(id)).state
        if may_find(caller, tournament):
            lines.append(text(await swisses.shown(caller, tournament)) + "\n")
    return Response("".join(lines), media_type=NDJSON)
