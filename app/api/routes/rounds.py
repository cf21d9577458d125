"""Reading and running a Swiss or a round robin."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.api.access import ENTER_SCOPES, Organised, Visible, may_organise, until
from app.api.auth import NodeDep, SignedIn
from app.api.entering import spelling
from app.api.forms.fields import YEAR_MINUTES, bad
from app.api.params import params
from app.api.views import crosstable as views
from app.api.views.json import Json
from app.errors import Forbidden, NotFound
from app.live.followed import LiveTournament
from app.node import Node
from arena.errors import Refused
from arena.formats.rounds.rounds import Rounds
from arena.formats.rounds.swiss import Swiss
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Rounds"])


class Which(BaseModel):
    round: int | None = Field(None, ge=1, description="Only this one")


class NextRound(BaseModel):
    date: int | None = Field(None, description="Milliseconds since 1970; by default now")


class ByHand(BaseModel):
    pairs: list[str] = Field(max_length=Swiss.most_players, description="Each is `WHITE BLACK`")
    byes: list[str] = Field([], max_length=Swiss.most_players, description="Each gets a point")
    reason: str = Field("", max_length=500)


class ByeWish(BaseModel):
    round: int
    cancel: bool = False


def in_rounds(tournament: Tournament) -> Rounds:
    if not isinstance(tournament, Rounds):
        raise Refused("Only a Swiss or a round robin has this", code="wrongSystem")
    return tournament


def swiss(tournament: Tournament) -> Swiss:
    if not isinstance(tournament, Swiss):
        raise Refused("Only a Swiss has this", code="wrongSystem")
    return tournament


@router.get("/api/tournament/{id}/rounds")
async def get_rounds(live: Visible, query: Annotated[Which, params(Which)]) -> Json:
    """The boards and byes of each round paired so far."""
    tournament = in_rounds(live.state)
    numbers = range(1, len(tournament.rounds) + 1)
    if query.round and query.round not in numbers:
        raise NotFound(f"Round {query.round} has not been paired", code="noSuchRound")
    rounds = [views.round_json(tournament, n) for n in numbers if query.round in (None, n)]
    return {"version": tournament.version, "rounds": rounds}


@router.get("/api/tournament/{id}/crosstable")
async def get_crosstable(live: Visible) -> Json:
    return views.crosstable_json(in_rounds(live.state))


@router.get("/api/tournament/{id}/playoff")
async def get_playoff(live: Visible) -> Json:
    """The playoff for first place, as far as it has gone."""
    return views.playoff_json(in_rounds(live.state))


@router.get("/api/tournament/{id}/prizes")
async def get_prizes(live: Visible) -> Json:
    """Who wins what on the standings as they are."""
    return views.prizes_json(in_rounds(live.state))


@router.get("/api/tournament/{id}/results.trf")
@router.get("/swiss/{id}.trf")
async def get_trf(live: Visible) -> Response:
    """FIDE's Tournament Report File."""
    return Response(
        views.trf_text(in_rounds(live.state)),
        media_type="text/plain",
        headers={"Content-Disposition": f'attachment; filename="flambeau-{live.id}.trf"'},
    )


@router.post("/api/tournament/{id}/next-round")
@router.post("/api/swiss/{id}/schedule-next-round")
async def next_round(
    node: NodeDep, caller: SignedIn, live: Organised, form: Annotated[NextRound, params(NextRound)]
) -> Json:
    """Pair the next round, or start a playoff that is waiting: now, or at `date`."""
    return await _call_round(node, live, caller.user.name, form.date)


@router.post("/api/tournament/{id}/pairings")
async def pair_by_hand(
    node: NodeDep, caller: SignedIn, live: Organised, form: Annotated[ByHand, params(ByHand)]
) -> Json:
    """Set the next round's boards. Between rounds, that round then starts."""
    tournament, by = swiss(live.state), caller.user.name
    await set_pairs(node, live, form, by)
    return await _call_round(node, live, by) if tournament.is_between_rounds else {"ok": True}


@router.post("/api/tournament/{id}/player/{name}/bye")
async def ask_bye(
    name: str,
    node: NodeDep,
    caller: SignedIn,
    live: Visible,
    form: Annotated[ByeWish, params(ByeWish)],
) -> Json:
    """Sit a round out for half a point. The player asks, or the organiser does for them."""
    caller.require(*ENTER_SCOPES)
    name, by = spelling(live.state, name), caller.user.name
    by_organiser = may_organise(live.state, caller)
    if name != by:
        caller.require("tournament:write")
        if not by_organiser:
            raise Forbidden("Only the organiser may do this for another", code="notOrganiser")
    await node.tournaments.submit(
        live,
        lambda t, now_ms: swiss(t).ask_bye(
            name, form.round, now_ms, wanted=not form.cancel, by=by, by_organiser=by_organiser
        ),
    )
    return {"ok": True}


async def set_pairs(node: Node, live: LiveTournament, form: ByHand, by: str) -> None:
    pairs = []
    for names in map(str.split, form.pairs):
        if len(names) != 2:
            raise bad("pairs", "each pair is two usernames with a space between, White first")
        pairs.append((spelling(live.state, names[0]), spelling(live.state, names[1])))
    byes = [spelling(live.state, name) for name in form.byes]
    await node.tournaments.submit(
        live,
        lambda t, now_ms: swiss(t).pair_by_hand(pairs, byes, now_ms, by=by, reason=form.reason),
    )


async def _call_round(node: Node, live: LiveTournament, by: str, date: int | None = None) -> Json:
    tournament, now_ms = in_rounds(live.state), node.time.now_ms()
    if date is not None and date > now_ms + YEAR_MINUTES * 60_000:
        raise bad("date", "this is more than a year away")
    starts_ms, paired = max(date or 0, now_ms), len(tournament.rounds)
    await node.tournaments.submit(live, lambda t, now: tournament.call_round(starts_ms, now, by=by))

    def has_followed(_: Tournament) -> bool:
        is_past = len(tournament.rounds) > paired or not tournament.is_between_rounds
        return is_past or tournament.stalled is not None

    if starts_ms == now_ms:
        await until(live, has_followed)
    return {"ok": True}
