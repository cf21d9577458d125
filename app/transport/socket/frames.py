"""What a client may send."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from arena.errors import Refused

Id = Annotated[str, Meta(max_length=32)]
Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]


class Frame(Struct, tag_field="type", tag=lambda name: name[0].lower() + name[1:], rename="camel"):
    pass


class AboutTournament(Frame):
    tournament: Id


class Join(AboutTournament):
    password: Annotated[str, Meta(max_length=100)] | None = None
    team: Annotated[str, Meta(max_length=100)] | None = None


class Ready(AboutTournament):
    pass


class Unready(Frame):
    pass


class Pause(AboutTournament):
    pass


class Watch(Frame):
    tournament: Id | None = None
    game: Id | None = None
    since: Count | None = None
    page: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    size: Annotated[int, Meta(ge=1, le=50)] = 10


class Unwatch(Frame):
    tournament: Id | None = None
    game: Id | None = None


class AboutGame(Frame):
    game: Id


class Move(AboutGame):
    uci: Annotated[str, Meta(max_length=32)]
    ply: Count | None = None
    think_ms: Count | None = None
    lag_ms: Count = 0


class Resign(AboutGame):
    pass


class Draw(AboutGame):
    pass


class DeclineDraw(AboutGame):
    pass


class Berserk(AboutGame):
    pass


class Abort(AboutGame):
    pass


class Claim(AboutGame):
    draw: bool = False


class BoardLate(AboutGame):
    late_ms: Count


class Ping(Frame):
    pass


class Echo(Frame):
    id: Count


#: These are never refused, and wait for nothing.
Quick = Ping | Echo | Unwatch
KINDS = (
    Move
    | Join
    | Ready
    | Unready
    | Pause
    | Watch
    | Unwatch
    | Resign
    | Draw
    | DeclineDraw
    | Berserk
    | Abort
    | Claim
    | BoardLate
    | Ping
    | Echo
)
_decode = msgspec.json.Decoder(KINDS).decode


def read_frame(text: str | None) -> Frame:
    if text is None:
        raise Refused("A frame must be JSON text in UTF-8, not bytes", code="badFrame")
    try:
        frame: Frame = _decode(text)
    except msgspec.ValidationError as error:
        raise Refused(f"Bad frame: {str(error)[:200]}", code="badFrame") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refused(f"A frame must be JSON: {error}", code="badFrame") from None
    except RecursionError:
        raise Refused("Bad frame: it is nested too deeply", code="badFrame") from None
    return frame
