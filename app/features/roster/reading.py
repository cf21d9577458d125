"""A roster file as rows of people, or as the list of what is wrong with it."""

import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from app.features.roster import cells, details, notes, text, workbook
from app.features.roster.columns import NAMES, Column, Field, column_of
from app.features.roster.layout import Layout, Told, lay_out
from arena.errors import Refused
from arena.pairing_rating import Source

T = TypeVar("T")

MAX_FILE_BYTES = 2 << 20
MAX_PEOPLE = 5_000
MAX_PROBLEMS = 100
_TITLE_ROWS = 50
_SAMPLE_ROWS = 500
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
    cause: Refused

    def __str__(self) -> str:
        heading = f" ({self.heading})" if self.heading else ""
        return f"Row {self.row}, column {self.column}{heading}: {self.value[:60]!r} {self.cause}"


@dataclass(frozen=True, slots=True)
class Row:
    """What the file has no column for is None, or is not a key of `ratings` or `details`."""

    row: int
    name: str
    username: str | None
    number: str | None
    is_member: bool | None
    payment: str | None
    ratings: Mapping[Source, int | None]
    #: By the name of the member's attribute.
    details: Mapping[str, str | None]

    @property
    def paid(self) -> bool | None:
        return None if self.payment is None else self.payment != cells.UNPAID

    @property
    def fide_id(self) -> str | None:
        return self.details.get("fide_id")


@dataclass(slots=True)
class Reading:
    """`notes` say what was left out."""

    headings: Sequence[str]
    layout: Sequence[Layout]
    columns: dict[Column, int] = field(default_factory=dict)
    is_day_first: bool | None = None
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[Refused] = field(default_factory=list)

    def problem(self, row: int, place: int | Field, value: str, cause: Refused) -> Problem:
        index = place if isinstance(place, int) else self.columns.get(place, self.name_index)
        heading = self.headings[index][:60] if index < len(self.headings) else ""
        return Problem(row, workbook.column_letter(index), printable(heading), value[:200], cause)

    def note(self, note: Refused) -> None:
        if len(self.notes) < MAX_PROBLEMS:
            self.notes.append(note)

    @property
    def name_index(self) -> int:
        return min((index for column, index in self.columns.items() if column in NAMES), default=0)


def read_roster(data: bytes, encoding: str | None = None, told: Told | None = None) -> Reading:
    """Raises `Refused` for a file that is no roster at all."""
    if len(data) > MAX_FILE_BYTES:
        raise Refused(
            "The file is larger than {limit} MiB", code="badFile.large", limit=MAX_FILE_BYTES >> 20
        )
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused(
            "The file is an old xls or has a password: save it as plain xlsx or CSV",
            code="badFile.xls",
        )
    if not data.startswith(b"PK\x03\x04"):
        split = partial(text.split, text.decode(data, encoding))
        separator = max(text.SEPARATORS, key=lambda s: _header(split(s, strict=False))[0])
        return _read_table(list(split(separator, strict=True)), told or {})
    sheets = workbook.read_sheets(data)
    best = max(sheets, key=lambda title: _header(sheets[title])[0], default="")
    reading = _read_table(sheets.get(best, []), told or {})
    if others := [title for title in sheets if title != best and _header(sheets[title])[0][0]]:
        reading.notes.append(notes.other_sheets(best, others))
    return reading


def _header(table: Iterable[Sequence[str]]) -> tuple[tuple[int, int], int]:
    """How good the best row of headings is, and its index. If none is known, it is the widest."""
    best = ((0, 0), 0)
    for index, row in enumerate(itertools.islice(table, _TITLE_ROWS)):
        row = row[: workbook.MAX_COLUMNS]
        known = {column_of(cell) for cell in row} - {None}
        merit = (len(known), 0) if known & NAMES else (0, sum(map(bool, row)))
        if merit > best[0]:
            best = (merit, index)
    return best


