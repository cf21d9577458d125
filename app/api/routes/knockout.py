"""A cup's bracket, and filling a cup from another tournament."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.api.access import Organised, Seen, Visible, visible_tournament
from app.api.auth import NodeDep, SignedIn
from app.api.documents import document
from app.api.forms.fields import bad
from app.api.params import params
from app.api.resends import Once
from app.api.views.json import Json
from app.api.views.knockout import bracket_steps
from arena.errors import Refused
from arena.formats.knockout.cup import Knockout
from arena.tournament.tournament import Tournament
from pairing.knockout.sizing import MOST_PLAYERS

router = APIRouter(tags=["Knockout"])


class Qualifying(BaseModel):
    source: str = Field(alias="from", max_length=40, description="A finished tournament's id")
    nb: int = Field(ge=1, le=MOST_PLAYERS)


@router.get("/api/tournament/{id}/bracket")
async def get_bracket(live: Visible, sight: Seen) -> Response:
    """Every round's matches and games. Before the draw, a preview for the present field."""
    cup = _cup(live.state)
    return await document(cup, sight, "bracket", partial(bracket_steps, cup, sight))


@router.post("/api/tournament/{id}/qualify")
async def qualify(
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[Qualifying, params(Qualifying)],
    once: Once,
) -> Json:
    """Enter the best `nb` of a finished tournament, seeded in the order in which they finished."""
    cup = _cup(live.state)
    source = (await visible_tournament(node, form.source, caller)).state
    if not source.finished:
        raise Refused("from: that tournament has not finished", code="cupSourceOpen")
    able = [
        name
        for name in source.ranked(0, len(source.entrants))
        if name not in cup.removed
        if cup.settings.entry.bots or not source.entrants[name].player.bot
    ]
    names = able[: form.nb]
    if len(names) < form.nb:
        raise bad("nb", f"only {len(names)} players of that tournament can enter this cup")
    ranks = [source.rank(name) for name in names]
    is_cut = len(able) > form.nb and source.rank(able[form.nb]) == ranks[-1]
    by_lot = [n for n, rank in zip(names, ranks, strict=True) if is_cut and rank == ranks[-1]]
    invited = await node.entries.enter_all(
        live,
        caller,
        await node.accounts.find_many(names),
        once,
        first=lambda tournament, now_ms: _cup(tournament).qualify(source.id, names),
    )
    return {"ok": True, "players": names, "invited": invited, "byLot": by_lot}


def _cup(tournament: Tournament) -> Knockout:
    if not isinstance(tournament, Knockout):
        raise Refused("This tournament is not a knockout", code="notKnockout")
    return tournament
