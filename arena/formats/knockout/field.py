"""A cup until its draw: who may enter, how they are seeded, and when the draw is made."""

from collections.abc import Sequence
from random import Random

from arena.errors import Refused
from arena.formats.knockout.events import Drawn, Qualified
from arena.formats.knockout.options import Draw, KnockoutOptions
from arena.tournament.events import Fact, Finished, Joined, StartCalled, TournamentEvent
from arena.tournament.fixtures.fixtures import Fixtures
from arena.tournament.format import Part
from arena.tournament.steps import Lobby, Step
from arena.tournament.tournament import Tournament
from pairing.knockout.placement import place_players
from pairing.knockout.sizing import FEWEST_PLAYERS, MOST_PLAYERS

#: A cup with too few players at its start keeps its entries open this long, then is called off.
WAIT_FOR_PLAYERS_MS = 600_000


class Field(Part):
    def __init__(self, tournament: Tournament, fixtures: Fixtures) -> None:
        super().__init__(tournament)
        self.fixtures = fixtures
        self.drawn: Drawn | None = None
        self._qualifiers: dict[str, int] = {}

    # Questions.

    @property
    def options(self) -> KnockoutOptions:
        options: KnockoutOptions = self.tournament.settings.options
        return options

    @property
    def has_enough_players(self) -> bool:
        return (
            sum(not entrant.paused for entrant in self.tournament.entrants.values())
            >= FEWEST_PLAYERS
        )

    def seeds(self) -> list[str]:
        """Those from another tournament in its order, the rest by pairing rating, then entry."""

        def weakness(name: str) -> tuple[int, ...]:
            entrant = self.tournament.entrants[name]
            place = self._qualifiers.get(name, len(self._qualifiers))
            return place, -(entrant.card.rating or 0), -entrant.player.rating, entrant.number

        return sorted(self.tournament.entrants, key=weakness)

    def draw(self, lot: Random | None, now_ms: int) -> Drawn:
        """Of the players who are present, by `lot` or else by seed."""
        options = self.options
        seeds = [name for name in self.seeds() if not self.fixtures.is_absent(name)]
        named = {name.lower(): name for name in seeds}
        prequalified = {named[name]: skips for name, skips in options.prequalified if name in named}
        byes = [named[name] for name in options.byes if name in named]
        return Drawn(*place_players(seeds, prequalified, byes, lot), now_ms)

    # Decisions.

    def close_entries(self, lobby: Lobby) -> Sequence[Step]:
        assert self.tournament.started_ms is not None
        is_overdue = lobby.now_ms >= self.tournament.started_ms + WAIT_FOR_PLAYERS_MS
        if self.tournament.end_called_ms is not None or (
            is_overdue and not self.has_enough_players
        ):
            return [Finished(None, lobby.now_ms)]
        if not self.has_enough_players:
            return ()
        if lobby.now_ms < self.fixtures.last_call_ms and not (
            self.tournament.start_called or is_overdue
        ):
            return ()
        by_seed = self.options.draw is Draw.SEED
        return [self.draw(None if by_seed else lobby.rng, lobby.now_ms)]

    # Commands.

    def require_open_entries(self) -> None:
        if self.drawn or (self.tournament.start_called and self.has_enough_players):
            raise Refused("The draw is made, so nobody else can enter this cup", code="cupDrawn")

    def qualify(self, source: str, names: Sequence[str]) -> list[Fact]:
        """Seed these players first, after any who have qualified from elsewhere."""
        self.tournament.require_open()
        self.require_open_entries()
        return [Qualified(source, tuple(names))]

    def call_start(self, now_ms: int, by: str) -> list[Fact]:
        if self.drawn:
            return []
        if not self.has_enough_players:
            raise Refused("A cup needs at least two players", code="cupTooFew")
        return [StartCalled(by, now_ms)]

    # The fold.

    def screen(self, event: TournamentEvent) -> TournamentEvent | None:
        """In format 1 an entry could race with the draw, or with the last place."""
        is_closed = self.drawn is not None or len(self.tournament.entrants) >= MOST_PLAYERS
        is_new = isinstance(event, Joined) and event.player.name not in self.tournament.entrants
        return None if is_closed and is_new else event

    def apply(self, event: TournamentEvent) -> None:
        match event:
            case Qualified():
                for name in event.names:
                    self._qualifiers.setdefault(name, len(self._qualifiers))
            case Drawn():
                self.drawn = event
                for name in self.fixtures.everyone.keys() - {place.name for place in event.places}:
                    del self.fixtures.everyone[name]
                    self.tournament.entrants.pop(name, None)
