"""Events as log entries: a tag, a space, then JSON. A log's first tag holds its format version."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import msgspec

from arena import challenge
from arena.errors import Refused
from arena.formats import KINDS, open_tournament
from arena.game import events as game
from arena.game.start import USUAL
from arena.host import Host
from arena.tournament import events as tournament
from arena.tournament.fixtures.slots import Scheduled
from arena.tournament.rounds.events import RoundPaired

_TYPES: dict[str, type[Any]] = {
    "game/1": game.GameCreated,
    "move": game.Moved,
    "berserk": game.Berserked,
    "drawOffer": game.DrawOffered,
    "drawDecline": game.DrawDeclined,
    "takebackOffer": game.TakebackOffered,
    "takebackDecline": game.TakebackDeclined,
    "takeback": game.TookBack,
    "boardLate": game.BoardLate,
    "credit": game.Credited,
    "timeAdded": game.TimeAdded,
    "evaluation": game.Evaluated,
    "end": game.GameEnded,
    "challenge/2": challenge.Proposed,
    "tournament/2": tournament.Created,
    "edit": tournament.Edited,
    "amend": tournament.Amended,
    "invite": tournament.Invited,
    "join": tournament.Joined,
    "reseed": tournament.Reseeded,
    "withdraw": tournament.Withdrew,
    "remove": tournament.Removed,
    "disqualify": tournament.Disqualified,
    "reinstate": tournament.Reinstated,
    "result": game.GameResult,
    "rerate": tournament.Rerated,
    "callStart": tournament.StartCalled,
    "callEnd": tournament.EndCalled,
    "count": tournament.Counted,
    "start": tournament.Started,
    "pair": tournament.Paired,
    "challenge": challenge.Challenged,
    "open": challenge.Opened,
    "sit": challenge.SatDown,
    "rematch": challenge.Rematched,
    "answer": challenge.Answered,
    "finish": tournament.Finished,
    "rule": tournament.Ruled,
    "grantTime": tournament.TimeGranted,
    "fee": tournament.FeeTicked,
    "overrideRating": tournament.RatingOverridden,
    **{tag: event for kind in KINDS.values() for tag, event in kind.events.items()},
}
_TAGS = {kind: tag + " " for tag, kind in _TYPES.items()}
_DECODERS: dict[str, Callable[[str], Any]] = {
    tag: msgspec.json.Decoder(kind).decode for tag, kind in _TYPES.items()
}
_encode = msgspec.json.Encoder().encode

#: These are stored for every game, so they leave out what only an unusual game needs to say.
_OF_EVERY_GAME = {game.GameCreated, tournament.Paired, Scheduled, RoundPaired}
_USUAL_START, _NO_ODDS = b',"start":' + _encode(USUAL), b',"black_odds":null'
_UNPOOLED = b',"pooled":false'

#: Format 1 stored the options of every system in each tournament, under these names.
_OPTIONS_IN_FORMAT_1 = {"swiss": "rounds", "roundRobin": "rounds"}


class NewerFormat(Refused):
    """A later release wrote this log. We leave it alone rather than misread it."""


def encode(event: object) -> str:
    kind, body = type(event), _encode(event)
    if kind in _OF_EVERY_GAME:
        body = body.replace(_USUAL_START, b"").replace(_NO_ODDS, b"").replace(_UNPOOLED, b"")
    elif kind is game.Moved:
        body = body.replace(b',"left_tab":false', b"")
    return _TAGS[kind] + body.decode()


def decode(entry: str) -> Any:
    tag, _, body = entry.partition(" ")
    if tag not in _DECODERS:
        raise NewerFormat(
            "This was stored by a newer Flambeau ('{kind}'); upgrade to open it",
            code="newerFormat",
            kind=tag,
        )
    return _DECODERS[tag](body)


def _with_settings(kind: type[Any], body: str) -> Any:
    """The type of a tournament's options depends on its system."""
    fields = msgspec.json.decode(body)
    settings = fields["settings"]
    if (system := settings["system"]) == "challenge":
        # Format 1 stored a challenge as a tournament.
        return msgspec.convert(settings | fields, challenge.Proposed)
    if system not in KINDS:
        raise NewerFormat(
            "This was stored by a newer Flambeau ('{kind}'); upgrade to open it",
            code="newerFormat",
            kind=system,
        )
    stored = settings.get("options") or settings[_OPTIONS_IN_FORMAT_1.get(system, system)]
    settings["options"] = msgspec.convert(stored, type(KINDS[system].options()))
    return msgspec.convert(fields, kind)


_DECODERS |= {
    "tournament/1": partial(_with_settings, tournament.Created),
    "tournament/2": partial(_with_settings, tournament.Created),
    "edit": partial(_with_settings, tournament.Edited),
    "amend": partial(_with_settings, tournament.Amended),
}


def open_host(first: str) -> Host:
    """The fold that a tournament's or a challenge's log starts with this entry."""
    event = decode(first)
    if isinstance(event, challenge.Proposed):
        return challenge.Challenge(event)
    return open_tournament(event)


def pack(entries: Iterable[str]) -> bytes:
    """A whole log as the archive keeps it."""
    return "\n".join(entries).encode()


def unpack(log: bytes) -> list[str]:
    return log.decode().split("\n")
