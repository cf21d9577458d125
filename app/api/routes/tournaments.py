"""Creating, reading, editing, starting and ending tournaments."""

from typing import Annotated

import msgspec
from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.access import Organised, Visible, may_organise, may_see, until
from app.api.auth import Caller, NodeDep, SignedIn, Visitor
from app.api.engagement import refuse_rating_strangers
from app.api.forms.teams import TournamentFormWithTeams
from app.api.params import params
from app.api.views import standings
from app.api.views import tournament as views
from app.api.views.json import Json, present
from app.node import Node
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Tournaments"])

_LISTED_FINISHED = 30

Form = Annotated[TournamentFormWithTeams, params(TournamentFormWithTeams)]


class Page(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000)


@router.get("/api/tournament")
async def list_tournaments(node: NodeDep, caller: Visitor) -> dict[str, list[Json]]:
    """The tournaments to come, those in play, and the latest to finish."""
    lines = {t.id: views.listing(t) for t in node.tournaments.listed() if may_see(t, caller)}
    archived = await node.archive.finished_tournaments(
        limit=_LISTED_FINISHED, include_private=caller is not None and caller.is_admin
    )
    if caller:
        archived += await node.archive.finished_tournaments(
            limit=_LISTED_FINISHED, creator=caller.user.name, include_private=True
        )
    for summary in archived:
        lines.setdefault(summary.id, msgspec.json.decode(summary.listing))
    by_start = sorted(lines.values(), key=lambda line: line["startsAt"])
    return {
        "created": [line for line in by_start if line["status"] == views.CREATED],
        "started": [line for line in by_start if line["status"] == views.STARTED],
        "finished": [line for line in reversed(by_start) if line["status"] == views.FINISHED],
    }


@router.post("/api/tournament")
async def create_tournament(node: NodeDep, caller: SignedIn, form: Form) -> Json:
    """Creating a tournament does not enter its creator."""
    caller.require("tournament:write")
    with_teams = await form.teams(node.teams, caller)
    settings = with_teams(form.settings(caller.user.name, node.time.now_ms()))
    live = await node.tournaments.create(caller.user.name, settings)
    if settings.starts_ms <= node.time.now_ms():
        await until(live, lambda tournament: tournament.started_ms is not None)
    return _page(node, live.state, caller)


@router.get("/api/tournament/{id}")
async def get_tournament(
    node: NodeDep, caller: Visitor, live: Visible, query: Annotated[Page, params(Page)]
) -> Json:
    return _page(node, live.state, caller, query.page)


@router.post("/api/tournament/{id}")
async def edit_tournament(
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Form,
) -> Json:
    """A field that is left out keeps its value."""
    old = live.state.settings
    with_teams = await form.teams(node.teams, caller, old)
    if not old.rated and form.settings(live.state.creator, node.time.now_ms(), old).rated:
        await refuse_rating_strangers(node, caller, live.state)
    await node.tournaments.submit(
        live, lambda t, now: t.edit(with_teams(form.settings(t.creator, now, t.settings)), now)
    )
    return _page(node, live.state, caller)


@router.post("/api/tournament/{id}/start")
async def start_tournament(node: NodeDep, caller: SignedIn, live: Organised) -> Json:
    """Start now."""
    await node.tournaments.submit(live, lambda t, now_ms: t.call_start(now_ms, by=caller.user.name))
    await until(live, lambda t: t.started_ms is not None or t.finished is not None)
    return {"ok": True}


@router.post("/api/tournament/{id}/terminate")
async def end_tournament(node: NodeDep, caller: SignedIn, live: Organised) -> Json:
    """End now, on the standings as they are."""
    await node.tournaments.submit(live, lambda t, now_ms: t.call_end(now_ms, by=caller.user.name))
    await until(live, lambda t: t.finished is not None)
    return {"ok": True}


def _page(node: Node, tournament: Tournament, caller: Caller | None, page: int = 1) -> Json:
    now_ms, is_online = node.time.now_ms(), node.presence.is_online
    fields = views.head(tournament, now_ms)
    if fields["status"] == views.CREATED:
        fields["secondsToStart"] = max(0, (fields["startsAt"] - now_ms) // 1000)
    elif fields["status"] == views.FINISHED:
        fields["podium"] = standings.page(tournament, 1, is_online, size=3)["players"]
    elif "finishesAt" in fields:
        fields["secondsToFinish"] = max(0, (fields["finishesAt"] - now_ms) // 1000)
    entry = tournament.settings.entry
    organiser = present(password=entry.password, allowList=entry.allow_list)
    return fields | present(
        url=f"{node.settings.base_url}/tournament/{tournament.id}",
        standing=standings.page(tournament, page, is_online),
        me=caller and standings.me(tournament, caller.user.name),
        organiser=organiser if may_organise(tournament, caller) else None,
    )
