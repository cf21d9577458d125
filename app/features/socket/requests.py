"""What a client may send."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from app.transport.wire import doc
from arena.errors import Refused

Id = Annotated[str, Meta(max_length=32)]
Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Word = Annotated[str, Meta(max_length=100)]


class Request(Struct, tag_field="type", rename="camel"):
    pass


class JoinTournamentRequest(Request, tag="join"):
    """Enter, or come back from a pause, and be ready for one game."""

    tournament: Id
    password: Annotated[Word, doc("The entry code")] | None = None
    team: Annotated[Word, doc("In a team battle")] | None = None


class ReadyRequest(Request, tag="ready"):
    """Pair me. It holds for one game, and for as long as this socket is open."""

    tournament: Id


class UnreadyRequest(Request, tag="unready"):
    """Take back `ready`."""


class NoticesRequest(Request, tag="notices"):
    """Send me my notices, now and whenever they change."""


class PauseRequest(Request, tag="pause"):
    """Pause until the next `join`. Before the start, leave."""

    tournament: Id


class WatchRequest(Request, tag="watch"):
    """Follow a game, or a tournament and one page of its standings. Send it again to turn pages."""

    tournament: Id | None = None
    game: Id | None = None
    since: Annotated[Count, doc("Send the events after this `seq`, not a snapshot")] | None = None
    page: Annotated[int, Meta(ge=1, le=1_000_000), doc("The first by default")] = 1
    size: Annotated[int, Meta(ge=1, le=50), doc("Rows a page, 10 by default")] = 10


class UnwatchRequest(Request, tag="unwatch"):
    """Stop following a game or a tournament."""

    tournament: Id | None = None
    game: Id | None = None


class GameRequest(Request):
    game: Id


class MoveRequest(GameRequest, tag="move"):
    """Play a move. To have lag refunded, answer `pong` and give `thinkMs` or `lagMs`."""

    uci: Annotated[str, Meta(max_length=32)]
    ply: Annotated[Count, doc("Counts this move, so that a resend is played once")] | None = None
    think_ms: Annotated[Count, doc("From seeing the last move to sending this one")] | None = None
    lag_ms: Annotated[Count, doc("The lag that you measured")] = 0
    takebacks: Annotated[Count, doc("Those so far, so that no resend undoes one")] | None = None
    left_tab: Annotated[bool, doc("The player looked elsewhere during this turn")] = False


class ResignRequest(GameRequest, tag="resign"):
    """Give up the game."""


class DrawRequest(GameRequest, tag="draw"):
    """Offer a draw, or accept one."""


class DeclineDrawRequest(GameRequest, tag="declineDraw"):
    """Decline the draw on offer."""


class TakebackRequest(GameRequest, tag="takeback"):
    """Ask to take back your last move, or grant that. Only in the casual game of a challenge."""


class DeclineTakebackRequest(GameRequest, tag="declineTakeback"):
    """Decline the takeback that is asked for, or withdraw your own request."""


class BerserkRequest(GameRequest, tag="berserk"):
    """In an arena, give up time for the chance of an extra point."""


class AbortRequest(GameRequest, tag="abort"):
    """Only the game of a challenge, and only until both sides have moved."""


class ClaimRequest(GameRequest, tag="claim"):
    """Claim the game from an opponent who has been gone long enough."""

    draw: Annotated[bool, doc("Take a draw instead of the win")] = False


class BoardLateRequest(GameRequest, tag="boardLate"):
    """Once a game: the board appeared this late. The countdown gets up to 5 s back."""

    late_ms: Count


class EvaluationRequest(GameRequest, tag="evaluation"):
    """A bot's score, from White's side, sent before its move. The opponent is not told."""

    cp: Annotated[int, Meta(ge=-100_000, le=100_000), doc("Centipawns")] | None = None
    mate: Annotated[int, Meta(ge=-1_000, le=1_000), doc("Or else the moves to mate")] | None = None


class PingRequest(Request, tag="ping"):
    """Answered by `pong`."""


class EchoRequest(Request, tag="echo"):
    """Sent at once on each `pong`, with its `id`, it lets the server measure your lag."""

    id: Count


#: These are never refused, and wait for nothing.
Quick = PingRequest | EchoRequest | UnwatchRequest
ClientFrame = (
    MoveRequest
    | JoinTournamentRequest
    | ReadyRequest
    | UnreadyRequest
    | PauseRequest
    | WatchRequest
    | UnwatchRequest
    | ResignRequest
    | DrawRequest
    | DeclineDrawRequest
    | TakebackRequest
    | DeclineTakebackRequest
    | NoticesRequest
    | BerserkRequest
    | AbortRequest
    | ClaimRequest
    | BoardLateRequest
    | EvaluationRequest
    | PingRequest
    | EchoRequest
)
_decode = msgspec.json.Decoder(ClientFrame).decode


def read_request(text: str | None) -> Request | Refused:
    """A refusal is returned, not raised: it waits its turn, and a traceback would make a cycle."""
    if text is None:
        return Refused("A frame must be JSON text in UTF-8, not bytes", code="badFrame.bytes")
    try:
        request: Request = _decode(text)
    except msgspec.ValidationError as error:
        return Refused("Bad frame: {detail}", code="badFrame.fields", detail=str(error)[:200])
    except (msgspec.DecodeError, UnicodeError) as error:
        return Refused("A frame must be JSON: {detail}", code="badFrame.notJson", detail=error)
    except RecursionError:
        return Refused("Bad frame: it is nested too deeply", code="badFrame.tooDeep")
    return request
