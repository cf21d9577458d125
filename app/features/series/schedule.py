"""When a series plays: an RFC 5545 rule, followed by the wall clock of a time zone."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice, takewhile
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr

from arena.errors import Refused, bad

_NUMBERS = r"[+-]?[1-9]\d?(,[+-]?[1-9]\d?)*"
_DAY = r"([+-]?[1-5])?(MO|TU|WE|TH|FR|SA|SU)"
_PARTS = {
    "FREQ": "HOURLY|DAILY|WEEKLY|MONTHLY|YEARLY",
    "INTERVAL": r"[1-9]\d?",
    "COUNT": r"[1-9]\d{0,3}",
    "UNTIL": r"2\d{7}(T\d{6}Z?)?",
    "BYDAY": f"{_DAY}(,{_DAY})*",
    "BYMONTH": _NUMBERS,
    "BYMONTHDAY": _NUMBERS,
    "BYSETPOS": _NUMBERS,
    "BYHOUR": r"\d\d?(,\d\d?)*",
    "BYMINUTE": r"\d\d?",
    "BYSECOND": "00?",
    "WKST": "MO|TU|WE|TH|FR|SA|SU",
}
#: A rule must give this many dates in the 20 years or so over which it is tried.
_FEWEST_DATES = 12


@dataclass(frozen=True, slots=True)
class Schedule:
    """`first` is a local time, such as `2027-03-04T19:00`. So is the name of each date."""

    rule: str
    first: str
    time_zone: str

    def dates(self, after_ms: int) -> Iterator[tuple[str, int]]:
        """The name and the start of each date, from `after_ms` on."""
        parts = _parts(self.rule)
        until = self._until(parts.pop("UNTIL", None))
        times = iter(rrulestr(_joined(parts), dtstart=datetime.fromisoformat(self.first)))
        since, last_ms = local_time(after_ms - 86_400_000, self.time_zone), after_ms
        for time in takewhile(lambda time: time <= until, times):
            # When the clocks go forward, two hours of the wall clock are one moment.
            if time >= since and (at_ms := instant(time, self.time_zone)) > last_ms:
                yield spelled(time), (last_ms := at_ms)

    def check(self) -> None:
        """Refuse a rule that cannot be followed."""
        parts, first = _parts(self.rule), datetime.fromisoformat(self.first)
        if "BYSETPOS" in parts and parts.get("FREQ") not in ("MONTHLY", "YEARLY"):
            raise _not_a_rule("BYSETPOS")
        try:
            self._until(parts.pop("UNTIL", None))
            parts.pop("COUNT", None)
            # A rule with no date is searched until the year 9999, so it is tried just before that.
            year = next(y for y in range(9980, 0, -1) if _kind_of(y) == _kind_of(first.year))
            tried = rrulestr(_joined(parts), dtstart=first.replace(year=year))
            found = len(list(islice(tried, _FEWEST_DATES)))
        except (ValueError, TypeError, IndexError):
            raise _not_a_rule(self.rule) from None
        if found < _FEWEST_DATES:
            raise bad("repeat", "this rule has no dates, or very few", code="badField.barrenRule")

    def _until(self, text: str | None) -> datetime:
        if text is None:
            return datetime.max
        time = datetime.fromisoformat(text if "T" in text else f"{text}T235959")
        return local_time(int(time.timestamp() * 1000), self.time_zone) if time.tzinfo else time


def tidy_rule(text: str) -> str:
    return _joined(_parts("".join(text.upper().split()).removeprefix("RRULE:")))


def read_local(field: str, text: str, time_zone: str) -> datetime:
    """A time with an offset is moved to the zone."""
    try:
        time = datetime.fromisoformat(text.strip())
        time = time.astimezone(ZoneInfo(time_zone)) if time.tzinfo else time
    except (ValueError, OverflowError):
        raise bad(field, "write it as 2027-03-04T19:00", code="badField.localTime") from None
    return time.replace(tzinfo=None, microsecond=0)


def instant(time: datetime, time_zone: str) -> int:
    return int(time.replace(tzinfo=ZoneInfo(time_zone)).timestamp()) * 1000


def local_time(at_ms: int, time_zone: str) -> datetime:
    return datetime.fromtimestamp(at_ms // 1000, ZoneInfo(time_zone)).replace(tzinfo=None)


def spelled(time: datetime) -> str:
    return time.isoformat(timespec="seconds" if time.second else "minutes")


def _parts(rule: str) -> dict[str, str]:
    parts = {}
    for part in filter(None, rule.split(";")):
        name, _, value = part.partition("=")
        if name in parts or name not in _PARTS or not re.fullmatch(_PARTS[name], value, re.ASCII):
            raise _not_a_rule(part)
        parts[name] = value
    return parts


def _joined(parts: dict[str, str]) -> str:
    return ";".join(f"{name}={value}" for name, value in parts.items())


def _kind_of(year: int) -> tuple[int, bool]:
    return calendar.weekday(year, 1, 1), calendar.isleap(year)


def _not_a_rule(part: str) -> Refused:
    return bad(
        "repeat",
        "'{part}' does not fit a rule such as FREQ=WEEKLY;BYDAY=TH",
        code="badField.repeat",
        part=part[:60],
    )
