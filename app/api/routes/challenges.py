"""Direct challenges."""

import secrets
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.accounts.caller import Caller
from app.accounts.scopes import PLAY_SCOPES
from app.api.access import until
from app.api.auth import NodeDep, SignedIn
from app.api.forms.challenge import ChallengeForm
from app.api.forms.fields import OnlyEmpty
from app.api.lichess.challenges import open_challenges, own_challenge
from app.api.lichess.views import DECLINE_REASONS, challenge_json
from app.api.params import params
from app.api.resends import Once
from app.api.views.json import Json
from app.entries.cards import player_of
from app.errors import NotFound
from app.limits import MAX_OPEN_CHALLENGES, Places
from app.node import Node
from arena.errors import Refused
from arena.formats.challenge import Answer, Challenge, Challenged
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament
from clocks.color import Color

router = APIRouter(tags=["Challenges"])

_WRITE_SCOPES = ("challenge:write", *PLAY_SCOPES)
_READ_SCOPES = ("challenge:read", *_WRITE_SCOPES)

_creating = Places(
    MAX_OPEN_CHALLENGES, "You have {} challenges open already", code="tooManyChallenges"
)


class Accepting(BaseModel):
    color: OnlyEmpty = ""


class Canceling(BaseModel):
    opponent_token: OnlyEmpty = Field("", alias="opponentToken")


class Declining(BaseModel):
    reason: str = Field("generic", description=", ".join(DECLINE_REASONS))


@router.get("/api/challenge")
async def list_challenges(node: NodeDep, caller: SignedIn) -> dict[str, list[Json]]:
    """Your open challenges: those sent to you are `in`, and your own are `out`."""
    caller.require(*_READ_SCOPES)
    shown = [_show(node, each, caller) for each in open_challenges(node, caller.user.name)]
    return {way: [each for each in shown if each["direction"] == way] for way in ("in", "out")}


@router.post("/api/challenge/ai", include_in_schema=False)
@router.post("/api/challenge/open", include_in_schema=False)
async def unserved() -> None:
    """Lichess's routes that would otherwise pass for the names of users."""
    raise NotFound("Only a user can be challenged here")


@router.post("/api/challenge/{name}")
async def create_challenge(
    name: str,
    node: NodeDep,
    caller: SignedIn,
    form: Annotated[ChallengeForm, params(ChallengeForm)],
    once: Once,
) -> Json:
    """It stays open for two minutes. If it is accepted, the game has the same id."""
    caller.require(*_WRITE_SCOPES)
    user, opponent = caller.user, await node.accounts.get(name)
    settings = form.settings(node.time.now_ms())
    if opponent.id == user.id:
        raise Refused("You cannot challenge yourself", code="challengeSelf")
    if opponent.is_house:
        raise Refused("A house bot plays only in tournaments", code="houseBot")
    speed, by_lot = settings.time_control.speed, form.color == "random"
    terms = Challenged(
        await player_of(node.accounts, user, speed),
        await player_of(node.accounts, opponent, speed),
        secrets.choice(list(Color)) if by_lot else Color(form.color),
        by_lot,
    )
    made = sum(each.creator == user.name for each in open_challenges(node, user.name))
    with _creating.hold(user.name, besides=made):
        live = await node.tournaments.create(user.name, settings, [terms], once)
    assert isinstance(live.state, Challenge)
    return _show(node, live.state, caller)


@router.get("/api/challenge/{id}/show")
async def show_challenge(id: str, node: NodeDep, caller: SignedIn) -> Json:
    caller.require(*_READ_SCOPES)
    live, challenge = await own_challenge(node, id, caller.user.name)
    await node.logs.catch_up(live)
    return _show(node, challenge, caller)


@router.post("/api/challenge/{id}/accept", dependencies=[params(Accepting)])
async def accept_challenge(id: str, node: NodeDep, caller: SignedIn) -> Json:
    """Answers once the game has begun."""
    challenge = await _reply(node, id, caller, Answer.ACCEPTED)
    challenge.require_answer(Answer.ACCEPTED)
    if challenge.ended_games:
        raise Refused("This challenge's game is over", code="challengeClosed")
    return {"ok": True}


@router.post("/api/challenge/{id}/decline")
async def decline_challenge(
    id: str, node: NodeDep, caller: SignedIn, form: Annotated[Declining, params(Declining)]
) -> Json:
    reasons = {reason.lower(): reason for reason in DECLINE_REASONS}
    reason = reasons.get(form.reason.lower(), "generic")
    (await _reply(node, id, caller, Answer.DECLINED, reason)).require_answer(Answer.DECLINED)
    return {"ok": True}


@router.post("/api/challenge/{id}/cancel", dependencies=[params(Canceling)])
async def cancel_challenge(id: str, node: NodeDep, caller: SignedIn) -> Json:
    """Withdraw your challenge or, if it has been accepted, abort its game while you still may."""
    challenge = await _reply(node, id, caller, Answer.CANCELED)
    if challenge.games:
        now_ms = node.time.now_ms()
        await node.games.play(id, caller.user.name, now_ms, lambda g, color: g.abort(color, now_ms))
    else:
        challenge.require_answer(Answer.CANCELED)
    return {"ok": True}


async def _reply(
    node: Node, id: str, caller: Caller, answer: Answer, reason: str = ""
) -> Challenge:
    """Returns once the first answer, which may be another, has taken effect."""
    caller.require(*_WRITE_SCOPES)
    name = caller.user.name
    live, challenge = await own_challenge(node, id, name)

    def reply(_: Tournament, now_ms: int) -> list[Fact]:
        facts = challenge.reply(name, answer, now_ms, reason)
        busy = [person for person in challenge.people if person in node.tournaments.playing]
        if facts and busy and answer is Answer.ACCEPTED:
            raise Refused(f"{busy[0]} has a game in play; accept once it is over", code="playing")
        return facts

    await node.tournaments.submit(live, reply)
    await until(live, lambda _: bool(challenge.games or challenge.finished))
    return challenge


def _show(node: Node, challenge: Challenge, caller: Caller) -> Json:
    return challenge_json(challenge, caller.user.name, node.settings.base_url)
