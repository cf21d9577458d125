"""The standings as files: ndjson and CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from app.api.views import formats, standings
from app.api.views.json import Json
from app.api.views.sight import Sight
from app.api.views.steps import Steps, gathered, ndjson
from arena.rating import Rating
from arena.tournament.tournament import Tournament

_CSV_COLUMNS = {name: name.lower() for name in ("Rank", "Title", "Username", "Rating", "Score")}


def ndjson_steps(tournament: Tournament, sight: Sight, most: int | None, sheet: bool) -> Steps[str]:
    return ndjson(_rows(tournament, sight, most, sheet=sheet))


def csv_steps(tournament: Tournament, sight: Sight) -> Steps[str]:
    rows = yield from gathered(
        {column: row.get(field) for column, field in _CSV_COLUMNS.items()}
        | ({"Rating": None} if _is_unrated(row) else {})
        | formats.csv_cells(tournament, row["username"])
        | {"Name": row.get("displayName")}
        for row in _rows(tournament, sight, None, sheet=False)
    )
    columns = list(rows[0] if rows else _CSV_COLUMNS)
    lines = yield from gathered(_csv_line(map(row.get, columns)) for row in rows)
    return csv_text([columns]) + "".join(lines)


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """With a byte order mark, by which spreadsheets know UTF-8, and no cell that is a formula."""
    return "\ufeff" + "".join(map(_csv_line, rows))


def _rows(tournament: Tournament, sight: Sight, most: int | None, *, sheet: bool) -> Iterator[Json]:
    for name in tournament.ranked(0, len(tournament.entrants))[:most]:
        if name in tournament.entrants:
            yield standings.result_row(tournament, name, sight, sheet=sheet)


def _is_unrated(row: Json) -> bool:
    """A spreadsheet has no question mark to tell a newcomer's starting value from a rating."""
    return bool(row.get("provisional")) and row["rating"] == Rating().shown


def _csv_line(cells: Iterable[object]) -> str:
    out = io.StringIO()
    csv.writer(out).writerow(map(_as_text, cells))
    return out.getvalue()


def _as_text(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
