"""The socket's own frames, and the list of all that the features send down it."""

from typing import Annotated

from msgspec.structs import asdict

from app.features.chat.schemas import ChatFrame, ChatLineFrame, MuteFrame
from app.features.inbox.schemas import NoticesFrame
from app.features.play import frames as play
from app.features.socket.requests import Request
from app.features.tournaments.schemas import IfDrawn
from app.features.watch import frames as watch
from app.transport.frames import Frame
from app.transport.refusals import Refusal, told
from app.transport.wire import Instant, doc
from arena.errors import Refused
from clocks.color import Color


class GameStartFrame(watch.Snapshot, tag="gameStart", kw_only=True):
    """To each player when paired, and on connecting. That game's events follow."""

    color: Annotated[Color, doc("Yours")]
    if_drawn: Annotated[list[IfDrawn], doc("In an arena")] | None = None


class JoinedFrame(Frame, tag="joined"):
    """Your entry is stored."""

    tournament: str


class AckFrame(Frame, tag="ack"):
    """The move that you sent was already stored."""

    game: str
    ply: int


class PongFrame(Frame, tag="pong"):
    """The answer to `ping`. Send an `echo` with its `id` at once."""

    id: int
    now: Annotated[Instant, doc("The server's time")]
    again_ms: Annotated[int, doc("The wait before the next `ping`: 1 s, or up to 10 s under load")]


class ErrorFrame(Refusal, Frame, tag="error", kw_only=True):
    """Nothing was changed, and the socket stays open. It repeats what the refused frame named."""

    request: Annotated[str, doc("The `type` of the refused frame")] | None = None
    game: str | None = None
    tournament: str | None = None
    ply: int | None = None


def error_frame(refusal: Refused, request: Request | None) -> ErrorFrame:
    return ErrorFrame(
        **asdict(told(refusal)),
        request=str(request.__struct_config__.tag) if request else None,
        game=getattr(request, "game", None),
        tournament=getattr(request, "tournament", None),
        ply=getattr(request, "ply", None),
    )


SocketFrame = (
    GameStartFrame
    | JoinedFrame
    | AckFrame
    | PongFrame
    | ErrorFrame
    | watch.GameFrame
    | watch.MoveFrame
    | watch.BerserkFrame
    | watch.DrawOfferFrame
    | watch.DrawDeclineFrame
    | watch.TakebackOfferFrame
    | watch.TakebackDeclineFrame
    | watch.TakebackFrame
    | watch.ClockFrame
    | watch.GameEndFrame
    | watch.TournamentFrame
    | watch.StandingsFrame
    | watch.MeFrame
    | play.WaitingFrame
    | play.ScoreFrame
    | play.RatingFrame
    | play.TournamentEndFrame
    | play.OpponentGoneFrame
    | ChatFrame
    | MuteFrame
    | ChatLineFrame
    | NoticesFrame
)
