"""A crosstable, and its text in FIDE's Tournament Report File format."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

NAME_WIDTH = 33
_POINTS = {"1": 1.0, "+": 1.0, "U": 1.0, "F": 1.0, "=": 0.5, "H": 0.5}


@dataclass(frozen=True, slots=True)
class Cell:
    """One player's round. `result` is TRF's letter: 1 = 0, forfeits + -, byes U H Z."""

    result: str
    opponent: int = 0
    color: str = "-"

    @property
    def points(self) -> float:
        return _POINTS.get(self.result, 0.0)


@dataclass(frozen=True, slots=True)
class Line:
    cells: tuple[Cell, ...]
    name: str = ""
    rating: int | None = None
    rank: int | None = None

    @property
    def points(self) -> float:
        return sum(cell.points for cell in self.cells)


@dataclass(frozen=True, slots=True)
class Crosstable:
    """A line's place, from 1, is its pairing number. `rounds` is how many are planned."""

    lines: tuple[Line, ...]
    rounds: int
    starts: date
    top_seed_white: bool = True
    is_round_robin: bool = False


def write_trf(table: Crosstable, name: str = "", more: Iterable[tuple[str, str]] = ()) -> str:
    """`more` are further records, as (code, text)."""
    records = [
        ("012", name),
        ("042", f"{table.starts:%Y/%m/%d}"),
        ("062", str(len(table.lines))),
        ("092", "Individual: Round-Robin" if table.is_round_robin else "Individual: Swiss-System"),
        ("142", str(table.rounds)),
        ("152", "W" if table.top_seed_white else "B"),
        *(("001", _player(number, line)) for number, line in enumerate(table.lines, 1)),
        *more,
    ]
    return "".join(f"{code} {_one_line(text)}\r\n" for code, text in records)


def _player(number: int, line: Line) -> str:
    name = (line.name or str(number))[:NAME_WIDTH]
    cells = "".join(f"  {c.opponent or '0000':>4} {c.color} {c.result}" for c in line.cells)
    return (
        f"{number:>4}      {name:<{NAME_WIDTH}} {line.rating or '':>4}{'':28}"
        f"{line.points:4.1f} {line.rank or number:>4}{cells}"
    )


def _one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
