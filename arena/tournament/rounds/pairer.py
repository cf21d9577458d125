"""How one format pairs its rounds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from arena.game.start import Start
from arena.tournament.events import Fact, TournamentEvent
from arena.tournament.fixtures.slots import Slot
from arena.tournament.format import Part
from arena.tournament.rounds.events import Bye, RoundPaired, Stall, Stalled
from arena.tournament.rounds.table import Table
from arena.tournament.settings import TournamentSettings
from arena.tournament.steps import Lobby, Step, Work
from arena.tournament.tournament import Tournament
from pairing.trf import Crosstable

ENGINE_LIMIT_MS = 120_000


class Pairer(Part, ABC):
    """It keeps `table.planned_rounds` up to date."""

    most_players: int

    def __init__(self, tournament: Tournament, table: Table) -> None:
        super().__init__(tournament)
        self.table = table

    @abstractmethod
    def pair_round(self, lobby: Lobby) -> Sequence[Step] | Work:
        """A `RoundPaired`, or a `Stalled`."""

    @abstractmethod
    def require_open_entries(self, *, by_organiser: bool) -> None:
        """Refuse if nobody new can enter now."""

    def byes_asked(self, name: str) -> list[int] | None:
        """None in a format that has no half-point byes."""
        return None

    def with_own_rules(self, table: Crosstable, names: Sequence[str]) -> Crosstable:
        """`table`, whose lines are of `names`, with whatever else its pairing depends on."""
        return table

    def edit(self, wanted: TournamentSettings, now_ms: int, by: str, reason: str) -> list[Fact]:
        """Refuse these settings, or give the facts that must go with them."""
        return []

    def stirred_ms(self, event: TournamentEvent) -> int | None:
        """The time of this event, if it is one of the format's own that could end a stall."""
        return None

    def next_start(self, lobby: Lobby) -> Start:
        """That of every board in the next round."""
        return self.tournament.settings.setup.draw(lobby.rng, len(self.table.rounds))

    def round_of(
        self,
        pairs: Iterable[tuple[str, str]],
        byes: Mapping[str, Bye],
        seeds: Sequence[str],
        lobby: Lobby,
    ) -> RoundPaired:
        number, settings = len(self.table.rounds) + 1, self.tournament.settings
        control, rated, start = settings.time_control, settings.rated, self.next_start(lobby)
        slots = tuple(
            Slot(f"{number}.{board}", *pair, control, rated, str(number), start=start)
            for board, pair in enumerate(pairs, 1)
        )
        ratings = tuple((name, self.table.fixtures.everyone[name].card.rating) for name in seeds)
        return RoundPaired(slots, dict(byes), ratings, lobby.now_ms)

    def too_few(self, lobby: Lobby) -> list[Step]:
        return [Stalled(Stall.TOO_FEW_PLAYERS, "", self.tournament.length, lobby.now_ms)]
