"""Lichess's Swiss routes. They name the same tournaments as ours, in Lichess's words."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.features.formats.swiss.service import hand_pairing, swiss_of
from app.features.history.filters import TournamentFilter
from app.features.history.listings import listings
from app.features.tournaments.access import Organised, Visible
from app.features.tournaments.documents import document
from app.features.tournaments.policy import may_find
from app.features.tournaments.service import Organising
from app.features.tournaments.sight import Sight
from app.lichess import swiss_views as views
from app.lichess.swiss_fields import LichessSwissForm
from app.lichess.verdicts import verdicts
from app.main.node import Node
from app.platform.identity.caller import Caller
from app.transport.auth import NodeDep, SignedIn, Visitor
from app.transport.documents import sent
from app.transport.json import Json
from app.transport.params import params
from app.transport.resends import Once
from app.transport.steps import Steps, ndjson
from app.transport.streaming import NDJSON
from app.transport.wire import text
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Lichess's Swiss"])


class Results(BaseModel):
    nb: int | None = Field(None, ge=0)


def swiss(tournament: Tournament) -> Tournament:
    swiss_of(tournament)
    return tournament


Form = Annotated[LichessSwissForm, params(LichessSwissForm)]


@router.post("/api/swiss/new/{team}")
async def create_swiss(team: str, node: NodeDep, caller: SignedIn, form: Form, once: Once) -> Json:
    """For the members of a team that you lead."""
    caller.require("tournament:write")
    form.require_new()
    ours = form.ours((await node.teams.get(team)).id)
    return await _shown(node, caller, await node.parts.get(Organising).create(caller, ours, once))


@router.get("/api/swiss/{id}")
async def get_swiss(node: NodeDep, caller: Visitor, live: Visible) -> Json:
    return await _shown(node, caller, swiss(live.state))


@router.post("/api/swiss/{id}/edit")
@router.post("/api/swiss/{id}/edit/", include_in_schema=False)
async def edit_swiss(
    node: NodeDep, caller: SignedIn, live: Organised, form: Form, once: Once
) -> Json:
    tournament, (pairs, byes) = swiss(live.state), form.by_hand()

    def pair(_: Tournament, now_ms: int) -> list[Fact]:
        return (
            hand_pairing(tournament, pairs, byes, now_ms, caller.user.name) if pairs or byes else []
        )

    edited = await node.parts.get(Organising).edit(caller, live.id, form.ours(), once, then=pair)
    return await _shown(node, caller, edited)


@router.get("/api/swiss/{id}/results")
async def swiss_results(live: Visible, query: Annotated[Results, params(Results)]) -> Response:
    tournament = swiss(live.state)

    def make() -> Steps[str]:
        names = tournament.ranked(0, len(tournament.entrants))[: query.nb]
        return ndjson(views.result_json(tournament, name) for name in names)

    return sent(await document(tournament, Sight(), ("swiss results", query.nb), make), NDJSON)


@router.get("/api/team/{team}/swiss")
async def swisses_of_team(
    team: str,
    node: NodeDep,
    caller: Visitor,
    query: Annotated[TournamentFilter, params(TournamentFilter)],
) -> Response:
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
        tournament = swiss((await node.tournaments.get(id)).state)
        if may_find(caller, tournament):
            lines.append(text(await _shown(node, caller, tournament)) + "\n")
    return Response("".join(lines), media_type=NDJSON)


async def _shown(node: Node, caller: Caller | None, tournament: Tournament) -> Json:
    fields = views.swiss_json(tournament, node.time.now_ms())
    return fields | {"verdicts": await verdicts(node, caller, tournament)}
