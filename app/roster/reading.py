"""A roster file as rows of people, or as the list of what is wrong with it."""

import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from app.roster import cells, text, workbook
from app.roster.columns import Column, Field, column_of
from arena.errors import Refused
from arena.pairing_rating import Source

T = TypeVar("T")

MAX_FILE_BYTES = 2 << 20
MAX_PEOPLE = 5_000
MAX_PROBLEMS = 100
_TITLE_ROWS = 50
_NAMES = {Field.NAME, Field.FIRST_NAME, Field.LAST_NAME}
_REMARK = re.compile(
    r"#(?!\d|[A-Z/0]+[!?]?$).*|(grand |sous-|sub)?(totals?|totaux|moyenne|average)"
    r"( des| of)?( members| membres| players| joueurs| général)?[\W\d]*",
    re.I,
)
#: Alone in its row, text with a label, a date or a count is a footer rather than a name.
_FOOTER = re.compile(r": |\d[-/.]\d|\b(19|20)\d\d\b|^\d+ |^page \d", re.I)


@dataclass(frozen=True, slots=True)
class Problem:
    """`row` counts from 1 and `column` is a letter, as in a spreadsheet."""

    row: int
    column: str
    heading: str
    value: str
    cause: str

    def __str__(self) -> str:
        heading = f" ({self.heading})" if self.heading else ""
        return f"Row {self.row}, column {self.column}{heading}: {self.value[:60]!r} {self.cause}"


@dataclass(frozen=True, slots=True)
class Row:
    """What the file has no column for is None, or is not a key of `ratings`."""

    row: int
    name: str
    username: str | None
    number: str | None
    is_member: bool | None
    paid: bool | None
    ratings: Mapping[Source, int | None]


@dataclass(slots=True)
class Reading:
    """`notes` say what was left out."""

    headings: Sequence[str]
    columns: dict[Column, int] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def problem(self, row: int, place: int | Field, value: str, cause: str) -> Problem:
        index = place if isinstance(place, int) else self.columns.get(place, self.name_index)
        heading = self.headings[index][:60] if index < len(self.headings) else ""
        return Problem(row, workbook.column_letter(index), _printable(heading), value[:200], cause)

    @property
    def name_index(self) -> int:
        return min(index for column, index in self.columns.items() if column in _NAMES)


def read_roster(data: bytes, encoding: str | None = None) -> Reading:
    """Raises `Refused` for a file that is no roster at all."""
    if len(data) > MAX_FILE_BYTES:
        raise Refused(f"The file is larger than {MAX_FILE_BYTES >> 20} MiB", code="badFile")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused(
            "The file is an old xls or has a password: save it as plain xlsx or CSV", code="badFile"
        )
    if not data.startswith(b"PK\x03\x04"):
        split = partial(text.split, text.decode(data, encoding))
        separator = max(text.SEPARATORS, key=lambda s: _header(split(s, strict=False))[0])
        return _read_table(list(split(separator, strict=True)))
    sheets = workbook.read_sheets(data)
    best = max(sheets, key=lambda title: _header(sheets[title])[0], default="")
    reading = _read_table(sheets.get(best, []))
    if others := [title for title in sheets if title != best and _header(sheets[title])[0]]:
        reading.notes.append(f"Only the sheet {best!r} was read, not {str(others)[1:-1]}.")
    return reading


def _header(table: Iterable[Sequence[str]]) -> tuple[int, int]:
    """How many known columns the best row of headings has, and its index."""
    best = (0, 0)
    for index, row in enumerate(itertools.islice(table, _TITLE_ROWS)):
        known = {column_of(cell) for cell in row[: workbook.MAX_COLUMNS]} - {None}
        if known & _NAMES and len(known) > best[0]:
            best = (len(known), index)
    return best


