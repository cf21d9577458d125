"""Creating, reading, editing, starting and ending tournaments."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app import policy
from app.accounts.caller import Caller
from app.accounts.scopes import SEE_SCOPES
from app.api import organising
from app.api.access import Organised, Visible, until
from app.api.auth import NodeDep, SignedIn, Visitor
from app.api.documents import listed
from app.api.forms.teams import TournamentFormWithTeams
from app.api.home import home_text
from app.api.params import params
from app.api.resends import Once
from app.api.views import standings
from app.api.views import tournament as views
from app.api.views.json import Json, present
from app.api.views.sight import Sight
from app.node import Node
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Tournaments"])

Form = Annotated[TournamentFormWithTeams, params(TournamentFormWithTeams)]


class Page(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000)


class Ending(BaseModel):
    counts: bool | None = Field(
        None, description="Whether there is a winner. By default there is, unless rounds are left"
    )
    reason: str = Field("", max_length=500)


@router.get("/api/tournament", response_model=Json)
async def list_tournaments(
    node: NodeDep, caller: Visitor, query: Annotated[Page, params(Page)]
) -> Response:
    """The tournaments to come, those in play, and the latest to finish. See `nextPage` for more."""
    return await listed(caller, ("home", query.page), lambda: home_text(node, caller, query.page))


@router.post("/api/tournament")
async def create_tournament(node: NodeDep, caller: SignedIn, form: Form, once: Once) -> Json:
    """Creating a tournament does not enter its creator."""
    return _page(node, (await organising.create(node, caller, form, once)).state, caller)


@router.get("/api/tournament/{id}")
async def get_tournament(
    node: NodeDep, caller: Visitor, live: Visible, query: Annotated[Page, params(Page)]
) -> Json:
    return _page(node, live.state, caller, query.page)


@router.post("/api/tournament/{id}")
async def edit_tournament(
    node: NodeDep, caller: SignedIn, live: Organised, form: Form, once: Once
) -> Json:
    """A field that is left out keeps its value."""
    return _page(node, (await organising.edit(node, live, caller, form, once)).state, caller)


@router.post("/api/tournament/{id}/start")
async def start_tournament(node: NodeDep, caller: SignedIn, live: Organised, once: Once) -> Json:
    """Start now."""
    await node.tournaments.submit(live, lambda t, ms: t.call_start(ms, by=caller.user.name), once)
    await until(live, lambda t: t.started_ms is not None or t.finished is not None)
    return {"ok": True}


@router.post("/api/tournament/{id}/terminate")
async def end_tournament(
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[Ending, params(Ending)],
    once: Once,
) -> Json:
    """End now, on the standings as they are. Sent again with `counts`, it changes that answer."""
    by = caller.user.name
    await organising.end(
        node,
        live,
        lambda t, ms: t.call_end(ms, by=by, counts=form.counts, reason=form.reason),
        once,
    )
    return {"ok": True}


@router.post("/api/tournament/{id}/cancel")
async def cancel_tournament(node: NodeDep, caller: SignedIn, live: Organised, once: Once) -> Json:
    """Call off a tournament in which nothing has been played. It leaves the lists."""
    await organising.end(node, live, lambda t, ms: t.cancel(ms, by=caller.user.name), once)
    return {"ok": True}


def _page(node: Node, tournament: Tournament, caller: Caller | None, page: int = 1) -> Json:
    now_ms, is_online = node.time.now_ms(), node.presence.is_online
    sight = Sight.of(caller, tournament, node.roster)
    fields = views.head(tournament, now_ms, sight)
    if fields["status"] == views.CREATED:
        fields["secondsToStart"] = max(0, (fields["startsAt"] - now_ms) // 1000)
    elif fields["status"] == views.FINISHED:
        if tournament.counts:
            fields["podium"] = standings.podium(tournament, is_online, sight)
    elif "finishesAt" in fields:
        fields["secondsToFinish"] = max(0, (fields["finishesAt"] - now_ms) // 1000)
    name = caller.user.name if caller and caller.has(*SEE_SCOPES) else None
    return fields | present(
        url=f"{node.settings.base_url}/tournament/{tournament.id}",
        standing=standings.page(tournament, page, is_online, sight),
        me=name and standings.me(tournament, name),
        invited=name in tournament.invited or None,
        organiser=_desk(tournament, caller),
    )


def _desk(tournament: Tournament, caller: Caller | None) -> Json | None:
    if not (caller and policy.may_see_desk(caller, tournament)):
        return None
    entry = tournament.settings.entry
    return present(
        password=entry.password,
        allowList=entry.allow_list,
        invited=list(tournament.invited),
        trusted=caller.is_trusted,
    )
