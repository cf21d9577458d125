"""How each column of a table is read: as the admin says, or else by its heading and its cells."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from app.features.roster import cells, details
from app.features.roster.columns import CHOICES, NAMES, Column, Field, column_of, gives_way
from app.features.roster.spelling import words
from app.features.roster.workbook import MAX_COLUMNS, column_letter
from app.platform.excerpt import excerpt
from arena.errors import Refused, bad
from arena.pairing_rating import Source

#: What the admin says that columns are, by letter or by heading.
Told = Mapping[str, Column]

# A mistyped rating is one too, so that it is reported and does not hide its column.
_LIKE_A_RATING = re.compile(r"\d[\d ,.'’]*\w{0,2}|\d[.,]\d+E\+?\d+|#[A-Z/0]+[!?]?", re.I)
_BIRTH_YEARS = range(1925, 2030)


@dataclass(frozen=True, slots=True)
class Layout:
    """One column. `read_as` is None if it is left out, and `question` stops the import."""

    letter: str
    heading: str
    example: str
    read_as: Column | None
    is_told: bool
    question: Refused | None = None

    @property
    def verdict(self) -> str:
        return self.read_as or ("undecided" if self.question else Field.IGNORED)


def parse_told(sayings: Sequence[str]) -> Told:
    """From texts such as `C=club` or `Dues=paid`."""
    if len(sayings) > MAX_COLUMNS:
        raise bad(
            "column",
            "is given at most {limit} times",
            code="badField.manyColumns",
            limit=MAX_COLUMNS,
        )
    told = {}
    for saying in sayings:
        place, _, kind = (part.strip() for part in saying.rpartition("="))
        if not place or kind not in CHOICES:
            raise bad(
                "column",
                "'{text}' is not a letter or a heading, then =, then one of {kinds}",
                code="badField.columnKind",
                text=excerpt(saying),
                kinds=", ".join(CHOICES),
            )
        told[place] = CHOICES[kind]
    return told


def lay_out(headings: Sequence[str], rows: Sequence[Sequence[str]], told: Told) -> list[Layout]:
    said = {_index_of(place, headings): column for place, column in told.items()}
    filled = [
        [row[index] for row in rows if index < len(row) and not cells.is_nothing(row[index])]
        for index in range(len(headings))
    ]
    columns = [said.get(i) or _guess(heading, filled[i]) for i, heading in enumerate(headings)]
    _split_names(columns, said)
    layout = [
        Layout(column_letter(i), headings[i], "".join(filled[i][:1])[:60], column, i in said)
        for i, column in enumerate(columns)
    ]
    _settle_rivals(layout)
    if not any(isinstance(column.read_as, Source) or column.question for column in layout):
        for index, column in enumerate(layout):
            if not column.read_as and not column.is_told and _may_be_ratings(filled[index]):
                question = Refused(
                    "may hold ratings: say what this column is, or that it is ignored",
                    code="badRoster.maybeRatings",
                )
                layout[index] = replace(column, question=question)
    return layout


def _index_of(place: str, headings: Sequence[str]) -> int:
    letters = list(map(column_letter, range(len(headings))))
    if place in letters:
        return letters.index(place)
    found = [i for i, heading in enumerate(headings) if heading and words(heading) == words(place)]
    if not found:
        raise bad(
            "column",
            "the file has no column called '{name}'",
            code="badField.noColumn",
            name=excerpt(place),
        )
    if len(found) > 1:
        raise bad(
            "column",
            "the file has several columns called '{name}'",
            code="badField.severalColumns",
            name=excerpt(place),
        )
    return found[0]


def _guess(heading: str, filled: Sequence[str]) -> Column | None:
    """Some headings mean one thing in a club's list and another in a federation's."""
    column, said = column_of(heading), words(heading)
    if said == ["club"]:
        return column if _mostly(filled, _LIKE_A_RATING.fullmatch) else None
    if said == ["fide"]:
        return Field.FIDE_ID if _mostly(filled, details.fide_id) else Source.OTHER_FEDERATION
    if column is Field.FEDERATION and _mostly(filled, cells.rating):
        return Field.VAGUE_RATING
    if column is Field.TITLE or not heading:
        is_title = _mostly(filled, details.title) if not heading else _any(filled, details.title)
        return Field.TITLE if is_title or (heading and not filled) else None
    return column


def _split_names(columns: list[Column | None], said: Mapping[int, Column]) -> None:
    """Beside Prénom, Nom is the last name."""
    missing = {Field.FIRST_NAME, Field.LAST_NAME}.difference(columns)
    if len(missing) == 1 and Field.NAME in columns and columns.index(Field.NAME) not in said:
        columns[columns.index(Field.NAME)] = missing.pop()


def _settle_rivals(layout: list[Layout]) -> None:
    """Of two columns that mean the same, the surer is read. Between equals, the admin is asked."""

    def doubt(column: Layout) -> int:
        return 0 if column.is_told else 2 if gives_way(column.heading) else 1

    taken: dict[Column, Layout] = {}
    for index, column in sorted(enumerate(layout), key=lambda pair: doubt(pair[1])):
        question = None
        if column.read_as is Field.VAGUE_RATING:
            question = Refused(
                "does not say which rating it is: add rapid or slow (semi-rapide or lente)",
                code="badRoster.vagueRating",
            )
        elif column.read_as and column.read_as is not Field.IGNORED:
            if (rival := taken.setdefault(column.read_as, column)) is column:
                continue
            if doubt(rival) == doubt(column):
                question = Refused(
                    "means the same as column {column}",
                    code="badRoster.sameColumn",
                    column=rival.letter,
                )
        layout[index] = replace(column, read_as=None, question=question)
    if not NAMES & taken.keys():
        question = Refused(
            "is not a heading such as Name or Nom: say which column holds the names",
            code="badRoster.noNames",
        )
        layout[0] = replace(layout[0], question=question)


def _may_be_ratings(filled: Sequence[str]) -> bool:
    def is_no_year(cell: str) -> bool:
        return (rating := cells.rating(cell)) is not None and rating not in _BIRTH_YEARS

    return _mostly(filled, lambda c: (cells.rating(c) or 0) >= 400) and _any(filled, is_no_year)


def _mostly(filled: Sequence[str], parse: Callable[[str], object]) -> bool:
    return 2 * sum(_passes(cell, parse) for cell in filled) >= len(filled) > 0


def _any(filled: Iterable[str], parse: Callable[[str], object]) -> bool:
    return any(_passes(cell, parse) for cell in filled)


def _passes(cell: str, parse: Callable[[str], object]) -> bool:
    try:
        return bool(parse(cell))
    except (Refused, details.Unreadable):
        return False
