"""Reading and running a Swiss or a round robin."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.accounts.scopes import ENTER_SCOPES
from app.api.access import Organised, Seen, Visible, until
from app.api.auth import NodeDep, SignedIn
from app.api.documents import document
from app.api.forms.fields import YEAR_MINUTES, bad
from app.api.params import params
from app.api.resends import Once
from app.api.views import crosstable as views
from app.api.views.json import Json
from app.api.views.steps import in_one_step
from app.api.views.trf import trf_steps
from app.entries.service import spelling
from app.errors import Forbidden, NotFound
from app.live.followed import LiveTournament
from app.live.resends import Attempt
from app.live.tournaments import Command
from app.node import Node
from app.policy import may_organise
from arena.errors import Refused
from arena.formats.rounds.events import HandPaired
from arena.formats.rounds.rounds import Rounds
from arena.formats.rounds.swiss import Swiss
from arena.tournament.events import Fact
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
    round: int | None = Field(None, description="Needed to set a round while another is in play")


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


@router.get("/api/tournament/{id}/rounds", response_model=Json)
async def get_rounds(
    live: Visible, sight: Seen, query: Annotated[Which, params(Which)]
) -> Response:
    """The boards and byes of each round paired so far."""
    tournament, only = in_rounds(live.state), query.round
    if only and only > len(tournament.rounds):
        raise NotFound(f"Round {only} has not been paired", code="noSuchRound")
    make = partial(views.rounds_steps, tournament, only, sight)
    return await document(tournament, sight, ("rounds", only), make)


@router.get("/api/tournament/{id}/crosstable", response_model=Json)
async def get_crosstable(live: Visible, sight: Seen) -> Response:
    make = partial(views.crosstable_steps, in_rounds(live.state), sight)
    return await document(live.state, sight, "crosstable", make)


@router.get("/api/tournament/{id}/playoff", response_model=Json)
async def get_playoff(live: Visible, sight: Seen) -> Response:
    """The playoff for first place, as far as it has gone."""
    make = partial(views.playoff_json, in_rounds(live.state), sight)
    return await document(live.state, sight, "playoff", partial(in_one_step, make))


@router.get("/api/tournament/{id}/prizes", response_model=Json)
async def get_prizes(live: Visible, sight: Seen) -> Response:
    """Who wins what on the standings as they are."""
    make = partial(views.prizes_json, in_rounds(live.state), sight)
    return await document(live.state, sight, "prizes", partial(in_one_step, make))


@router.get("/api/tournament/{id}/results.trf")
@router.get("/swiss/{id}.trf")
async def get_trf(live: Visible, sight: Seen) -> Response:
    """FIDE's Tournament Report File."""
    make, filename = partial(trf_steps, in_rounds(live.state), sight), f"flambeau-{live.id}.trf"
    return await document(live.state, sight, "trf", make, "text/plain", filename=filename)


@router.post("/api/tournament/{id}/next-round")
@router.post("/api/swiss/{id}/schedule-next-round")
async def next_round(
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[NextRound, params(NextRound)],
    once: Once,
) -> Json:
    """Pair the next round, or start a playoff that is waiting: now, or at `date`."""
    tournament, now_ms, by = in_rounds(live.state), node.time.now_ms(), caller.user.name
    if form.date is not None and form.date > now_ms + YEAR_MINUTES * 60_000:
        raise bad("date", "this is more than a year away")
    starts_ms = max(form.date or 0, now_ms)
    await _submit(node, live, lambda _, now: tournament.call_round(starts_ms, now, by=by), once)
    return {"ok": True}


@router.post("/api/tournament/{id}/pairings")
async def pair_by_hand(
    node: NodeDep,
    caller: SignedIn,
    live: Organised,
    form: Annotated[ByHand, params(ByHand)],
    once: Once,
) -> Json:
    """Set the next round's boards. Between rounds, that round then starts."""
    tournament, by = swiss(live.state), caller.user.name

    def command(_: Tournament, now_ms: int) -> list[Fact]:
        following = len(tournament.rounds) + 1
        if form.round not in (None, following):
            raise bad("round", f"the next round is {following}")
        facts = hand_pairing(tournament, form, now_ms, by)
        if tournament.is_between_rounds:
            return [*facts, *tournament.call_round(now_ms, now_ms, by=by)]
        if tournament.rounds and form.round is None:
            raise Refused(
                f"Round {following - 1} is in play. To set round {following} now, say so in round",
                code="openGames",
            )
        return facts

    await _submit(node, live, command, once)
    made = [ruling for ruling in tournament.rulings if isinstance(ruling, HandPaired)]
    return {"ok": True, "round": made[-1].number}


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
    by_organiser = may_organise(caller, live.state)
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


def hand_pairing(tournament: Swiss, form: ByHand, now_ms: int, by: str) -> list[Fact]:
    pairs = []
    for names in map(str.split, form.pairs):
        if len(names) != 2:
            raise bad("pairs", "each pair is two usernames with a space between, White first")
        pairs.append((spelling(tournament, names[0]), spelling(tournament, names[1])))
    byes = [spelling(tournament, name) for name in form.byes]
    return tournament.pair_by_hand(pairs, byes, now_ms, by=by, reason=form.reason)


async def _submit(node: Node, live: LiveTournament, command: Command, attempt: Attempt) -> None:
    """Returns once a round that the command called for now has been paired, or has stalled."""
    tournament = in_rounds(live.state)
    paired = len(tournament.rounds)
    await node.tournaments.submit(live, command, attempt)

    def has_followed(_: Tournament) -> bool:
        due_ms = tournament.next_round_ms if tournament.is_between_rounds else None
        is_due = due_ms is not None and due_ms <= node.time.now_ms()
        return not is_due or len(tournament.rounds) > paired or tournament.stalled is not None

    await until(live, has_followed)
