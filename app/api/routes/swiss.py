"""Lichess's Swiss routes. They name the same tournaments as ours, in Lichess's words."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.api import organising
from app.api.access import Organised, Visible
from app.api.auth import NodeDep, SignedIn, Visitor
from app.api.forms.lichess_swiss import LichessSwissForm
from app.api.params import params
from app.api.resends import Once
from app.api.routes import entries, exports, tournaments
from app.api.routes.rounds import ByHand, hand_pairing, swiss
from app.api.streaming import NDJSON
from app.api.views import lichess_swiss as views
from app.api.views.json import Json, text
from app.policy import may_find
from arena.formats.rounds.swiss import Swiss
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Lichess's Swiss"])

Form = Annotated[LichessSwissForm, params(LichessSwissForm)]


class Latest(BaseModel):
    most: int = Field(100, alias="max", ge=0, le=100)


router.post("/api/swiss/{id}/join")(entries.join)
router.post("/api/swiss/{id}/withdraw")(entries.withdraw)
router.post("/api/swiss/{id}/terminate")(tournaments.end_tournament)
router.get("/api/swiss/{id}/games")(exports.tournament_games)


@router.post("/api/swiss/new/{team}")
async def create_swiss(team: str, node: NodeDep, caller: SignedIn, form: Form, once: Once) -> Json:
    """For the members of a team that you lead."""
    caller.require("tournament:write")
    form.require_new()
    live = await organising.create(node, caller, form.ours((await node.teams.get(team)).id), once)
    return views.swiss_json(swiss(live.state), node.time.now_ms())


@router.get("/api/swiss/{id}")
async def get_swiss(node: NodeDep, live: Visible) -> Json:
    return views.swiss_json(swiss(live.state), node.time.now_ms())


@router.post("/api/swiss/{id}/edit")
@router.post("/api/swiss/{id}/edit/", include_in_schema=False)
async def edit_swiss(
    node: NodeDep, caller: SignedIn, live: Organised, form: Form, once: Once
) -> Json:
    tournament, (pairs, byes) = swiss(live.state), form.by_hand()
    by_hand = ByHand.model_construct(pairs=pairs, byes=byes, reason="")

    def pair(_: Tournament, now_ms: int) -> list[Fact]:
        return hand_pairing(tournament, by_hand, now_ms, caller.user.name) if pairs or byes else []

    live = await organising.edit(node, live, caller, form.ours(), once, then=pair)
    return views.swiss_json(swiss(live.state), node.time.now_ms())


@router.get("/api/swiss/{id}/results")
async def swiss_results(
    live: Visible, query: Annotated[exports.Results, params(exports.Results)]
) -> Response:
    tournament = swiss(live.state)
    names = tournament.ranked(0, len(tournament.entrants))[: query.nb]
    lines = (text(views.result_json(tournament, name)) + "\n" for name in names)
    return Response("".join(lines), media_type=NDJSON)


@router.get("/api/team/{team}/swiss")
async def swisses_of_team(
    team: str, node: NodeDep, caller: Visitor, query: Annotated[Latest, params(Latest)]
) -> Response:
    """The latest to start comes first."""
    team, live = team.lower(), node.tournaments.listed()
    starts = {s.id: s.starts_ms for s in await node.archive.tournaments_with("teamMember", team)}
    for each in live:
        if each.settings.entry.team == team:
            starts[each.id] = each.started_ms or each.settings.starts_ms
    lines: list[str] = []
    for found in sorted(starts, key=lambda id: -starts[id]):
        if len(lines) == query.most:
            break
        tournament = (await node.tournaments.get(found)).state
        if isinstance(tournament, Swiss) and may_find(caller, tournament):
            lines.append(text(views.swiss_json(tournament, node.time.now_ms())) + "\n")
    return Response("".join(lines), media_type=NDJSON)
