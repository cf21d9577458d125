from typing import Annotated

from fastapi import Response
from pydantic import BaseModel, Field, StringConstraints

from app.features.arbiter.schemas import BoardMoves, Rulings
from app.features.arbiter.service import Arbiter
from app.transport.auth import SignedIn, Visitor
from app.transport.documents import sent
from app.transport.fields import ms
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Sends, Use, router_for
from app.transport.wire import OK, Ok
from arena.errors import bad
from arena.tournament.verdict import Verdict
from clocks.color import Color

router = router_for("Arbiter")

Reason = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]
Pgn = Annotated[str, Field(max_length=50_000)]


class Result(BaseModel):
    game: str | None = Field(None, description="A game's id")
    slot: str | None = Field(None, description="Or a board's slot, which may have no game")
    result: Verdict = Field(description="An arena has no forfeits, which end in `F`")
    reason: Reason = Field("", description="Needed for all but a board's first result")
    pgn: Pgn = Field("", description="Over the board, the game's moves")


class Board(BaseModel):
    slot: str = Field(max_length=100)


class Clearing(Board):
    reason: Reason = ""


class Moves(Board):
    pgn: Pgn = Field(description="One game, with or without tags. Empty takes the moves away")


class MoreTime(BaseModel):
    game: str
    color: Color
    seconds: float = Field(ge=0.001, le=3 * 3600)
    reason: Reason = Field(min_length=1)


class Removal(BaseModel):
    reason: Reason = ""


@router.get("/api/tournament/{id}/rulings")
async def get_rulings(
    id: str, caller: Visitor, arbiter: Use[Arbiter]
) -> Annotated[Response, Sends(json=Rulings)]:
    """Everything that the arbiter has done, with who and why."""
    return sent(await arbiter.rulings(caller, id))


@router.post("/api/tournament/{id}/result")
async def set_result(
    id: str,
    caller: SignedIn,
    form: Annotated[Result, params(Result)],
    once: Once,
    arbiter: Use[Arbiter],
) -> Ok:
    """For the organiser: enter a result, decide a game in play, or correct a result at any time."""
    if bool(form.game) == bool(form.slot):
        raise bad("game", "give either game or slot", code="badField.gameOrSlot")
    target = form.game or form.slot or ""
    await arbiter.rule(caller, id, target, form.result, form.reason, once, pgn=form.pgn)
    return OK


@router.post("/api/tournament/{id}/clear")
async def clear_result(
    id: str,
    caller: SignedIn,
    form: Annotated[Clearing, params(Clearing)],
    once: Once,
    arbiter: Use[Arbiter],
) -> Ok:
    """For the organiser in a hall: take back a result, until its players have gone on."""
    await arbiter.clear(caller, id, form.slot, form.reason, once)
    return OK


@router.get("/api/tournament/{id}/moves")
async def get_moves(
    id: str, caller: Visitor, query: Annotated[Board, params(Board)], arbiter: Use[Arbiter]
) -> BoardMoves:
    """The moves that were attached to a game over the board."""
    return await arbiter.moves(caller, id, query.slot)


@router.post("/api/tournament/{id}/moves")
async def attach_moves(
    id: str,
    caller: SignedIn,
    form: Annotated[Moves, params(Moves)],
    once: Once,
    arbiter: Use[Arbiter],
) -> Ok:
    """For the organiser in a hall: attach the moves of a game that has its result."""
    await arbiter.attach(caller, id, form.slot, form.pgn, once)
    return OK


@router.post("/api/tournament/{id}/add-time")
async def add_time(
    id: str,
    caller: SignedIn,
    form: Annotated[MoreTime, params(MoreTime)],
    once: Once,
    arbiter: Use[Arbiter],
) -> Ok:
    """For the organiser: add to one player's clock."""
    await arbiter.add_time(caller, id, form.game, form.color, ms(form.seconds), form.reason, once)
    return OK


@router.post("/api/tournament/{id}/player/{name}/remove")
async def remove_player(
    id: str,
    name: str,
    caller: SignedIn,
    form: Annotated[Removal, params(Removal)],
    once: Once,
    arbiter: Use[Arbiter],
) -> Ok:
    """For the organiser: put a player out for good. A game in play goes to their opponent."""
    await arbiter.remove(caller, id, name, form.reason, once)
    return OK