def _read_table(table: list[list[str]]) -> Reading:
    known, top = _header(table)
    if not known:
        raise Refused(
            "The file has no row of headings with a column called Name or Nom", code="badFile"
        )
    reading = _read_headings(top + 1, [cells.tidy(c) for c in table[top][: workbook.MAX_COLUMNS]])
    for number, raw in enumerate(table[top + 1 :], top + 2):
        row = [cells.tidy(cell) for cell in raw[: workbook.MAX_COLUMNS]] if any(raw) else []
        if not "".join(row).strip("-–—=_ ") or row == reading.headings:
            continue
        if _is_remark(reading, row):
            if len(reading.notes) < MAX_PROBLEMS:
                reading.notes.append(f"Row {number} was left out as a total or a remark.")
            continue
        _read_row(reading, number, row)
        if len(reading.rows) > MAX_PEOPLE:
            raise Refused(f"A file holds at most {MAX_PEOPLE} people", code="badFile")
        if len(reading.problems) >= MAX_PROBLEMS:
            break
    if not reading.rows and not reading.problems:
        raise Refused("The file has headings, but nobody under them", code="badFile")
    return reading


def _is_remark(reading: Reading, row: list[str]) -> bool:
    known = [row[index] for index in reading.columns.values() if index < len(row)]
    return not any(known) or _REMARK.fullmatch(next(filter(None, row))) is not None


def _read_headings(number: int, headings: list[str]) -> Reading:
    reading = Reading(headings)
    columns = list(map(column_of, headings))
    if Field.FIRST_NAME in columns and Field.LAST_NAME not in columns and Field.NAME in columns:
        columns[columns.index(Field.NAME)] = Field.LAST_NAME
    elif Field.LAST_NAME in columns and Field.FIRST_NAME not in columns and Field.NAME in columns:
        columns[columns.index(Field.NAME)] = Field.FIRST_NAME
    for index, (heading, column) in enumerate(zip(headings, columns, strict=True)):
        cause = None
        if column is Field.VAGUE_RATING:
            cause = "does not say which rating it is: add rapid or slow (semi-rapide or lente)"
        elif column in reading.columns:
            cause = f"means the same as column {workbook.column_letter(reading.columns[column])}"
        elif column:
            reading.columns[column] = index
        elif heading:
            letter = workbook.column_letter(index)
            reading.notes.append(f"Column {letter} ({_printable(heading[:60])}) was left out.")
        if cause:
            reading.problems.append(reading.problem(number, index, heading, cause))
    return reading


def _read_row(reading: Reading, number: int, row: list[str]) -> None:
    earlier = len(reading.problems)
    row += [""] * (len(reading.headings) - len(row))

    def check(index: int, cell: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(cell)
        except Refused as refusal:
            reading.problems.append(reading.problem(number, index, cell, str(refusal)))
            return None

    def read(column: Column, parse: Callable[[str], T]) -> T | None:
        index = reading.columns.get(column)
        return None if index is None else check(index, row[index], parse)

    for index, cell in enumerate(row[len(reading.headings) :], len(reading.headings)):
        if cell:
            cause = "is past the last heading: has a cell in this row a separator but no quotes?"
            reading.problems.append(reading.problem(number, index, cell, cause))
            return
    parts = [Field.NAME] if Field.NAME in reading.columns else [Field.FIRST_NAME, Field.LAST_NAME]
    name = " ".join(filter(None, (read(part, str) for part in parts)))
    if check(reading.name_index, name, cells.name) and name == "".join(row):
        check(reading.name_index, name, _not_a_footer)
    person = Row(
        number,
        name,
        read(Field.USERNAME, cells.username),
        read(Field.NUMBER, cells.number),
        read(Field.MEMBER, cells.yes_or_no),
        read(Field.PAID, cells.yes_or_no),
        {c: read(c, cells.rating) for c in reading.columns if isinstance(c, Source)},
    )
    if len(reading.problems) == earlier:
        reading.rows.append(person)
    reading.problems[earlier:] = sorted(reading.problems[earlier:], key=lambda p: p.column.rjust(3))


def _not_a_footer(cell: str) -> None:
    if _FOOTER.search(cell):
        raise Refused("looks like a remark rather than a name: delete the row, or start it with #")


def _printable(heading: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in heading)
