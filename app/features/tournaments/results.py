"""The standings as files: ndjson and CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from app.features.tournaments import standings
from app.features.tournaments.formats import view_of
from app.features.tournaments.schemas import ResultRow
from app.features.tournaments.sight import Sight
from app.transport.steps import Steps, gathered, ndjson
from arena.rating import Rating
from arena.tournament.tournament import Tournament

_CSV_COLUMNS = ("Rank", "Title", "Username", "Rating", "Score")


def ndjson_steps(tournament: Tournament, sight: Sight, most: int | None, sheet: bool) -> Steps[str]:
    return ndjson(_rows(tournament, sight, most, sheet=sheet))


def csv_steps(tournament: Tournament, sight: Sight) -> Steps[str]:
    lines = _rows(tournament, sight, None, sheet=False)
    rows = yield from gathered(_cells(tournament, line) for line in lines)
    columns = list(rows[0] if rows else _CSV_COLUMNS)
    texts = yield from gathered(_csv_line(map(row.get, columns)) for row in rows)
    return csv_text([columns]) + "".join(texts)


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """With a byte order mark, by which spreadsheets know UTF-8, and no cell that is a formula."""
    return "\ufeff" + "".join(map(_csv_line, rows))


def _rows(
    tournament: Tournament, sight: Sight, most: int | None, *, sheet: bool
) -> Iterator[ResultRow]:
    for name in tournament.ranked()[:most]:
        if name in tournament.entrants:
            yield standings.result_row(tournament, name, sight, sheet=sheet)


def _cells(tournament: Tournament, row: ResultRow) -> dict[str, object]:
    # A spreadsheet has no question mark to tell a newcomer's starting value from a rating.
    rating = None if row.provisional and row.rating == Rating().shown else row.rating
    if view_of(tournament).shows_pairing_rating:
        rating = tournament.entrants[row.username].card.rating
    shared = zip(_CSV_COLUMNS, (row.rank, row.title, row.username, rating, row.score), strict=True)
    own = view_of(tournament).csv_cells(tournament.format, row.username)
    return {**dict(shared), **own, "Name": row.display_name}


def _csv_line(cells: Iterable[object]) -> str:
    out = io.StringIO()
    csv.writer(out).writerow(map(_as_text, cells))
    return out.getvalue()


def _as_text(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
