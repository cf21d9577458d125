"""A game with all that its tournament says of it, from memory or from the read model."""

import copy
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from app.engine.archive.games import GameColumns, search_columns
from app.engine.log import codec
from app.features.tournaments import standings
from app.features.tournaments.formats import view_of
from app.features.tournaments.schemas import Worth
from app.features.tournaments.sight import Sight
from app.transport.wire import plain, text
from arena.game.game import Game
from arena.host import Host
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict
from clocks.color import Color

_REAL_NAME_TAGS = ("WhiteName", "BlackName")


@dataclass(frozen=True, slots=True)
class Event:
    """The tournament that a game belongs to."""

    id: str
    name: str
    system: str
    time_zone: str

    @classmethod
    def of(cls, tournament: Tournament) -> "Event":
        settings = tournament.settings
        return cls(tournament.id, settings.name, settings.system, settings.time_zone)


@dataclass(frozen=True, slots=True)
class SeenGame:
    """As one reader may see it. `game` is as it was played, and a challenge's has no `event`."""

    game: Game
    ruling: Verdict | None
    event: Event | None
    worth: Mapping[Color, Worth]
    #: What its format adds to the PGN.
    tags: Mapping[str, str]
    #: Whether it has entered the standings, or still may.
    counts: bool = True

    @property
    def as_ruled(self) -> Game:
        """The game, with the result that the arbiter gave it."""
        if not (self.game.ended and self.ruling):
            return self.game
        ruled = copy.copy(self.game)
        ruled.ended = self.ruling.ending(self.game.ended)
        return ruled


class _FormatFields(msgspec.Struct):
    tags: dict[str, str]
    worth: dict[Color, Worth]


class _Usernames(Sight):
    """No real name is stored. A username holds its place until there is a reader."""

    def real_name(self, name: str) -> str:
        return name


_read_format_fields = msgspec.json.Decoder(_FormatFields).decode


def from_memory(host: Host, game: Game, sight: Sight) -> SeenGame:
    record = host.games[game.created.id]
    if not isinstance(host, Tournament):
        worth = {color: Worth(rating_diff=record.rating_diff(color)) for color in Color}
        return SeenGame(game, record.ruling, None, worth, {})
    return SeenGame(
        game,
        record.ruling,
        Event.of(host),
        {color: standings.worth(host, record, color) for color in Color},
        view_of(host).pgn_tags(host.format, record, sight),
        counts=record.counted or not (record.result or host.finished),
    )


def columns(host: Host, record: GameRecord) -> GameColumns:
    """What the read model keeps of a game that is over."""
    result = record.official
    assert result
    if not isinstance(host, Tournament):
        nothing = ("ruling", "counted", "white_points", "black_points", "format_fields")
        return search_columns(None, record.created, result, private=False) | dict.fromkeys(nothing)
    view = view_of(host)
    worth = {color: view.worth(host.format, record, color) for color in Color}
    own = _FormatFields(
        view.pgn_tags(host.format, record, _Usernames()),
        {color: replace(each, points=None) for color, each in worth.items()},
    )
    return (
        search_columns(host.id, record.created, result, private=host.settings.is_restricted)
        | {f"{color}_points": each.points for color, each in worth.items()}
        | {"ruling": record.ruling and record.ruling.value, "counted": record.counted}
        | {"format_fields": text(own)}
    )


def from_row(row: Mapping[Any, Any], sight: Sight) -> SeenGame:
    """`row` is one of `game_store`'s."""
    game = Game.replay(map(codec.decode, codec.unpack(zlib.decompress(row["log"]))))
    if row["tournament_id"] is None:
        worth = {color: Worth(rating_diff=row[f"{color}_diff"]) for color in Color}
        return SeenGame(game, None, None, worth, {})
    own = _read_format_fields(row["format_fields"])
    worth = {
        color: replace(
            own.worth[color],
            counted=row["counted"],
            rating_diff=row[f"{color}_diff"],
            points=None if (points := row[f"{color}_points"]) is None else plain(points),
        )
        for color in Color
    }
    tags = {
        tag: shown
        for tag, value in own.tags.items()
        if (shown := sight.real_name(value) if tag in _REAL_NAME_TAGS else value)
    }
    event = Event(row["tournament_id"], row["name"], row["system"], row["time_zone"])
    ruling = Verdict(row["ruling"]) if row["ruling"] else None
    return SeenGame(game, ruling, event, worth, tags, counts=row["counted"])
