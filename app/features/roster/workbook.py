"""The sheets of an xlsx file, as rows of text."""

import io
import warnings
import zipfile
from collections import Counter
from contextlib import closing, suppress
from typing import IO, Any
from xml.parsers import expat

from arena.errors import Refused

MAX_UNPACKED_BYTES = 16 << 20
MAX_SHEETS = 20
MAX_COLUMNS = 100
MAX_CELLS = 300_000
# openpyxl builds a whole row, or all the styles, before it yields any: these are counted first.
_WIDEST_ROW = 16_384
_MOST_ELEMENTS = {"row": 70_000, "c": MAX_CELLS, "si": 100_000, "other": 50_000}
_MOST_ELEMENTS |= dict.fromkeys(("v", "f", "is", "t"), MAX_CELLS)
#: Stands for a formula that no spreadsheet has worked out, and is no valid cell.
NO_VALUE = "#FORMULA!"


def read_sheets(data: bytes) -> dict[str, list[list[str]]]:
    """The visible sheets, the one that was open first."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):
            return _read(data)
    except Refused:
        raise
    except Exception:
        # openpyxl lets through whatever its zip and XML readers raise.
        raise Refused("The file is damaged, or is not xlsx", code="badFile.damaged") from None


def column_letter(index: int) -> str:
    # Here and below, openpyxl is imported late so that it does not slow every start.
    from openpyxl.utils import get_column_letter

    return get_column_letter(index + 1)


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if "content.xml" in archive.namelist():
            raise Refused(
                "OpenDocument is not read: save the file as xlsx or CSV",
                code="badFile.openDocument",
            )
        is_plain = all(p.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts)
        if not is_plain or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _too_large()
        # A part may lie about its size. Read in pieces, it is cut there and fails its checksum.
        counts = Counter[str]()
        for part in parts:
            with archive.open(part) as stream:
                _count_elements(stream, counts)
                while stream.read(1 << 16):
                    pass


def _count_elements(stream: IO[bytes], counts: Counter[str]) -> None:
    """Refuses at the first element past a limit."""
    row_starts_at = counts["c"]

    def count(name: str, _: object) -> None:
        nonlocal row_starts_at
        name = name.rpartition(":")[2]
        kind = name if name in _MOST_ELEMENTS else "other"
        counts[kind] += 1
        if kind == "row":
            row_starts_at = counts["c"]
        if counts[kind] > _MOST_ELEMENTS[kind] or counts["c"] - row_starts_at > _WIDEST_ROW:
            raise _too_large()

    def refuse_entities(*_: object) -> None:
        raise ValueError("No spreadsheet declares XML entities")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EntityDeclHandler = count, refuse_entities
    # A picture is not XML, and damage to a part that matters is found when that is read.
    with suppress(expat.ExpatError):
        parser.ParseFile(stream)


def _read(data: bytes) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook

    found: dict[str, list[list[str]]] = {}
    cells = 0
    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
        closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
    ):
        visible = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
        for sheet in sorted(visible, key=lambda s: s is not values.active)[:MAX_SHEETS]:
            rows = found[sheet.title] = []
            for shown, typed in zip(_rows(sheet), _rows(formulas[sheet.title]), strict=True):
                cells += len(shown) + 1
                if cells > MAX_CELLS:
                    raise _too_large()
                rows.append(list(map(_text, shown[:MAX_COLUMNS], typed)))
    return found


def _rows(sheet: Any) -> Any:
    # Some programs write a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    return sheet.iter_rows()


def _text(shown: Any, typed: Any) -> str:
    if shown.value is None:
        return NO_VALUE if typed.data_type == "f" and shown.data_type == "n" else ""
    return str(shown.value)


def _too_large() -> Refused:
    return Refused(
        "The workbook is too large once unpacked: save its roster alone, as CSV",
        code="badFile.unpacked",
    )
