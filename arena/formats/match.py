"""A match: two players, and games down a ladder of time controls until one of them has won.

A match keeps no state. It is read afresh from the results, so a correction needs no undoing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from arena.formats.slots import Fixture, Slot
from arena.tournament.settings import Stage
from arena.tournament.verdict import Verdict
from clocks.time_control import TimeControl


@dataclass(frozen=True, slots=True)
class Due:
    """A game to be played next. With no `white`, the colours are drawn by lot."""

    id: str
    players: tuple[str, str]
    time_control: TimeControl
    white: str | None = None

    def slot(self, rng: Random, *, rated: bool = False, round: str = "") -> Slot:
        white = self.white or rng.choice(self.players)
        black = _other(self.players, white)
        return Slot(self.id, white, black, self.time_control, rated, round, self.white is None)


@dataclass(frozen=True, slots=True)
class Match:
    """`stages` holds the games scheduled so far. Either `winner` or `due` is set.

    A game stays due until it has a result.
    """

    players: tuple[str, str]
    stages: tuple[tuple[Fixture, ...], ...]
    winner: str | None = None
    due: Due | None = None

    @property
    def loser(self) -> str | None:
        return _other(self.players, self.winner) if self.winner else None

    @property
    def games(self) -> list[Fixture]:
        return [game for stage in self.stages for game in stage]


def read_match(
    key: str,
    players: tuple[str, str],
    ladder: Sequence[Stage],
    fixtures: Mapping[str, Fixture],
    *,
    first_white: str | None = None,
) -> Match:
    """How the match named `key` stands. `players` has the higher seed first.

    The last stage is repeated for as long as it is level, so a ladder of one single game is
    "replay until someone wins". Colours alternate from `first_white`, or from a lot, and are
    drawn again for Armageddon. If neither player appears for a game, the higher seed wins.
    """
    stages: list[tuple[Fixture, ...]] = []
    white, numbers = first_white, count(1)
    # The players are in each id: after a correction, others may meet under this key.
    prefix = ":".join((key, *sorted(players)))
    while True:
        stage = ladder[min(len(stages), len(ladder) - 1)]
        if stage.time_control.is_armageddon and stages:
            white = None
        stages.append(())
        lead = 0
        for left in reversed(range(stage.games)):
            slot_id = f"{prefix}:{next(numbers)}"
            game = fixtures.get(slot_id)
            if game:
                stages[-1] += (game,)
            if game is None or (verdict := game.verdict) is None:
                due = Due(slot_id, players, stage.time_control, white)
                return Match(players, tuple(stages), due=due)
            if verdict is Verdict.BOTH_ABSENT:
                return Match(players, tuple(stages), players[0])
            if color := verdict.winner(game.slot.time_control):
                lead += 1 if game.slot.player(color) == players[0] else -1
            if abs(lead) > left:
                return Match(players, tuple(stages), players[lead < 0])
            white = game.slot.black


def _other(players: tuple[str, str], name: str) -> str:
    return players[name == players[0]]
