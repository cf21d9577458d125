"""Challenges, rematches and seeks."""

from typing import Annotated, Literal

from fastapi import Request, Response
from pydantic import BaseModel, Field

from app.engine.cluster.presence import Presence
from app.features.challenges.service import Challenges
from app.features.pool.fields import SeekForm
from app.features.pool.rematch import Rematches
from app.features.pool.service import Pool
from app.lichess import challenge_views as views
from app.lichess.challenge_fields import ChallengeForm, OpenForm
from app.lichess.challenge_views import (
    DECLINE_REASONS,
    AnyChallenge,
    OpenChallenges,
    ShownChallenge,
)
from app.lichess.seek_stream import SeekStream
from app.platform.errors import NotFound
from app.platform.settings import Settings
from app.transport.auth import SignedIn, Visitor
from app.transport.fields import OnlyEmpty, one_line
from app.transport.links import shared_url
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Sends, Use, part_of, router_for
from app.transport.wire import OK, Ok
from clocks.color import Color

router = router_for("Challenges")


class Accepting(BaseModel):
    color: Literal["", "random", "white", "black"] = Field("", description="In an open challenge")


class Canceling(BaseModel):
    opponent_token: OnlyEmpty = Field("", alias="opponentToken")


class Declining(BaseModel):
    reason: str = Field("generic", description=", ".join(DECLINE_REASONS))

    def known_reason(self) -> str:
        return next(
            (key for key in DECLINE_REASONS if key.lower() == self.reason.lower()), "generic"
        )


@router.get("/api/challenge")
async def list_challenges(
    challenges: Use[Challenges], settings: Use[Settings], caller: SignedIn
) -> OpenChallenges:
    """Your open challenges."""
    return views.listed(challenges.listed(caller), caller.user.name, settings.base_url)


@router.post("/api/challenge/ai", include_in_schema=False)
async def unserved() -> Ok:
    """A route of Lichess's that would otherwise pass for the name of a user."""
    raise NotFound("Only a user can be challenged here", code="onlyUserChallenges")


@router.post("/api/board/seek")
async def seek(
    caller: SignedIn, form: Annotated[SeekForm, params(SeekForm)], pool: Use[Pool], request: Request
) -> Annotated[Response, Sends(text=("application/x-ndjson",))]:
    """Seek an opponent of nearby rating, for as long as you keep this answer open.

    It holds only blank lines, and ends when you have a game. That comes on your event stream.
    """
    sought = await pool.seek_of(caller, form.terms(), form.chosen_color(), form.ratings())
    return SeekStream(pool, part_of(request, Presence), request, sought)


@router.post("/api/game/{id}/rematch")
async def rematch(
    id: str, caller: SignedIn, rematches: Use[Rematches], settings: Use[Settings], once: Once
) -> ShownChallenge:
    """Offer the same game with the colours swapped, or accept that offer. Not in a tournament."""
    return views.shown(await rematches.offer(caller, id, once), caller.user.name, settings.base_url)


@router.post("/api/challenge/open")
async def create_open_challenge(
    challenges: Use[Challenges],
    settings: Use[Settings],
    caller: SignedIn,
    form: Annotated[OpenForm, params(OpenForm)],
    once: Once,
    request: Request,
) -> AnyChallenge:
    """A link to a game for the first two who accept it. To be one of them, accept it too."""
    challenge = await challenges.create_open(
        caller,
        form.time_control(),
        once,
        rated=form.rated,
        setup=form.setup(),
        users=form.named(),
        description=one_line(form.name),
        expires_ms=form.expires_ms,
    )
    return views.linked(challenge, shared_url(settings, request))


@router.get("/api/challenge/open/{id}")
async def show_open_challenge(
    id: str, challenges: Use[Challenges], settings: Use[Settings], caller: Visitor, request: Request
) -> AnyChallenge:
    """An open challenge, for whoever has its link."""
    return views.linked(await challenges.get_open(id), shared_url(settings, request))


@router.post("/api/challenge/{name}")
async def create_challenge(
    name: str,
    challenges: Use[Challenges],
    settings: Use[Settings],
    caller: SignedIn,
    form: Annotated[ChallengeForm, params(ChallengeForm)],
    once: Once,
) -> ShownChallenge:
    """It stays open for two minutes, and its game has the same id.

    Any other setting, such as `days` or `rules`, is refused by name. A house bot cannot be
    challenged (`houseBot`).
    """
    challenge = await challenges.create(
        caller,
        name,
        form.time_control(),
        once,
        color=form.chosen_color(),
        rated=form.rated,
        setup=form.setup(),
        opponent_control=form.opponent_control(),
    )
    return views.shown(challenge, caller.user.name, settings.base_url)


@router.get("/api/challenge/{id}/show")
async def show_challenge(
    id: str, challenges: Use[Challenges], settings: Use[Settings], caller: SignedIn
) -> AnyChallenge:
    """One that you made or were sent, or an open one that waits for its players."""
    if not (challenge := await challenges.get(caller, id)).terms:
        return views.linked(challenge, settings.base_url)
    return views.shown(challenge, caller.user.name, settings.base_url)


@router.post("/api/challenge/{id}/accept")
async def accept_challenge(
    id: str,
    challenges: Use[Challenges],
    caller: SignedIn,
    form: Annotated[Accepting, params(Accepting)],
) -> Ok:
    """Answers once the game has begun. The game is aborted if a first move takes over 30 s.

    It is refused (`playing`) while either side, unless a bot, has a game in play. The first
    to accept an open challenge is answered at once, and waits for the second.
    """
    color = Color(form.color) if form.color in ("white", "black") else None
    await challenges.accept(caller, id, color)
    return OK


@router.post("/api/challenge/{id}/decline")
async def decline_challenge(
    id: str,
    challenges: Use[Challenges],
    caller: SignedIn,
    form: Annotated[Declining, params(Declining)],
) -> Ok:
    """Decline a challenge that you were sent."""
    await challenges.decline(caller, id, form.known_reason())
    return OK


@router.post("/api/challenge/{id}/cancel", dependencies=[params(Canceling)])
async def cancel_challenge(id: str, challenges: Use[Challenges], caller: SignedIn) -> Ok:
    """Withdraw your challenge or, if it has been accepted, abort its game while you still may."""
    await challenges.cancel(caller, id)
    return OK
