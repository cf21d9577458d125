"""Entering, pausing and removing a tournament's players."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.access import ENTER_SCOPES, Organised, Visible, joinable
from app.api.auth import NodeDep, SignedIn
from app.api.entering import enter
from app.api.params import params
from app.api.views import standings
from app.api.views.json import Json
from app.errors import NotFound
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Tournaments"])


class Joining(BaseModel):
    password: str | None = Field(None, max_length=100)
    team: str | None = Field(None, max_length=100, description="In a team battle")


class Removal(BaseModel):
    reason: str = Field("", max_length=500)


@router.post("/api/tournament/{id}/join")
async def join(
    id: str, node: NodeDep, caller: SignedIn, form: Annotated[Joining, params(Joining)]
) -> Json:
    """Enter, or come back from a pause. A player is paired only while connected."""
    caller.require(*ENTER_SCOPES)
    live = await joinable(node, id, caller)
    await enter(node, live, caller.user, password=form.password, team=form.team)
    return {"ok": True}


@router.post("/api/tournament/{id}/withdraw")
async def withdraw(node: NodeDep, caller: SignedIn, live: Visible) -> Json:
    """Before the start, leave. After it, pause: the score and the streak are kept."""
    caller.require(*ENTER_SCOPES)
    await node.tournaments.submit(live, lambda t, now_ms: t.withdraw(caller.user.name, now_ms))
    return {"ok": True}


@router.get("/api/tournament/{id}/player/{name}")
async def get_player(name: str, node: NodeDep, live: Visible) -> Json:
    """A player's rank and games, newest first, each with what it scored and why."""
    return standings.player_page(live.state, _spelling(live.state, name), node.presence.is_online)


@router.post("/api/tournament/{id}/player/{name}/remove")
async def remove_player(
    name: str,
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[Removal, params(Removal)],
) -> Json:
    """Put a player out for good. A game they are playing goes to their opponent."""
    name, by = _spelling(live.state, name), caller.user.name
    await node.tournaments.submit(
        live, lambda t, now: t.remove(name, now, by=by, reason=form.reason)
    )
    now_ms = node.time.now_ms()
    for game in node.tournaments.playing.get(name, {}).keys() & live.state.in_play.keys():
        await node.games.play(
            game,
            name,
            now_ms,
            lambda g, color: [] if g.ended else g.adjudicate(color.other, now_ms),
        )
    return {"ok": True}


def _spelling(tournament: Tournament, name: str) -> str:
    """An entrant's name as they write it."""
    if name in tournament.entrants:
        return name
    for entrant in tournament.entrants:
        if entrant.lower() == name.lower():
            return entrant
    raise NotFound("No such player in this tournament", code="notEntered")
