"""Everyone meets everyone, once or twice, by Berger's tables with numbers drawn by lot."""

from collections.abc import Sequence

from arena.errors import Refused
from arena.formats.rounds.events import Bye
from arena.formats.rounds.rounds import Rounds
from arena.tournament.steps import Lobby, Step
from pairing.round_robin import berger_rounds


class RoundRobin(Rounds):
    """The field is fixed with round 1. One who leaves after that forfeits each game they miss."""

    most_players = 40

    @property
    def planned_rounds(self) -> int:
        players = len(self.rounds[0].paired.seeds) if self.rounds else len(self._field())
        return max(1, players - 1 + players % 2) * (2 if self.settings.rounds.double else 1)

    def seeds(self) -> list[str]:
        drawn = [name for name, _ in self.rounds[0].paired.seeds] if self.rounds else []
        return drawn + [name for name in super().seeds() if name not in drawn]

    def pair_round(self, lobby: Lobby) -> Sequence[Step]:
        if self.rounds:
            names = self.seeds()[: len(self.rounds[0].paired.seeds)]
        else:
            names = self._field()
            lobby.rng.shuffle(names)
        if len(names) < 2:
            return self.too_few(lobby)
        boards = berger_rounds(len(names), double=self.settings.rounds.double)[len(self.rounds)]
        pairs = [(names[white - 1], names[black - 1]) for white, black in boards]
        seated = {name for pair in pairs for name in pair}
        byes = {
            name: Bye.REST if name in names else self.excuse(name) or Bye.NOT_ENTERED
            for name in self.everyone
            if name not in seated
        }
        return [self.round_of(pairs, byes, names, lobby)]

    def require_room(self, newcomers: int, *, by_organiser: bool) -> None:
        super().require_room(newcomers, by_organiser=by_organiser)
        if self.rounds:
            raise Refused("A round robin takes no late entry", code="entriesClosed")

    def _field(self) -> list[str]:
        return [name for name in self.entrants if not self.excuse(name)]
