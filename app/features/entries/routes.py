from typing import Annotated

from pydantic import BaseModel, Field

from app.features.entries.desk import EntryDesk
from app.features.entries.schemas import CrowdEntered, Entered, Invitations
from app.features.entries.service import Entries
from app.transport.auth import SignedIn
from app.transport.params import params
from app.transport.resends import Once, OnceIfKeyed
from app.transport.routing import Use, router_for
from app.transport.wire import OK, Ok
from arena.rating import CEILING

router = router_for("Entries")


class Admission(BaseModel):
    password: str | None = Field(None, max_length=100, description="The entry code")
    team: str | None = Field(None, max_length=100, description="In a team battle")


class Joining(Admission):
    pair_me_asap: bool = Field(
        False, alias="pairMeAsap", description="In an arena, wait a minute for a game, unconnected"
    )


class Crowd(BaseModel):
    usernames: list[str] = Field([], max_length=2_000)
    roster: bool = Field(False, description="Everyone on it; only its members, if that is the rule")


class Fee(BaseModel):
    paid: bool = Field(True, description="False takes the tick back")


class Override(BaseModel):
    rating: int = Field(ge=0, le=CEILING, description="0 makes the player unrated")
    reason: str = Field(min_length=1, max_length=500)


@router.post("/api/tournament/{id}/join")
@router.post("/api/swiss/{id}/join")
async def join(
    id: str,
    caller: SignedIn,
    form: Annotated[Joining, params(Joining)],
    once: OnceIfKeyed,
    entries: Use[Entries],
) -> Ok:
    """Enter, accept an invitation, or come back from a pause. An arena pairs those connected."""
    await entries.join(
        caller, id, password=form.password, team=form.team, stand_by=form.pair_me_asap, attempt=once
    )
    return OK


@router.post("/api/tournament/{id}/withdraw")
@router.post("/api/swiss/{id}/withdraw")
async def withdraw(id: str, caller: SignedIn, once: Once, entries: Use[Entries]) -> Ok:
    """Before the start, leave or decline. After it, pause: the score and the streak are kept."""
    await entries.leave(caller, id, once)
    return OK


@router.get("/api/account/invitations")
async def list_invitations(caller: SignedIn, entries: Use[Entries]) -> Invitations:
    """The tournaments to which you, or your bots, are invited."""
    return Invitations(entries.invitations(caller))


@router.post("/api/tournament/{id}/player/{name}")
async def enter_player(
    id: str,
    name: str,
    caller: SignedIn,
    form: Annotated[Admission, params(Admission)],
    once: OnceIfKeyed,
    entries: Use[Entries],
) -> Entered:
    """The organiser enters or invites a player, and an owner enters their bot. It ends a pause."""
    invited = await entries.enter_another(
        caller, id, name, once, password=form.password, team=form.team
    )
    return Entered(True, invited)


@router.post("/api/tournament/{id}/players")
async def enter_players(
    id: str,
    caller: SignedIn,
    form: Annotated[Crowd, params(Crowd)],
    once: OnceIfKeyed,
    desk: Use[EntryDesk],
) -> CrowdEntered:
    """For the organiser: enter or invite these people, or the roster. All of them, or none."""
    return await desk.enter_crowd(caller, id, form.usernames, once, roster=form.roster)


@router.post("/api/tournament/{id}/player/{name}/withdraw")
async def withdraw_player(
    id: str, name: str, caller: SignedIn, once: Once, entries: Use[Entries]
) -> Ok:
    """For the organiser or a bot's owner: as if the player had withdrawn, or declined."""
    await entries.withdraw_another(caller, id, name, once)
    return OK


@router.post("/api/tournament/{id}/player/{name}/fee")
async def tick_fee(
    id: str,
    name: str,
    caller: SignedIn,
    form: Annotated[Fee, params(Fee)],
    once: OnceIfKeyed,
    desk: Use[EntryDesk],
) -> Ok:
    """For the organiser: tick off a player's entry fee."""
    await desk.tick_fee(caller, id, name, once, paid=form.paid)
    return OK


@router.post("/api/tournament/{id}/player/{name}/rating")
async def override_rating(
    id: str,
    name: str,
    caller: SignedIn,
    form: Annotated[Override, params(Override)],
    once: Once,
    desk: Use[EntryDesk],
) -> Ok:
    """For the organiser: set a player's pairing rating in this tournament, on the record."""
    await desk.override_rating(caller, id, name, form.rating or None, form.reason, once)
    return OK
