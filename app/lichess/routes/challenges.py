"""Direct challenges."""

from typing import Annotated

from pydantic import BaseModel, Field

from app.features.challenges.service import Challenges
from app.lichess import challenge_views as views
from app.lichess.challenge_fields import ChallengeForm
from app.lichess.challenge_views import DECLINE_REASONS, OpenChallenges, ShownChallenge
from app.platform.errors import NotFound
from app.platform.settings import Settings
from app.transport.auth import SignedIn
from app.transport.fields import OnlyEmpty
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Use, router_for
from app.transport.wire import OK, Ok

router = router_for("Challenges")


class Accepting(BaseModel):
    color: OnlyEmpty = ""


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
@router.post("/api/challenge/open", include_in_schema=False)
async def unserved() -> Ok:
    """Lichess's routes that would otherwise pass for the names of users."""
    raise NotFound("Only a user can be challenged here", code="onlyUserChallenges")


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
) -> ShownChallenge:
    """One that you made or were sent."""
    return views.shown(await challenges.get(caller, id), caller.user.name, settings.base_url)


@router.post("/api/challenge/{id}/accept", dependencies=[params(Accepting)])
async def accept_challenge(id: str, challenges: Use[Challenges], caller: SignedIn) -> Ok:
    """Answers once the game has begun. The game is aborted if a first move takes over 30 s.

    It is refused (`playing`) while either side, unless a bot, has a game in play.
    """
    await challenges.accept(caller, id)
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
