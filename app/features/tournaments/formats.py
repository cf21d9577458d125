"""What a format adds to the fields and answers that all tournaments share.

Each folder of `arena.formats` has one of the same name in `app.features.formats`, whose `view`
module declares its `VIEW`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, TypeVar

from app.features.tournaments.schemas import Ruling, Worth
from app.features.tournaments.sight import Sight
from app.transport.fields import Group
from app.transport.wire import Wire
from arena.errors import bad
from arena.formats import FOLDERS, KINDS
from arena.game.game import Game
from arena.tournament.events import Fact
from arena.tournament.fixtures.fixtures import USUAL_FIRST_MOVE_MS
from arena.tournament.format import Format
from arena.tournament.records import GameRecord
from arena.tournament.settings import TournamentSettings
from arena.tournament.tournament import Tournament
from clocks.color import Color
from clocks.time_control import TimeControl

F = TypeVar("F", bound=Format)


class FormatFields(Group, ABC):
    """A format's own fields. Those of other formats are refused by name."""

    #: Other formats' fields that this one ignores instead, as clients send them to all.
    ignores: ClassVar[frozenset[str]] = frozenset(
        {"minutes", "berserkable", "streakable", "nb_rounds", "round_interval", "playoff"}
    )
    #: The clock if the organiser names none. Without one here, they must.
    usual_clock: ClassVar[TimeControl | None] = None
    takes_battles: ClassVar[bool] = False

    @staticmethod
    def usual_first_move_ms(control: TimeControl) -> int:
        return USUAL_FIRST_MOVE_MS

    def championship(self) -> TournamentSettings:
        raise bad(
            "preset", "the championship is a Swiss or a round robin", code="badField.presetSystem"
        )

    def require_for_new(self, usual: TournamentSettings) -> None:
        """Refuse if a new tournament that starts from `usual` needs a field that is missing."""

    @abstractmethod
    def applied_to(self, settings: TournamentSettings) -> TournamentSettings:
        """`settings` already has the fields that all formats share."""


@dataclass(frozen=True, slots=True)
class Unplayed:
    """A result with no game on the server behind it, as a game with no moves."""

    game: Game
    slot: str
    tags: dict[str, str]


class FormatView(Generic[F]):
    fields: ClassVar[type[FormatFields]]
    #: Whether the CSV gives the rating that paired a player, and not the one on the server.
    shows_pairing_rating: ClassVar[bool] = True

    def listing(self, format: F, /) -> Wire | None:
        """A few fields for lists of tournaments."""
        return None

    def head(self, format: F, now_ms: int, sight: Sight, /) -> Wire | None:
        """Fields of the tournament's own page, pushed to its watchers when they change."""
        return None

    def row(self, format: F, name: str, sight: Sight, /) -> Wire | None:
        """Fields of a player's line in the standings."""
        return None

    def result(self, format: F, name: str, sight: Sight, /) -> Wire | None:
        """Fields of a player's line in the results."""
        return self.row(format, name, sight)

    def worth(self, format: F, record: GameRecord, color: Color, /) -> Worth:
        """What a game is, or will be, worth to the player of `color`."""
        return Worth()

    def ruling(self, fact: Fact) -> Ruling:
        """One of this format's own."""
        raise TypeError(f"{type(fact).__name__} is not a ruling")

    def finishes_ms(self, format: F, /) -> int | None:
        """When it will be over, if that is known."""
        return None

    def pgn_tags(self, format: F, record: GameRecord, sight: Sight, /) -> dict[str, str]:
        return {}

    def csv_cells(self, format: F, name: str, /) -> dict[str, object]:
        """A player's cells in a spreadsheet of the standings, by column, after their score."""
        return {}

    def unplayed(self, format: F, sight: Sight, /) -> Iterator[Unplayed]:
        """Games over the board and forfeits, newest first."""
        return iter(())


@cache
def views() -> dict[str, FormatView[Any]]:
    """By system."""
    modules = (import_module(f"app.features.formats.{folder}.view") for folder in FOLDERS)
    return dict(zip(KINDS, (module.VIEW for module in modules), strict=True))


def view_of(tournament: Tournament) -> FormatView[Any]:
    return views()[tournament.settings.system]
