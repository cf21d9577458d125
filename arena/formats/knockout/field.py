"""A cup until its draw: who may enter, how they are seeded, and when the draw is made."""

from collections.abc import Sequence
from random import Random

from arena.errors import Refused
from arena.formats.fixed import FixedGames
from arena.formats.knockout.events import Drawn, Qualified
from arena.tournament.events import Created, Fact, Finished, Joined, StartCalled, TournamentEvent
from arena.tournament.settings import Draw
from arena.tournament.steps import Lobby, Step
from pairing.knockout.placement import place_players
from pairing.knockout.sizing import FEWEST_PLAYERS, MOST_PLAYERS

#: A cup with too few players at its start keeps its entries open this long, then is called off.
WAIT_FOR_PLAYERS_MS = 600_000


class Field(FixedGames):
    most_players = MOST_PLAYERS

    def __init__(self, created: Created) -> None:
        super().__init__(created)
        self.drawn: Drawn | None = None
        self._qualifiers: dict[str, int] = {}

    # Questions.

    @property
    def has_enough_players(self) -> bool:
        return sum(not entrant.paused for entrant in self.entrants.values()) >= FEWEST_PLAYERS

    @property
    def is_seeding(self) -> bool:
        return self.drawn is None and not self.finished

    def seeds(self) -> list[str]:
        """Those from another tournament in its order, the rest by pairing rating, then entry."""

        def weakness(name: str) -> tuple[int, ...]:
            entrant = self.entrants[name]
            place = self._qualifiers.get(name, len(self._qualifiers))
            return place, -(entrant.card.rating or 0), -entrant.player.rating, entrant.number

        return sorted(self.entrants, key=weakness)

    def draw(self, lot: Random | None, now_ms: int) -> Drawn:
        """Of the players who are present, by `lot` or else by seed."""
        options = self.settings.knockout
        seeds = [name for name in self.seeds() if not self.is_absent(name)]
        named = {name.lower(): name for name in seeds}
        prequalified = {named[name]: skips for name, skips in options.prequalified if name in named}
        byes = [named[name] for name in options.byes if name in named]
        return Drawn(*place_players(seeds, prequalified, byes, lot), now_ms)

    # Decisions.

    def close_entries(self, lobby: Lobby) -> Sequence[Step]:
        assert self.started_ms is not None
        is_overdue = lobby.now_ms >= self.started_ms + WAIT_FOR_PLAYERS_MS
        if self.end_called_ms is not None or (is_overdue and not self.has_enough_players):
            return [Finished(None, lobby.now_ms)]
        if not self.has_enough_players:
            return ()
        if lobby.now_ms < self.last_call_ms and not (self.start_called or is_overdue):
            return ()
        by_seed = self.settings.knockout.draw is Draw.SEED
        return [self.draw(None if by_seed else lobby.rng, lobby.now_ms)]

    # Commands.

    def require_room(self, newcomers: int, *, by_organiser: bool) -> None:
        if self.drawn or (self.start_called and self.has_enough_players):
            raise Refused("The draw is made, so nobody else can enter this cup", code="cupDrawn")
        super().require_room(newcomers, by_organiser=by_organiser)

    def qualify(self, source: str, names: Sequence[str]) -> list[Fact]:
        """Seed these players first, after any who have qualified from elsewhere."""
        self.require_open()
        self.require_room(0, by_organiser=True)
        return [Qualified(source, tuple(names))]

    def call_start(self, now_ms: int, *, by: str) -> list[Fact]:
        self.require_open()
        if self.drawn:
            return []
        if not self.has_enough_players:
            raise Refused("A cup needs at least two players", code="cupTooFew")
        return [StartCalled(by, now_ms)]

    # The fold.

    def apply(self, event: TournamentEvent) -> None:
        is_closed = self.drawn is not None or len(self.entrants) >= MOST_PLAYERS
        if is_closed and isinstance(event, Joined) and event.player.name not in self.entrants:
            self.length += 1
            return
        super().apply(event)
        match event:
            case Qualified():
                for name in event.names:
                    self._qualifiers.setdefault(name, len(self._qualifiers))
            case Drawn():
                self.drawn = event
                for name in self.everyone.keys() - {place.name for place in event.places}:
                    del self.everyone[name]
                    self.entrants.pop(name, None)
