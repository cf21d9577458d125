"""Direct challenges."""

import secrets
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.engine.tournament.hosted import until
from app.features.challenges.fields import FIRST_MOVE_MS, ChallengeForm
from app.features.challenges.service import open_challenges, own_challenge
from app.features.entries.cards import player_of
from app.lichess.views import DECLINE_REASONS, challenge_json
from app.main.node import Node
from app.platform.errors import NotFound
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import PLAY_SCOPES
from app.platform.limits import MAX_OPEN_CHALLENGES, Places
from app.transport.auth import NodeDep, SignedIn
from app.transport.fields import OnlyEmpty
from app.transport.json import Json
from app.transport.params import params
from app.transport.resends import Once
from arena.challenge import Answer, Challenge, Challenged, Proposed
from arena.errors import Refused
from arena.tournament import ids
from arena.tournament.events import Fact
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
    control = form.time_control()
    if opponent.id == user.id:
        raise Refused("You cannot challenge yourself", code="challengeSelf")
    if opponent.is_house:
        raise Refused("A house bot plays only in tournaments", code="houseBot")
    speed, by_lot = control.speed, form.color == "random"
    terms = Challenged(
        await player_of(node.accounts, user, speed),
        await player_of(node.accounts, opponent, speed),
        secrets.choice(list(Color)) if by_lot else Color(form.color),
        by_lot,
    )
    made = sum(each.creator == user.name for each in open_challenges(node, user.name))
    with _creating.hold(user.name, besides=made):
        id = await node.hosts.create(
            lambda id, now_ms: [
                Proposed(id, user.name, control, form.rated, FIRST_MOVE_MS, now_ms),
                terms,
            ],
            once,
        )
    _, challenge = await own_challenge(node, ids.game_id(id, 0), user.name)
    return _show(node, challenge, caller)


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

    def reply(_: Challenge, now_ms: int) -> list[Fact]:
        facts = challenge.reply(name, answer, now_ms, reason)
        busy = [person for person in challenge.people if person in node.hosts.playing]
        if facts and busy and answer is Answer.ACCEPTED:
            raise Refused(f"{busy[0]} has a game in play; accept once it is over", code="playing")
        return facts

    await node.challenges.submit(live, reply)
    await until(live, lambda _: bool(challenge.games or challenge.finished))
    return challenge


def _show(node: Node, challenge: Challenge, caller: Caller) -> Json:
    return challenge_json(challenge, caller.user.name, node.settings.base_url)
