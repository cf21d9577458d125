"""A cup's bracket, and filling a cup from another tournament."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.api.access import Organised, Visible, visible_tournament
from app.api.auth import NodeDep, SignedIn
from app.api.engagement import has_joined_in, refuse_engaged_bot, refuse_strangers
from app.api.entering import card_of, player_of
from app.api.forms.fields import bad
from app.api.params import params
from app.api.views.json import Json
from app.api.views.knockout import bracket_text
from arena.errors import Refused
from arena.formats.knockout.cup import Knockout
from arena.tournament import desk
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament
from pairing.knockout.sizing import MOST_PLAYERS

router = APIRouter(tags=["Knockout"])


class Qualifying(BaseModel):
    source: str = Field(alias="from", max_length=40, description="A finished tournament's id")
    nb: int = Field(ge=1, le=MOST_PLAYERS)


@router.get("/api/tournament/{id}/bracket")
async def get_bracket(live: Visible) -> Response:
    """Every round's matches and games. Before the draw, a preview for the present field."""
    return Response(bracket_text(_cup(live.state)), media_type="application/json")


@router.post("/api/tournament/{id}/qualify")
async def qualify(
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[Qualifying, params(Qualifying)],
) -> Json:
    """Enter the best `nb` of a finished tournament, seeded in the order in which they finished."""
    cup = _cup(live.state)
    source = (await visible_tournament(node, form.source, caller)).state
    if not source.finished:
        raise Refused("from: that tournament has not finished", code="cupSourceOpen")
    names = [
        name
        for name in source.ranked(0, len(source.entrants))
        if name not in cup.removed
        if cup.settings.entry.bots or not source.entrants[name].player.bot
    ][: form.nb]
    if len(names) < form.nb:
        raise bad("nb", f"only {len(names)} players of that tournament can enter this cup")
    entries = []
    for name in names:
        user = await node.accounts.get(name)
        refuse_engaged_bot(node, caller, user, cup.id)
        if not has_joined_in(source, caller, name):
            await refuse_strangers(node, caller, [user], cup)
        player = await player_of(node, user, cup.settings.time_control.speed)
        entries.append((player, await card_of(node, user, player)))

    def enter(tournament: Tournament, now_ms: int) -> list[Fact]:
        seeding = _cup(tournament).qualify(source.id, names)
        return [*seeding, *desk.enter_all(tournament, entries, now_ms)]

    await node.tournaments.submit(live, enter)
    return {"ok": True, "players": names}


def _cup(tournament: Tournament) -> Knockout:
    if not isinstance(tournament, Knockout):
        raise Refused("This tournament is not a knockout", code="notKnockout")
    return tournament
