"""A series and its dates, as values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from app.engine.tournament.hosts import id_for
from app.features.series.schedule import Schedule
from app.platform.redis.resends import Attempt


@dataclass(frozen=True, slots=True)
class Series:
    """`fields` are the request that creates each event, with the creator's `scopes`."""

    id: str
    creator_id: str
    scopes: frozenset[str]
    created_ms: int
    fields: Mapping[str, Any]
    private: bool = False
    repeat: str = ""
    first_start: str = ""
    best_of: int = 0
    place_points: tuple[float, ...] = ()
    trophy: str = ""
    finished_ms: int | None = None
    #: When an event may next have to be created.
    due_ms: int | None = None
    #: Why the last one could not be, as a refusal in JSON.
    problem: str | None = None

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    @property
    def time_zone(self) -> str:
        return str(self.fields.get("timeZone") or "UTC")

    @property
    def schedule(self) -> Schedule | None:
        is_on = self.repeat and self.finished_ms is None
        return Schedule(self.repeat, self.first_start, self.time_zone) if is_on else None


@dataclass(frozen=True, slots=True)
class Date:
    """It keeps the `name` that the rule gave it, even if it is moved.

    It is stored once it has been skipped, moved or given a `seed`. The event's id follows from the
    seed, and a log is started only once, so any node may create the event any number of times.
    """

    name: str
    starts_ms: int
    skipped: bool = False
    seed: str | None = None

    @property
    def attempt(self) -> Attempt | None:
        return Attempt(self.seed, is_resend=True) if self.seed else None

    @property
    def tournament(self) -> str | None:
        return id_for(self.attempt) if self.seed else None


def upcoming(series: Series, stored: Iterable[Date], now_ms: int, most: int) -> list[Date]:
    """The next `most` dates to be played, and those skipped among them."""
    if (schedule := series.schedule) is None:
        return []
    known = {date.name: date for date in stored}
    fresh = (Date(name, at_ms) for name, at_ms in schedule.dates(now_ms) if name not in known)
    dates = [*(date for date in known.values() if date.starts_ms > now_ms), *islice(fresh, most)]
    dates.sort(key=lambda date: date.starts_ms)
    played = [date.starts_ms for date in dates if not date.skipped][:most]
    return [date for date in dates if len(played) < most or date.starts_ms <= played[-1]]
