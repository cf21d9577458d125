"""Reads a report file: FIDE's columns, and the records that pairing programs add."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime

from dateutil import parser

from app.features.imports.report import Report
from app.features.roster import cells, details
from app.features.roster.spelling import words
from app.features.roster.text import UNICODE, decode
from arena.errors import Refused
from arena.formats.swiss.swiss import Swiss
from arena.rating import CEILING
from clocks.time_control import TimeControl
from pairing.trf import Cell, Line

MOST_ROUNDS = 100

#: Pairing programs are made for Windows.
_ENCODINGS = (*UNICODE, "cp1252")
_FIRST_CELL = 91
_CELL = re.compile(r"([ \d]{4}) ([wb -]) ([10=+\-WDLHFUZ *]) *", re.ASCII | re.IGNORECASE)
#: The rating, federation, FIDE ID, date of birth and points.
_AFTER_NAME = re.compile(r" .{4} .{3} .{11} .{10} [ \d]\d[.,]\d ", re.ASCII)
_POINTS = re.compile(r" *\d+([.,]\d)? *", re.ASCII)


def read_report(data: bytes, encoding: str | None = None) -> Report:
    """Raises `Refused`, with the line and the cause."""
    report, points = Report(), dict[int, float]()
    for line, text in enumerate(re.split(r"\r\n|\r|\n", decode(data, encoding, _ENCODINGS)), 1):
        text = text.replace("\xa0", " ").strip()
        if text.startswith("001"):
            _read_player(report, points, line, text)
        else:
            _read_record(report, line, text[:3].upper(), text)
    if len(report.players) < 2:
        raise Refused(
            "This is not a TRF file: it needs two players, on lines that start with 001",
            code="badTrf.noPlayers",
        )
    report.players = dict(sorted(report.players.items()))
    report.read_rounds()
    for number, player in report.players.items():
        # A bye that is booked for a later round may be counted already.
        so_far = sum(cell.points for cell in player.cells[: len(report.rounds)])
        if points.get(number, so_far) not in (so_far, player.points):
            raise Refused(
                "Line {line}: the results add up to {sum}, not {points}. A win must score 1",
                code="badTrf.points",
                line=report.lines[number],
                sum=f"{so_far:g}",
                points=f"{points[number]:g}",
            )
    return report


def _read_record(report: Report, line: int, code: str, text: str) -> None:
    value = cells.tidy(text[4:])
    match code if value else "":
        case "012":
            report.name = value
        case "102":
            report.arbiter = value[:100]
        case "042":
            report.starts = _day(line, value)
        case "052":
            report.ends = _day(line, value)
        case "132":
            columns = (text[at : at + 8] for at in range(_FIRST_CELL, len(text), 10))
            report.round_dates = list(map(_round_day, columns))[:MOST_ROUNDS]
        case "142" | "XXR":
            report.planned = _number(line, value, 5, MOST_ROUNDS)
        case "152" | "XXC" if color := re.search(r"\b(w|b)(hite1|lack1)?\b", value.lower()):
            report.top_seed_white = color[1] == "w"
        case "092" | "192":
            kind = "".join(words(value))
            report.is_round_robin |= bool(re.search("robin|berger|toutesrondes|rotation", kind))
        case "122" | "222":
            report.time_control = report.time_control or _time_control(value)
        case "250" | "XXA":
            report.is_accelerated = True
        case "260" | "XXP":
            numbers = value.split()[2 if code == "260" else 0 :]
            report.apart.append([_number(line, each, 5, 9999) for each in numbers])
        case "013" | "310":
            raise Refused(
                "Line {line}: a team event cannot be imported", code="badTrf.teams", line=line
            )


def _read_player(report: Report, points: dict[int, float], line: int, text: str) -> None:
    row, name = _in_columns(text)
    number, name = _number(line, row[4:8], 5, 9999), cells.tidy(name)
    if "\t" in text or row[3] + row[8] + row[13] + row[47] + row[52] + row[84] != " " * 6:
        raise Refused(
            "Line {line} is not in TRF's columns. Export the file again, and do not reformat it",
            code="badTrf.columns",
            line=line,
        )
    if not number or number in report.players:
        raise Refused(
            "Line {line}: the number {number} is 0, or is used twice",
            code="badTrf.number",
            line=line,
            number=number,
        )
    if len(report.players) >= Swiss.most_players or len(row) > _FIRST_CELL + 10 * MOST_ROUNDS:
        raise Refused(
            "Line {line}: a file has at most {players} players and {rounds} rounds",
            code="badTrf.tooLong",
            line=line,
            players=Swiss.most_players,
            rounds=MOST_ROUNDS,
        )
    try:
        cells.name(name)
    except Refused:
        raise _unreadable(line, name, 15) from None
    if _POINTS.fullmatch(row[80:84]):
        points[number] = float(row[80:84].replace(",", "."))
    elif row[80:84].strip():
        raise _unreadable(line, row[80:84], 81)
    report.lines[number] = line
    report.players[number] = Line(
        tuple(_cell(line, row, at) for at in range(_FIRST_CELL, len(row.rstrip()), 10)),
        name,
        _number(line, row[48:52], 49, CEILING) or None,
        _number(line, row[85:89], 86, 9999) or None,
        sex=_detail(details.sex, row[9]),
        title=_detail(details.title, row[10:13]),
        federation=_detail(details.federation, row[53:56]),
        fide_id=_detail(details.fide_id, row[57:68]),
        birth_date=_detail(lambda cell: details.birth_date(cell, day_first=None), row[69:79]),
    )


def _in_columns(text: str) -> tuple[str, str]:
    """The line and its name. One that is retyped, or counted in bytes, shifts all that follows."""
    row = text.ljust(_FIRST_CELL)
    found = _AFTER_NAME.match(row, 47) or _AFTER_NAME.search(row, 15, 200)
    at = found.start() if found else 47
    return (row[:14] + " " * 33 + row[at:]).ljust(_FIRST_CELL), row[14:at]


def _cell(line: int, row: str, at: int) -> Cell:
    if (found := _CELL.fullmatch(row[at : at + 10].ljust(8))) is None:
        raise _unreadable(line, row[at : at + 10], at + 1)
    opponent, letter = _number(line, found[1], at + 1, 9999), found[3].upper().replace("*", " ")
    return Cell(letter, opponent, found[2].lower().replace(" ", "-"))


def _number(line: int, text: str, column: int, most: int) -> int:
    if not re.fullmatch(r" *\d{0,9} *", text, re.ASCII) or int(text.strip() or 0) > most:
        raise _unreadable(line, text, column)
    return int(text.strip() or 0)


def _detail(read: Callable[[str], str | None], text: str) -> str:
    """One that cannot be read is left out: the results do not depend on it."""
    with suppress(details.Unreadable):
        return read(text.strip()) or ""
    return ""


def _day(line: int, text: str) -> date:
    is_year_first, has_dots = re.match(r"\d{4}", text), "." in text
    orders = (False,) if is_year_first else (True,) if has_dots else (True, False)
    with suppress(ValueError, OverflowError):
        days = {parser.parse(text[:40], dayfirst=order, ignoretz=True).date() for order in orders}
        if len(days) == 1 and re.search(r"\d{4}", text) and 1970 < (day := days.pop()).year < 2100:
            return day
    raise Refused(
        "Line {line}: '{value}' is not one clear date after 1970. Write it as 2026/03/04",
        code="badTrf.date",
        line=line,
        value=text[:40],
    )


def _round_day(text: str) -> date | None:
    with suppress(ValueError):
        return datetime.strptime(text, "%y/%m/%d").date()
    return None


def _time_control(text: str) -> TimeControl | None:
    """Such as `15 min + 10 s`, `90+30` or `5400+30`. Of several periods, the first."""
    first = re.match(r"\D{0,20}(?:\d+/)?(\d{1,5}(?:\.\d+)?) ?(h|s)?", text.lower())
    last = re.search(r"\+ ?(\d{1,3}(?:\.\d+)?) ?(m)?[^+]*$", text.lower())
    if first is None:
        return None
    is_seconds = first[2] == "s" or float(first[1]) > 180
    seconds = float(first[1]) * (3600 if first[2] == "h" else 1 if is_seconds else 60)
    increment = float(last[1]) if last and not last[2] else 0
    control = TimeControl(round(seconds * 1000), round(increment * 1000))
    return control if seconds <= 10_800 and increment <= 180 and control.estimated_ms else None


def _unreadable(line: int, text: str, column: int) -> Refused:
    return Refused(
        "Line {line}: '{value}' cannot be read, at column {column}",
        code="badTrf.unreadable",
        line=line,
        value=text.strip()[:40],
        column=column,
    )
