"""Everyone meets everyone, once or in pairs of games, by Berger's tables with numbers by lot."""

from collections.abc import Sequence

from arena.errors import Refused
from arena.formats.round_robin.options import RoundRobinOptions
from arena.game.start import Start
from arena.tournament.events import Fact, TournamentEvent
from arena.tournament.rounds.events import Bye
from arena.tournament.rounds.pairer import Pairer
from arena.tournament.rounds.table import Table
from arena.tournament.settings import TournamentSettings
from arena.tournament.steps import Lobby, Step
from arena.tournament.tournament import Tournament
from pairing.round_robin import berger_rounds


class RoundRobin(Pairer):
    """The field is fixed with round 1. One who leaves after that forfeits each game they miss."""

    def __init__(self, tournament: Tournament, table: Table) -> None:
        super().__init__(tournament, table)
        table.is_round_robin = True
        self._plan()

    @property
    def options(self) -> RoundRobinOptions:
        options: RoundRobinOptions = self.tournament.settings.options
        return options

    def pair_round(self, lobby: Lobby) -> Sequence[Step]:
        table, names = self.table, self._field()
        if not table.drawn:
            lobby.rng.shuffle(names)
        if len(names) < 2:
            return self.too_few(lobby)
        rounds = berger_rounds(len(names), double=self.options.double)
        boards = rounds[len(table.rounds) % len(rounds)]
        pairs = [(names[white - 1], names[black - 1]) for white, black in boards]
        seated = {name for pair in pairs for name in pair}
        byes = {
            name: Bye.REST if name in names else table.excuse(name) or Bye.NOT_ENTERED
            for name in table.fixtures.everyone
            if name not in seated
        }
        return [self.round_of(pairs, byes, names, lobby)]

    def next_start(self, lobby: Lobby) -> Start:
        """A return game has the start of the first, and each pairing goes through the book."""
        played = self.table.rounds
        rounds = berger_rounds(len(self._field()), double=self.options.double)
        repeat, index = divmod(len(played), len(rounds))
        first = [(black, white) for white, black in rounds[index]]
        if first in rounds[:index]:
            return played[repeat * len(rounds) + rounds.index(first)].boards[0].slot.start
        return self.tournament.settings.setup.draw(lobby.rng, repeat + index)

    def require_open_entries(self, *, by_organiser: bool) -> None:
        if self.table.rounds:
            raise Refused("A round robin takes no late entry", code="entriesClosed.roundRobin")

    def edit(self, wanted: TournamentSettings, now_ms: int, by: str, reason: str) -> list[Fact]:
        if len(self.tournament.entrants) > (most := wanted.options.most_players):
            raise Refused("This format takes at most {most} players", code="full", most=most)
        return []

    def apply(self, event: TournamentEvent) -> None:
        table = self.table
        if not (table.rounds and table.drawn):
            table.drawn = tuple(
                name for round in table.rounds[:1] for name, _ in round.paired.seeds
            )
        self._plan()
        # With two players, nobody else's standing could be unfair.
        field = table.drawn if self.options.annuls and len(table.drawn) > 2 else ()
        table.annul(frozenset(filter(self._has_left_early, field)))

    def _has_left_early(self, name: str) -> bool:
        """They are away and have missed a game, with fewer than half of theirs played."""
        if not self.table.fixtures.is_absent(name):
            return False
        boards = (round.of_player(name) for round in self.table.rounds)
        over = [board for board in boards if not isinstance(board, Bye) and board.verdict]
        missed = sum(b.winner != name for b in over if b.verdict and b.verdict.is_forfeit)
        games = (len(self.table.drawn) - 1) * self.options.games_per_pairing
        return missed > 0 and 2 * (len(over) - missed) < games

    def _plan(self) -> None:
        players, self.most_players = len(self._field()), self.options.most_players
        cycle = max(1, players - 1 + players % 2)
        self.table.planned_rounds = cycle * self.options.games_per_pairing

    def _field(self) -> list[str]:
        present = (name for name in self.tournament.entrants if not self.table.excuse(name))
        return list(self.table.drawn or present)
