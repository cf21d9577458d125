"""Lichess's Swiss routes. They name the same tournaments as ours, in Lichess's words."""

from typing import Annotated

from fastapi import APIRouter, Response

from app.accounts.caller import Caller
from app.api import organising
from app.api.access import Organised, Visible
from app.api.auth import NodeDep, SignedIn, Visitor
from app.api.documents import document
from app.api.forms.lichess_swiss import LichessSwissForm
from app.api.lichess.filters import TournamentFilter
from app.api.lichess.verdicts import verdicts
from app.api.listings import listings
from app.api.params import params
from app.api.resends import Once
from app.api.routes import entries, exports, tournaments
from app.api.routes.rounds import ByHand, hand_pairing, swiss
from app.api.streaming import NDJSON
from app.api.views import lichess_swiss as views
from app.api.views.json import Json, text
from app.api.views.sight import Sight
from app.api.views.steps import Steps, ndjson
from app.node import Node
from app.policy import may_find
from arena.formats.rounds.swiss import Swiss
from arena.tournament.events import Fact
from arena.tournament.settings import System
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Lichess's Swiss"])

Form = Annotated[LichessSwissForm, params(LichessSwissForm)]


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
    return await _shown(node, caller, swiss(live.state))


@router.get("/api/swiss/{id}")
async def get_swiss(node: NodeDep, caller: Visitor, live: Visible) -> Json:
    return await _shown(node, caller, swiss(live.state))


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
    return await _shown(node, caller, swiss(live.state))


@router.get("/api/swiss/{id}/results")
async def swiss_results(
    live: Visible, query: Annotated[exports.Results, params(exports.Results)]
) -> Response:
    tournament = swiss(live.state)

    def make() -> Steps[str]:
        names = tournament.ranked(0, len(tournament.entrants))[: query.nb]
        return ndjson(views.result_json(tournament, name) for name in names)

    return await document(tournament, Sight(), ("swiss results", query.nb), make, NDJSON)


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
        if line["system"] == System.SWISS and query.admits(line)
    ]
    lines = []
    for id in ids[: query.most]:
        tournament = swiss((await node.tournaments.get(id)).state)
        if may_find(caller, tournament):
            lines.append(text(await _shown(node, caller, tournament)) + "\n")
    return Response("".join(lines), media_type=NDJSON)


async def _shown(node: Node, caller: Caller | None, tournament: Swiss) -> Json:
    fields = views.swiss_json(tournament, node.time.now_ms())
    return fields | {"verdicts": await verdicts(node, caller, tournament)}
