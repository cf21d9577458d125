"""What an import says that it left out. Each is worded as a refusal is, but stops nothing."""

from collections.abc import Sequence

from app.features.roster.columns import Field
from app.platform.excerpt import excerpt
from arena.errors import Refused


def other_sheets(read: str, others: Sequence[str]) -> Refused:
    return Refused(
        "Only the sheet '{sheet}' was read, not {others}.",
        code="leftOut.sheets",
        sheet=excerpt(read),
        others=", ".join(map(repr, others)),
    )


def remark(row: int) -> Refused:
    return Refused("Row {row} was left out as a total or a remark.", code="leftOut.row", row=row)


def unknown_column(letter: str, heading: str) -> Refused:
    return Refused(
        "Column {column} ({heading}) was left out.",
        code="leftOut.column",
        column=letter,
        heading=heading,
    )


def year_only(row: int, letter: str, cell: str) -> Refused:
    return Refused(
        "Row {row}, column {column}: only the year of '{cell}' is sure, and was kept.",
        code="leftOut.day",
        row=row,
        column=letter,
        cell=excerpt(cell),
    )


def unreadable(field: Field, row: int, column: str, cell: str) -> Refused:
    cell = excerpt(cell)
    match field:
        case Field.FIDE_ID:
            return Refused(
                "Row {row}, column {column} was left out: '{cell}' is not a FIDE ID",
                code="leftOut.fideId",
                row=row,
                column=column,
                cell=cell,
            )
        case Field.FEDERATION:
            return Refused(
                "Row {row}, column {column} was left out: '{cell}' is not a federation's"
                " three letters",
                code="leftOut.federation",
                row=row,
                column=column,
                cell=cell,
            )
        case Field.TITLE:
            return Refused(
                "Row {row}, column {column} was left out: '{cell}' is not a FIDE title",
                code="leftOut.title",
                row=row,
                column=column,
                cell=cell,
            )
        case Field.SEX:
            return Refused(
                "Row {row}, column {column} was left out: '{cell}' is neither M nor F",
                code="leftOut.sex",
                row=row,
                column=column,
                cell=cell,
            )
        case _:
            return Refused(
                "Row {row}, column {column} was left out: '{cell}' is not a date such as"
                " 1990-01-31, or a year",
                code="leftOut.birthDate",
                row=row,
                column=column,
                cell=cell,
            )
