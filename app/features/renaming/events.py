"""Replaces a name in a log's entries. A test fails until each text field of an event is listed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from enum import Enum, auto
from typing import Any

from app.engine.log import codec
from app.features.renaming.renaming import Renaming
from arena.game.events import Player
from arena.tournament.card import Card
from arena.tournament.events import Created, Joined, Reseeded


class Holds(Enum):
    NAMES = auto()
    IDS = auto()
    #: Names, each with the id of its owner.
    OWNERS = auto()
    #: The ids of slots, which in a match hold both players.
    SLOTS = auto()
    #: What an arbiter wrote about the players.
    REASON = auto()
    #: What the organiser wrote about the event.
    BLURB = auto()
    NOBODY = auto()


_FIELDS = {
    Holds.NAMES: "Player.name Place.name Withdrew.name Removed.name NewRating.name FeeTicked.name"
    " Disqualified.name Reinstated.name"
    " RatingOverridden.name ByeAsked.name creator by white black winner names pairs byes seeds"
    " places lot players by_lot one other ranks",
    Holds.IDS: "allow_list organisers holder forbidden prequalified KnockoutOptions.byes",
    Holds.OWNERS: "owners",
    Holds.SLOTS: "slot slots Slot.id results unplayed",
    Holds.REASON: "reason cause display_name arbiter",
    Holds.BLURB: "TournamentSettings.name description trophy",
    Holds.NOBODY: "id game uci team teams host series source system time_zone currency"
    " moves password round rating_source fen eco Start.name GameEnded.reason Answered.reason",
}
_HOLDS = {field: holds for holds, listed in _FIELDS.items() for field in listed.split()}


def held_in(kind: type, field: str) -> Holds | None:
    return _HOLDS.get(f"{kind.__name__}.{field}") or _HOLDS.get(field)


def rewritten(entries: Sequence[str], renaming: Renaming) -> dict[int, str]:
    """The entries of one log that change, by their place in it."""
    events = {n: codec.decode(e) for n, e in enumerate(entries) if renaming.may_be_in(e)}
    renamed = {n: _walk(_without_card(e, renaming), _people(renaming)) for n, e in events.items()}
    is_in, first = renamed != events, events.get(0)
    is_creator = isinstance(first, Created) and first.creator == renaming.old
    prose: _Rules = {
        Holds.REASON: lambda text: renaming.prose(text, is_about_them=is_in),
        Holds.BLURB: lambda text: renaming.prose(text, is_about_them=is_creator),
    }
    scrubbed = {n: _walk(event, prose) for n, event in renamed.items()}
    return {n: codec.encode(event) for n, event in scrubbed.items() if event != events[n]}


def repacked(log: bytes, renaming: Renaming) -> bytes | None:
    """A whole log as the archive keeps it. None if nothing in it changes."""
    if not renaming.may_be_in(log.decode()):
        return None
    changes = rewritten(entries := codec.unpack(log), renaming)
    return codec.pack(_with(entries, changes)) if changes else None


_Rules = dict[Holds, Callable[[str], str]]


def _people(renaming: Renaming) -> _Rules:
    def slot(id: str) -> str:
        if len(parts := id.split(":")) < 4:
            return id
        return ":".join((*parts[:-3], *sorted(map(renaming.name, parts[-3:-1])), parts[-1]))

    return {Holds.NAMES: renaming.name, Holds.IDS: renaming.id, Holds.SLOTS: slot}


def _without_card(event: object, renaming: Renaming) -> object:
    """Format 1 wrote the real name in an entry. The year of birth goes only with the account."""

    def bare(player: Player, card: Card) -> Card:
        born = None if renaming.is_deletion else card.born
        return replace(card, display_name=None, born=born) if player.name == renaming.old else card

    if isinstance(event, Joined) and event.card:
        return replace(event, card=bare(event.player, event.card))
    if isinstance(event, Reseeded):
        return Reseeded(tuple((player, bare(player, card)) for player, card in event.entries))
    return event


def _walk(value: Any, rules: _Rules, holds: Holds = Holds.NOBODY) -> Any:
    if type(value) is str:
        return rules[holds](value) if holds in rules else value
    if isinstance(value, tuple | list):
        return type(value)(_walk(item, rules, holds) for item in value)
    if isinstance(value, dict):
        keys, values = (Holds.NAMES, Holds.IDS) if holds is Holds.OWNERS else (holds, holds)
        return {_walk(k, rules, keys): _walk(v, rules, values) for k, v in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        kind = type(value)
        changed = {
            f.name: _walk(getattr(value, f.name), rules, held_in(kind, f.name) or Holds.NAMES)
            for f in fields(value)
            if f.init
        }
        return replace(value, **changed)
    return value


def _with(entries: Sequence[str], changes: dict[int, str]) -> Iterator[str]:
    return (changes.get(n, entry) for n, entry in enumerate(entries))
