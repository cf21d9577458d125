"""The arbiter's powers, in every format. Each use is on record with who and why."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field, StringConstraints

from app.api.access import Organised, Visible
from app.api.auth import NodeDep, SignedIn
from app.api.entering import spelling
from app.api.forms.fields import bad, ms
from app.api.params import params
from app.api.views.json import Json
from app.api.views.rulings import ruling_json
from app.errors import NotFound
from app.live.followed import LiveTournament
from app.live.reopening import overrule
from app.node import Node
from arena.game.events import GameEvent
from arena.game.game import Game
from arena.tournament.events import Fact, Ruled, TimeGranted
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict
from clocks.color import Color

router = APIRouter(tags=["Arbiter"])

_PATIENCE_S = 8

Reason = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]


class Result(BaseModel):
    game: str | None = Field(None, description="A game's id")
    slot: str | None = Field(None, description="Or a board's slot, which may have no game")
    result: Verdict
    reason: Reason = Field("", description="Needed for all but a board's first result")


class MoreTime(BaseModel):
    game: str
    color: Color
    seconds: float = Field(ge=0.001, le=3 * 3600)
    reason: Reason = Field(min_length=1)


class Removal(BaseModel):
    reason: Reason = ""


@router.get("/api/tournament/{id}/rulings")
async def get_rulings(live: Visible) -> Json:
    """Everything that the arbiter has done, oldest first."""
    return {"rulings": [ruling_json(fact) for fact in live.state.rulings]}


@router.post("/api/tournament/{id}/result")
async def set_result(
    node: NodeDep, caller: SignedIn, live: Organised, form: Annotated[Result, params(Result)]
) -> Json:
    """Enter a result, adjudicate a game in play or correct a result, even after the finish."""
    if bool(form.game) == bool(form.slot):
        raise bad("game", "give either game or slot")
    target, made = form.game or form.slot or "", list[Ruled]()

    def rule(tournament: Tournament, now_ms: int) -> list[Fact]:
        by = caller.user.name
        made.append(tournament.rule(target, form.result, now_ms, by=by, reason=form.reason))
        return [made[-1]]

    live = await overrule(node, live, rule)
    ruled = made[-1]
    for game, record in tuple(live.state.in_play.items()):
        if game == ruled.game or (ruled.slot and record.slot == ruled.slot):
            await _stop(node, game, form.result)
    await _until_recomputed(node, live)
    return {"ok": True}


@router.post("/api/tournament/{id}/add-time")
async def add_time(
    node: NodeDep, caller: SignedIn, live: Organised, form: Annotated[MoreTime, params(MoreTime)]
) -> Json:
    if form.game not in live.state.games:
        raise NotFound("This tournament has no such game", code="noSuchGame")
    now_ms, added_ms = node.time.now_ms(), ms(form.seconds)
    game = await node.games.get(form.game)
    await node.games.submit(game, now_ms, lambda g: g.add_time(form.color, added_ms, now_ms))
    granted = TimeGranted(form.game, form.color, added_ms, caller.user.name, form.reason, now_ms)
    await node.tournaments.submit(live, lambda tournament, now_ms: [granted])
    return {"ok": True}


@router.post("/api/tournament/{id}/player/{name}/remove")
async def remove_player(
    name: str,
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[Removal, params(Removal)],
) -> Json:
    """Put a player out for good, even after the finish. A game in play goes to their opponent."""
    name, by = spelling(live.state, name), caller.user.name
    live = await overrule(node, live, lambda t, now: t.remove(name, now, by=by, reason=form.reason))
    for game, record in tuple(live.state.in_play.items()):
        if name == record.created.white.name:
            await _stop(node, game, Verdict.BLACK_WINS)
        elif name == record.created.black.name:
            await _stop(node, game, Verdict.WHITE_WINS)
    await _until_recomputed(node, live)
    return {"ok": True}


async def _stop(node: Node, game: str, verdict: Verdict) -> None:
    """End a game in play. A forfeit calls it off, so that it is not rated."""
    now_ms = node.time.now_ms()

    def end(state: Game) -> list[GameEvent]:
        if state.ended:
            return []
        return (
            state.cancel(now_ms) if verdict.is_forfeit else state.adjudicate(verdict.color, now_ms)
        )

    await node.games.submit(await node.games.get(game), now_ms, end)


async def _until_recomputed(node: Node, live: LiveTournament) -> None:
    """So that the caller's next read shows what followed. The ruling holds even if that is slow."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_S):
            while (await node.tournaments.get(live.id)).state.is_recomputing:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
