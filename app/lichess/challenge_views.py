"""Challenges in the shapes that Lichess's clients read. The socket sends the same frames."""

from typing import Annotated, Literal

from msgspec import field

from app.features.games import views as games
from app.features.games.schemas import Player, SideClock, Variant
from app.lichess.schemas import COMPAT, Compat, PerfName
from app.lichess.views import clock_label
from app.transport.frames import Frame
from app.transport.wire import Instant, Wire, doc
from arena.challenge import Answer, Challenge
from arena.game.perf_type import PerfType
from clocks.color import Color
from clocks.time_control import Speed

DECLINE_REASONS = {
    "generic": "I am not taking challenges now.",
    "later": "Please ask again later.",
    "tooFast": "This clock is too fast for me.",
    "tooSlow": "This clock is too slow for me.",
    "timeControl": "I do not play with this clock.",
    "rated": "I play only rated games.",
    "casual": "I play only casual games.",
    "standard": "I play only standard chess.",
    "variant": "I do not play this variant.",
    "noBot": "I do not play bots.",
    "onlyBot": "I play only bots.",
}


ChallengeStatus = Literal["created", "accepted", "declined", "canceled"]
ColorChoice = Literal["random", "white", "black"]


class ChallengePerf(PerfName):
    icon: Annotated[str, doc("Always empty")]


class ChallengeClock(Wire):
    """In seconds."""

    type: Literal["clock"]
    limit: float
    increment: float
    show: Annotated[str, doc("Such as 3+2")]


class OpenTo(Wire):
    user_ids: Annotated[tuple[str, ...], doc("The only two who may accept, if any")] = ()


class AnyChallenge(Wire, kw_only=True):
    """A direct challenge, or an open one, which is played by the first two who accept it."""

    id: Annotated[str, doc("Also the id of its game")]
    url: str
    status: ChallengeStatus
    created_by: str
    challenger: Annotated[Player | None, doc("In an open one, the first who accepted")]
    dest_user: Player | None
    variant: Variant
    rated: bool
    speed: Speed
    perf: ChallengePerf
    time_control: Annotated[ChallengeClock, doc("Your own")]
    opponent_clock: Annotated[SideClock, doc("The other player's, at time odds")] | None = None
    initial_fen: Annotated[str, doc("If a start is given")] | None = None
    color: Annotated[ColorChoice, doc("What the challenger asked for")]
    final_color: Color | None = None
    direction: Literal["in", "out"] | None = None
    expires_at: Instant
    rematch_of: Annotated[str, doc("The game before, if it is a rematch")] | None = None
    decline_reason: str | None = None
    decline_reason_key: str | None = None
    open: Annotated[OpenTo, doc("Only an open one has this and what follows")] | None = None
    url_white: str | None = None
    url_black: str | None = None
    name: str = ""


class ShownChallenge(AnyChallenge, kw_only=True):
    """A challenge as one of its two players sees it."""

    challenger: Player
    dest_user: Player
    final_color: Annotated[Color, doc("What the challenger gets")]
    direction: Annotated[Literal["in", "out"], doc("`out` if you made it")]


class OpenChallenges(Wire):
    received: Annotated[list[ShownChallenge], doc("Sent to you")] = field(name="in")
    made: Annotated[list[ShownChallenge], doc("Your own")] = field(name="out")


class ChallengeFrame(Frame, tag="challenge"):
    """To both sides when it is made, and on connecting while it is open.

    An accepted one becomes a `gameStart` with its id.
    """

    challenge: ShownChallenge
    compat: Compat


class ChallengeCanceledFrame(ChallengeFrame, tag="challengeCanceled"):
    """To both sides, when it is withdrawn or expires."""


class ChallengeDeclinedFrame(ChallengeFrame, tag="challengeDeclined"):
    """To both sides."""


ChallengeNews = ChallengeFrame | ChallengeCanceledFrame | ChallengeDeclinedFrame


def shown(challenge: Challenge, reader: str, base_url: str) -> ShownChallenge:
    terms, control = challenge.terms, challenge.proposed.time_control
    assert terms
    color = terms.color if reader == terms.challenger.name else terms.color.other
    own, setup = control.of(color), challenge.proposed.setup
    clock, start = games.clock(own), setup.position
    reason = None
    if challenge.answered and challenge.answer is Answer.DECLINED:
        reason = challenge.answered.reason
    return ShownChallenge(
        id=challenge.game_id,
        url=f"{base_url}/game/{challenge.game_id}",
        status=challenge.answer.value if challenge.answer else "created",
        created_by=challenge.creator,
        direction="out" if reader == terms.challenger.name else "in",
        challenger=games.player(terms.challenger),
        dest_user=games.player(terms.opponent),
        variant=games.variant(start.variant if start else setup.variant),
        initial_fen=start.fen if start else None,
        rated=challenge.proposed.rated,
        speed=control.speed,
        # Lichess's icon is a letter of its own font, which we do not have.
        perf=ChallengePerf(PerfType.of(control, setup.variant).label, icon=""),
        time_control=ChallengeClock("clock", clock.initial, clock.increment, clock_label(own)),
        opponent_clock=games.side_clock(control.of(color.other)) if control.black_odds else None,
        color="random" if terms.by_lot else terms.color.value,
        final_color=terms.color,
        expires_at=challenge.expires_ms,
        rematch_of=challenge.rematched.game if challenge.rematched else None,
        decline_reason=reason and DECLINE_REASONS.get(reason, reason),
        decline_reason_key=reason and reason.lower(),
    )


def linked(challenge: Challenge, base_url: str) -> AnyChallenge:
    opened, first, terms = challenge.opened, challenge.first, challenge.terms
    assert opened
    control, setup = challenge.proposed.time_control, challenge.proposed.setup
    clock, start = games.clock(control), setup.position
    url = f"{base_url}/challenge/{challenge.game_id}"
    return AnyChallenge(
        id=challenge.game_id,
        url=url,
        url_white=f"{url}?color=white",
        url_black=f"{url}?color=black",
        status=challenge.answer.value if challenge.answer else "created",
        name=opened.description,
        created_by=challenge.creator,
        challenger=games.player(first.player) if first else None,
        dest_user=games.player(terms.opponent) if terms else None,
        variant=games.variant(start.variant if start else setup.variant),
        initial_fen=start.fen if start else None,
        rated=challenge.proposed.rated,
        speed=control.speed,
        perf=ChallengePerf(PerfType.of(control, setup.variant).label, icon=""),
        time_control=ChallengeClock("clock", clock.initial, clock.increment, clock_label(control)),
        color=first.color.value if first and first.color else "random",
        open=OpenTo(opened.allow_list),
        expires_at=challenge.expires_ms,
    )


def listed(challenges: list[Challenge], reader: str, base_url: str) -> OpenChallenges:
    rows = [shown(each, reader, base_url) for each in challenges]
    return OpenChallenges(
        received=[row for row in rows if row.direction == "in"],
        made=[row for row in rows if row.direction == "out"],
    )


def news(challenge: Challenge, reader: str, base_url: str) -> ChallengeFrame:
    """Of an open, declined or canceled challenge."""
    kind = ChallengeFrame
    if challenge.answer is Answer.DECLINED:
        kind = ChallengeDeclinedFrame
    elif challenge.answer is Answer.CANCELED:
        kind = ChallengeCanceledFrame
    return kind(shown(challenge, reader, base_url), COMPAT)
