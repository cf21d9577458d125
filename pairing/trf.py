"""A crosstable, and its text in FIDE's Tournament Report File format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

NAME_WIDTH = 33
_POINTS = {"1": 1.0, "W": 1.0, "+": 1.0, "U": 1.0, "F": 1.0, "=": 0.5, "D": 0.5, "H": 0.5}


@dataclass(frozen=True, slots=True)
class Cell:
    """One player's round. `result` is TRF's letter: 1 = 0, forfeits + -, byes U H Z.

    W, D and L are the results of a game that ended before both sides had moved.
    """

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
    sex: str = ""
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    #: 1990-01-02, or only a year.
    birth_date: str = ""

    @property
    def points(self) -> float:
        return sum(cell.points for cell in self.cells)


@dataclass(frozen=True, slots=True)
class Bonus:
    """Points that the first `players` have for pairing alone, in these rounds."""

    points: float
    rounds: range
    players: int


@dataclass(frozen=True, slots=True)
class Crosstable:
    """A line's place, from 1, is its pairing number. `rounds` is how many are planned."""

    lines: tuple[Line, ...]
    rounds: int
    starts: date
    top_seed_white: bool = True
    is_round_robin: bool = False
    ends: date | None = None
    round_dates: tuple[date, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    #: Groups of pairing numbers, within which nobody may meet.
    apart: tuple[tuple[int, ...], ...] = ()

    def pairing_score(self, number: int, round: int) -> float:
        extra = sum(b.points for b in self.bonuses if round in b.rounds and number <= b.players)
        return self.lines[number - 1].points + extra


def write_trf(table: Crosstable, name: str = "", more: Iterable[tuple[str, str]] = ()) -> str:
    """`more` are further records, as (code, text)."""
    return "".join(trf_lines(table, name, more))


def trf_lines(table: Crosstable, name: str, more: Iterable[tuple[str, str]]) -> Iterator[str]:
    for records in (_heading(table, name), _players(table), _pairing_rules(table), more):
        for code, text in records:
            yield f"{code} {_one_line(text)}\r\n"


def _heading(table: Crosstable, name: str) -> Iterator[tuple[str, str]]:
    yield "012", name
    yield "042", f"{table.starts:%Y/%m/%d}"
    if table.ends:
        yield "052", f"{table.ends:%Y/%m/%d}"
    yield "062", str(len(table.lines))
    yield "092", "Individual: Round-Robin" if table.is_round_robin else "Individual: Swiss-System"
    if table.round_dates:
        # Each stands above its round's column.
        yield "132", " " * 85 + "".join(f"  {day:%y/%m/%d}" for day in table.round_dates)
    yield "142", str(table.rounds)
    yield "152", "W" if table.top_seed_white else "B"


def _players(table: Crosstable) -> Iterator[tuple[str, str]]:
    return (("001", _player(number, line)) for number, line in enumerate(table.lines, 1))


def _pairing_rules(table: Crosstable) -> Iterator[tuple[str, str]]:
    for bonus in table.bonuses:
        first, last = bonus.rounds[0], bonus.rounds[-1]
        yield "250", f"     {bonus.points:4.1f} {first:>3} {last:>3} {1:>4} {bonus.players:>4}"
    for group in table.apart:
        yield "260", f"{1:>3} {table.rounds:>3}" + "".join(f" {number:>4}" for number in group)


def _player(number: int, line: Line) -> str:
    name = (line.name or str(number))[:NAME_WIDTH]
    born = line.birth_date and f"{line.birth_date}-00-00".replace("-", "/")
    cells = "".join(f"  {c.opponent or '0000':>4} {c.color} {c.result}" for c in line.cells)
    # The column is too narrow for a long match, and a reader can add up the results.
    points = f"{line.points:.1f}" if line.points < 100 else ""
    return (
        f"{number:>4} {line.sex:1.1}{line.title:>3.3} {name:<{NAME_WIDTH}} {line.rating or '':>4} "
        f"{line.federation:3.3} {line.fide_id:>11.11} {born:10.10} "
        f"{points:>4} {line.rank or number:>4}{cells}"
    )


def _one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
