"""The fields of a series: those of its events, and its own."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from pydantic import Field, create_model

from app.features.series.schedule import instant, local_time, read_local, spelled, tidy_rule
from app.features.series.series import Series
from app.features.tournaments.fields.form import TournamentForm, known_zone, whole_form
from app.transport.fields import YEAR_MINUTES, Group, given, one_line
from arena.errors import bad

_HOUR_MS = 3_600_000
_YEAR_MS = YEAR_MINUTES * 60_000
_NOT_OF_EVERY_EVENT = {"start_date", "wait_minutes", "reason", "series"}
#: A field that is given does away with an earlier one that it would contradict.
_REPLACES = {
    "position": "openings",
    "openings": "position",
    "doubleRoundRobin": "gamesPerPairing",
    "armageddon": "blackClockTime",
}
#: An event reads each of these together, so it is sent them all when one changes.
_TIED = (
    {"variant", "position", "openings", "rated"},
    {"password", "private"},
    {"armageddon", "clockTime", "clockIncrement", "blackClockTime"},
    {"doubleRoundRobin", "gamesPerPairing"},
)


class SeriesFields(Group):
    repeat: str | None = Field(
        None, max_length=200, description="An RFC 5545 rule, such as `FREQ=MONTHLY;BYDAY=1TU`"
    )
    first_start: str | None = Field(
        None, max_length=40, description="In its time zone, such as `2027-03-04T19:00`"
    )
    best_of: int | None = Field(
        None, ge=0, le=1_000, description="Only each player's best so many count. 0 is all"
    )
    place_points: list[Annotated[float, Field(ge=0, le=1_000_000)]] | None = Field(
        None, max_length=200, description="From first place down. Without them, scores add up"
    )
    season_trophy: str | None = Field(
        None, max_length=80, description="The trophy for the table's winner"
    )
    finished: bool | None = Field(None, description="Ends the season, or opens it again")


class SeriesForm(SeriesFields, TournamentForm):
    def event_fields(self) -> dict[str, Any]:
        own = SeriesFields.model_fields.keys() | _NOT_OF_EVERY_EVENT
        fields = self.model_dump(mode="json", by_alias=True, exclude_none=True, exclude=own)
        name = one_line(fields.pop("name", ""))
        return fields | ({"name": name} if name else {})

    def applied_to(self, old: Series, now_ms: int) -> Series:
        told = self.event_fields()
        replaced = {_REPLACES.get(name) for name, v in told.items() if old.fields.get(name) != v}
        fields = {name: v for name, v in old.fields.items() if name not in replaced} | told
        if "name" not in fields:
            raise bad("name", "a series needs one", code="badField.seriesName")
        new = replace(
            old,
            fields=fields,
            repeat=tidy_rule(given(self.repeat, old.repeat)),
            best_of=given(self.best_of, old.best_of),
            place_points=tuple(given(self.place_points, list(old.place_points))),
            trophy=one_line(given(self.season_trophy, old.trophy)),
        )
        known_zone(new.time_zone)
        if self.trophy and not new.repeat and self.season_trophy is None:
            new = replace(new, trophy=one_line(self.trophy))
        if self.finished is not None:
            new = replace(new, finished_ms=(old.finished_ms or now_ms) if self.finished else None)
        return replace(new, first_start=self._first_start(new, now_ms) if new.repeat else "")

    def _first_start(self, series: Series, now_ms: int) -> str:
        zone = series.time_zone
        if series.first_start and self.first_start in (None, "", series.first_start):
            return series.first_start
        if self.first_start:
            first = read_local("firstStart", self.first_start, zone)
            at_ms = instant(first, zone) if 1970 < first.year < 9000 else 0
        else:
            at_ms = round(self.start_date or now_ms - now_ms % _HOUR_MS + _HOUR_MS)
        if abs(at_ms - now_ms) > 2 * _YEAR_MS:
            raise bad("firstStart", "this is more than two years away", code="badField.firstStart")
        return spelled(first if self.first_start else local_time(at_ms, zone))


@cache
def series_form() -> type[SeriesForm]:
    made: Any = create_model("SeriesForm", __base__=(SeriesForm, whole_form()))
    return made  # type: ignore[no-any-return]


def changed_fields(old: Series, new: Series) -> dict[str, Any]:
    """The edit that makes an event which exists like those that will be created."""
    names = {name for name, value in new.fields.items() if old.fields.get(name) != value}
    names = names.union(*(tied for tied in _TIED if tied & names))
    return {name: value for name, value in new.fields.items() if name in names}


def event_form(series: Series, starts_ms: int) -> TournamentForm:
    return whole_form().model_validate(
        {**series.fields, "startDate": starts_ms, "series": series.id}
    )
