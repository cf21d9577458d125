"""Events as log entries: a tag, a space, then JSON. A log's first tag holds its format version."""

from collections.abc import Iterable
from typing import Any

import msgspec

from arena.errors import Refused
from arena.formats import challenge, slots
from arena.formats.knockout import events as knockout
from arena.formats.rounds import events as rounds
from arena.game import events as game
from arena.tournament import events as tournament

_TYPES: dict[str, type[Any]] = {
    "game/1": game.GameCreated,
    "move": game.Moved,
    "berserk": game.Berserked,
    "drawOffer": game.DrawOffered,
    "drawDecline": game.DrawDeclined,
    "boardLate": game.BoardLate,
    "credit": game.Credited,
    "timeAdded": game.TimeAdded,
    "end": game.GameEnded,
    "tournament/1": tournament.Created,
    "edit": tournament.Edited,
    "amend": tournament.Amended,
    "invite": tournament.Invited,
    "join": tournament.Joined,
    "reseed": tournament.Reseeded,
    "withdraw": tournament.Withdrew,
    "remove": tournament.Removed,
    "result": game.GameResult,
    "rerate": tournament.Rerated,
    "callStart": tournament.StartCalled,
    "callEnd": tournament.EndCalled,
    "count": tournament.Counted,
    "start": tournament.Started,
    "pair": tournament.Paired,
    "challenge": challenge.Challenged,
    "answer": challenge.Answered,
    "extend": tournament.Extended,
    "finish": tournament.Finished,
    "rule": tournament.Ruled,
    "grantTime": tournament.TimeGranted,
    "schedule": slots.Scheduled,
    "drop": slots.Dropped,
    "rollCall": slots.RollCalled,
    "qualify": knockout.Qualified,
    "drawBracket": knockout.Drawn,
    "redraw": knockout.Redrawn,
    "fee": tournament.FeeTicked,
    "overrideRating": tournament.RatingOverridden,
    "callRound": rounds.RoundCalled,
    "askBye": rounds.ByeAsked,
    "pairByHand": rounds.HandPaired,
    "changeRounds": rounds.RoundsChanged,
    "round": rounds.RoundPaired,
    "rank": rounds.Ranked,
    "stall": rounds.Stalled,
    "playoff": rounds.PlayoffCalled,
}
_TAGS = {kind: tag + " " for tag, kind in _TYPES.items()}
_DECODERS = {tag: msgspec.json.Decoder(kind) for tag, kind in _TYPES.items()}
_encode = msgspec.json.Encoder().encode


class NewerFormat(Refused):
    """A later release wrote this log. We leave it alone rather than misread it."""


def encode(event: object) -> str:
    return _TAGS[type(event)] + _encode(event).decode()


def decode(entry: str) -> Any:
    tag, _, body = entry.partition(" ")
    if tag not in _DECODERS:
        raise NewerFormat(
            f"This was stored by a newer Flambeau (event {tag!r}); upgrade to open it"
        )
    return _DECODERS[tag].decode(body)


def is_entry_of(entry: str, event: object) -> bool:
    """An earlier release may have written it without the fields added since."""
    return entry == (expected := encode(event)) or encode(decode(entry)) == expected


def pack(entries: Iterable[str]) -> bytes:
    """A whole log as the archive keeps it."""
    return "\n".join(entries).encode()


def unpack(log: bytes) -> list[str]:
    return log.decode().split("\n")
