"""The rounds so far, read by player."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from arena.tournament.fixtures.slots import Fixture
from arena.tournament.rounds.events import Bye, RoundPaired
from pairing.trf import Cell

_BYE_LETTERS = {Bye.PAIRING: "U", Bye.REQUESTED: "H"}
_UNPLAYED_LETTERS = {"1": "W", "=": "D", "0": "L"}


@dataclass(frozen=True, slots=True)
class Round:
    paired: RoundPaired
    boards: tuple[Fixture, ...]
    by_player: Mapping[str, Fixture | Bye]

    @classmethod
    def of(cls, paired: RoundPaired, fixtures: Mapping[str, Fixture]) -> "Round":
        boards = tuple(fixtures[slot.id] for slot in paired.slots)
        seated = {name: f for f in boards for name in (f.slot.white, f.slot.black)}
        return cls(paired, boards, {**paired.byes, **seated})

    @property
    def is_over(self) -> bool:
        return all(board.verdict for board in self.boards)

    @property
    def ended_ms(self) -> int:
        return max((board.ended_ms for board in self.boards), default=self.paired.at_ms)

    def swapped(self, one: str, other: str) -> RoundPaired:
        """Only the point of the odd player's bye passes to whoever loses their seat."""
        names, byes = {one: other, other: one}, dict(self.paired.byes)
        for name, seated in names.items():
            if isinstance(bye := self.of_player(name), Bye):
                byes.pop(name, None)
                byes[seated] = bye if bye is Bye.PAIRING else Bye.ABSENT
        slots = tuple(
            replace(s, white=names.get(s.white, s.white), black=names.get(s.black, s.black))
            for s in self.paired.slots
        )
        return replace(self.paired, slots=slots, byes=byes, by_hand=True)

    def of_player(self, name: str) -> Fixture | Bye:
        return self.by_player.get(name, Bye.NOT_ENTERED)

    def points(self, name: str) -> float:
        turn = self.of_player(name)
        return _bye_cell(turn).points if isinstance(turn, Bye) else turn.points(name)


def cells(rounds: Iterable[Round], name: str, numbers: Mapping[str, int]) -> tuple[Cell, ...]:
    """A player's line of the crosstable. `numbers` are the pairing numbers."""
    return tuple(_cell(round.of_player(name), name, numbers) for round in rounds)


def reported_cells(
    rounds: Iterable[Round], name: str, numbers: Mapping[str, int]
) -> tuple[Cell, ...]:
    """The same for a rating report, where a game counts as played once both sides have moved."""
    return tuple(_reported_cell(round.of_player(name), name, numbers) for round in rounds)


def numbered(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names, 1)}


def _bye_cell(bye: Bye) -> Cell:
    return Cell(_BYE_LETTERS.get(bye, "Z"))


def _reported_cell(turn: Fixture | Bye, name: str, numbers: Mapping[str, int]) -> Cell:
    cell = _cell(turn, name, numbers)
    result = turn.record.result if isinstance(turn, Fixture) and turn.record else None
    if (result and result.plies < 2) or (isinstance(turn, Fixture) and turn.is_unplayed):
        return replace(cell, result=_UNPLAYED_LETTERS.get(cell.result, cell.result))
    return cell


def _cell(turn: Fixture | Bye, name: str, numbers: Mapping[str, int]) -> Cell:
    if isinstance(turn, Bye):
        return _bye_cell(turn)
    color, verdict = turn.slot.color_of(name), turn.verdict
    letters = "   " if verdict is None else "- +" if verdict.is_forfeit else "0=1"
    opponent = numbers[turn.slot.player(color.other)]
    return Cell(letters[int(2 * turn.points(name))], opponent, color[0])
