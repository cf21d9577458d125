"""The cells that only a rating report needs. Each function refuses what it cannot be sure of."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from app.features.roster.cells import is_nothing
from app.features.roster.spelling import words

_TITLES = {title.lower(): title for title in ("GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM")}
# As French lists write them, and as FIDE's older ones do.
_TITLES |= {"gmi": "GM", "mi": "IM", "mf": "FM", "gmf": "WGM", "mif": "WIM", "mff": "WFM"}
_TITLES |= {"g": "GM", "wg": "WGM", "wm": "WIM", "wf": "WFM", "wc": "WCM"}
_SEXES = dict.fromkeys(("m", "male", "man", "boy", "h", "homme", "masculin", "garcon"), "m")
_SEXES |= dict.fromkeys(("w", "f", "female", "woman", "girl", "femme", "feminin", "fille"), "w")
_YEAR_FIRST = re.compile(r"(\d{4})(?:\.0|([-/.]?)(\d\d?)\2(\d\d?)(?:[ T][\d:.]+Z?)?)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})(?: [\d:]+)?")
_MONTHS = "jan feb|fev mar apr|avr may|mai jun|juin jul|juil aug|aou sep oct nov dec"
#: A spreadsheet whose cell has lost its format shows the days since this one.
_DAY_ZERO = date(1899, 12, 30)
_EARLIEST_YEAR, _LATEST_YEAR = 1900, 2100


class Unreadable(Exception):
    """The cell is left out, and stops nothing."""


def fide_id(cell: str) -> str | None:
    if is_nothing(cell):
        return None
    if match := re.fullmatch(r"0*([1-9][0-9]{4,10})(?:[.,]0+)?", cell.replace(" ", "")):
        return match[1]
    raise Unreadable


def federation(cell: str) -> str | None:
    if is_nothing(cell):
        return None
    if re.fullmatch("[A-Za-z]{3}", cell):
        return cell.upper()
    raise Unreadable


def title(cell: str) -> str | None:
    return _one_of(cell, _TITLES)


def sex(cell: str) -> str | None:
    return _one_of(cell, _SEXES)


def is_day_first(column: Iterable[str]) -> bool | None:
    """Whether 01/02/1990 is in February, if the other dates of its column settle that."""
    dates = [(int(m[1]), int(m[3])) for m in map(_YEAR_LAST.fullmatch, column) if m]
    shown = {first > 12 for first, second in dates if (first > 12) != (second > 12)}
    return shown.pop() if len(shown) == 1 else None


def birth_date(cell: str, *, day_first: bool | None) -> str | None:
    """ISO, or only the year where the rest is missing or could be read two ways."""
    if is_nothing(cell):
        return None
    if re.fullmatch(r"[1-5][0-9]{4}(\.0)?", cell):
        return (_DAY_ZERO + timedelta(int(cell[:5]))).isoformat()
    year, month, day = _spelled_out(cell)
    if match := _YEAR_FIRST.fullmatch(cell):
        year, month, day = (int(match[group] or 0) for group in (1, 3, 4))
    elif match := _YEAR_LAST.fullmatch(cell):
        day, month, year = (int(match[group]) for group in (1, 3, 4))
        if month > 12 or (day <= 12 and day_first is False):
            day, month = month, day
        elif day <= 12 and day != month and day_first is None and match[2] != ".":
            day = month = 0
    try:
        if _EARLIEST_YEAR <= year <= _LATEST_YEAR:
            return date(year, month, day).isoformat() if month and day else str(year)
    except ValueError:
        pass
    raise Unreadable


def _spelled_out(cell: str) -> tuple[int, int, int]:
    """The year, month and day of 22 Jan 1990, January 22, 1990 or 1er février 1990; or zeros."""
    text = re.sub(r"^([a-z]+) (\w+)", r"\2 \1", " ".join(words(cell)))
    if match := re.fullmatch(r"(\d\d?)(?:er|st|nd|rd|th)? ([a-z]+) (\d{4})", text):
        for month, start in enumerate(_MONTHS.split(), 1):
            if re.match(start, match[2]):
                return int(match[3]), month, int(match[1])
    return 0, 0, 0


def _one_of(cell: str, known: dict[str, str]) -> str | None:
    if is_nothing(cell):
        return None
    if found := known.get("".join(words(cell))):
        return found
    raise Unreadable