def _read_table(table: list[list[str]], told: Told) -> Reading:
    (known, width), top = _header(table)
    if not known and (width < (1 if told else 2) or top + 1 == len(table)):
        raise Refused(
            "The file has no row of headings with a column called Name or Nom",
            code="badFile.noHeadings",
        )
    headings = _tidy(table[top])
    rows = (
        (number, row)
        for number, raw in enumerate(table[top + 1 :], top + 2)
        if any(raw) and "".join(row := _tidy(raw)).strip("-–—=_ ") and row != headings
    )
    first = list(itertools.islice(rows, _SAMPLE_ROWS))
    sample = [row for _, row in first if not _is_remark(row)]
    reading = _read_headings(top + 1, headings, lay_out(headings, sample, told))
    if not NAMES & reading.columns.keys():
        return reading
    if (born := reading.columns.get(Field.BIRTH_DATE)) is not None:
        reading.is_day_first = details.is_day_first(row[born] for row in sample if born < len(row))
    for number, row in itertools.chain(first, rows):
        if _is_remark(row) or not any(row[i] for i in reading.columns.values() if i < len(row)):
            reading.note(notes.remark(number))
            continue
        _read_row(reading, number, row)
        if len(reading.rows) > MAX_PEOPLE:
            raise Refused(
                "A file holds at most {limit} people", code="badFile.crowd", limit=MAX_PEOPLE
            )
        if len(reading.problems) >= MAX_PROBLEMS:
            break
    if not reading.rows and not reading.problems:
        raise Refused("The file has headings, but nobody under them", code="badFile.nobody")
    return reading


def _tidy(raw: list[str]) -> list[str]:
    return [cells.tidy(cell) for cell in raw[: workbook.MAX_COLUMNS]]


def _is_remark(row: list[str]) -> bool:
    return _REMARK.fullmatch(next(filter(None, row))) is not None


def _read_headings(number: int, headings: list[str], layout: list[Layout]) -> Reading:
    reading = Reading(headings, layout)
    for index, column in enumerate(layout):
        if column.read_as:
            reading.columns[column.read_as] = index
        if column.question:
            reading.problems.append(reading.problem(number, index, column.heading, column.question))
        elif column.heading and not column.read_as and not column.is_told:
            reading.note(notes.unknown_column(column.letter, printable(column.heading[:60])))
    return reading


def _read_details(reading: Reading, number: int, row: list[str]) -> dict[str, str | None]:
    """No game depends on these, so a cell that cannot be read is noted and stops nothing."""
    parsers: dict[Field, Callable[[str], str | None]] = {
        Field.FIDE_ID: details.fide_id,
        Field.FEDERATION: details.federation,
        Field.TITLE: details.title,
        Field.SEX: details.sex,
        Field.BIRTH_DATE: partial(details.birth_date, day_first=reading.is_day_first),
    }
    found = {}
    for column, parse in parsers.items():
        if (index := reading.columns.get(column)) is None:
            continue
        cell, letter = row[index], reading.layout[index].letter
        try:
            value = found[column.name.lower()] = parse(cell)
        except details.Unreadable:
            reading.note(notes.unreadable(column, number, letter, cell))
            continue
        if column is Field.BIRTH_DATE and value and len(value) == 4 and value != cell[:4]:
            reading.note(notes.year_only(number, letter, cell))
    return found


def _read_row(reading: Reading, number: int, row: list[str]) -> None:
    earlier = len(reading.problems)
    row += [""] * (len(reading.headings) - len(row))

    def check(index: int, cell: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(cell)
        except Refused as refusal:
            reading.problems.append(reading.problem(number, index, cell, refusal))
            return None

    def read(column: Column, parse: Callable[[str], T]) -> T | None:
        index = reading.columns.get(column)
        return None if index is None else check(index, row[index], parse)

    for index, cell in enumerate(row[len(reading.headings) :], len(reading.headings)):
        if cell:
            cause = Refused(
                "is past the last heading: has a cell in this row a separator but no quotes?",
                code="badRoster.extraCell",
            )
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
        read(Field.PAID, cells.payment),
        {c: read(c, cells.rating) for c in reading.columns if isinstance(c, Source)},
        _read_details(reading, number, row),
    )
    if len(reading.problems) == earlier:
        reading.rows.append(person)
    reading.problems[earlier:] = sorted(reading.problems[earlier:], key=lambda p: p.column.rjust(3))


def _not_a_footer(cell: str) -> None:
    if _FOOTER.search(cell):
        raise Refused(
            "looks like a remark rather than a name: delete the row, or start it with #",
            code="badRoster.footer",
        )


def printable(heading: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in heading)
