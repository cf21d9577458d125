"""What a format adds to the views that all tournaments share. Each format registers its own."""

from functools import singledispatch

from app.api.views.json import Json
from app.api.views.sight import Sight
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament
from clocks.color import Color


@singledispatch
def listing_fields(tournament: Tournament) -> Json:
    """A few fields for lists of tournaments, and for everything fuller."""
    return {}


@singledispatch
def live_fields(tournament: Tournament, now_ms: int, sight: Sight) -> Json:
    """Fields of the tournament's own page, pushed to its watchers when they change."""
    return {}


@singledispatch
def row_fields(tournament: Tournament, name: str, sight: Sight) -> Json:
    """Fields of a player's row in the standings."""
    return {}


@singledispatch
def game_fields(tournament: Tournament, record: GameRecord, color: Color) -> Json:
    """What a game is, or will be, worth to the player of `color`."""
    return {}


@singledispatch
def pgn_tags(tournament: Tournament, record: GameRecord, sight: Sight) -> dict[str, str]:
    return {}


@singledispatch
def csv_cells(tournament: Tournament, name: str) -> dict[str, object]:
    """A player's cells in a spreadsheet of the standings, by column, after their score."""
    return {}
