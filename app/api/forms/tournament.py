"""The fields of `POST /api/tournament`, and of an edit, where a field left out keeps its value."""

import re
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import chess
from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from arena.errors import Refused
from arena.tournament.settings import ArenaOptions, Entry, PairBy, System, TournamentSettings
from clocks.time_control import ARMAGEDDON, TimeControl

T = TypeVar("T")

_YEAR_MINUTES = 366 * 24 * 60
_USUAL_WAIT_MINUTES = 5
_SHORTEST_CLOCK_MS = 100
#: A start date this little in the past means "now".
_START_SLACK_MS = 60_000

Minutes = Annotated[float, Field(ge=0, le=180)]
Rating = Annotated[int, Field(ge=0, le=4000, description="0 lifts the limit")]


class TournamentForm(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="forbid")

    name: Annotated[str, Field(max_length=80)] | None = None
    description: Annotated[str, Field(max_length=2000)] | None = None
    system: System | None = None
    clock_time: Minutes | None = Field(None, description="Minutes; White's in Armageddon")
    clock_increment: Annotated[float, Field(ge=0, le=180)] | None = None
    armageddon: bool | None = None
    black_clock_time: Minutes | None = Field(None, description="Armageddon only")
    first_move_seconds: Annotated[float, Field(ge=0.1, le=3600)] | None = None
    wait_minutes: Annotated[float, Field(ge=0, le=_YEAR_MINUTES)] | None = None
    start_date: int | None = Field(None, description="Milliseconds since 1970")
    rated: bool | None = None
    has_chat: bool | None = None
    variant: str | None = Field(None, description="Only `standard`")
    position: str | None = Field(None, description="Only the usual starting position")

    minutes: Annotated[float, Field(ge=0.01, le=7 * 24 * 60)] | None = None
    berserkable: bool | None = None
    streakable: bool | None = None
    pair_by: PairBy | None = None

    password: Annotated[str, Field(max_length=100)] | None = None
    private: bool | None = Field(None, description="By default, whether there is a password")
    allow_list: list[str] | None = Field(None, alias="conditions.allowList", max_length=20_000)
    min_rating: Rating | None = Field(None, alias="conditions.minRating.rating")
    max_rating: Rating | None = Field(None, alias="conditions.maxRating.rating")
    bots: bool | None = Field(None, alias="conditions.bots")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, values: Any) -> Any:
        known = {field.alias for field in cls.model_fields.values()}
        for name in sorted(values.keys() - known):
            if values.pop(name) != "":
                raise _bad(name[:60], "this setting is not supported")
        return values

    def settings(
        self, creator: str, now_ms: int, old: TournamentSettings | None = None
    ) -> TournamentSettings:
        """The settings asked for: those of a new tournament, or `old` as edited."""
        self._refuse_other_games()
        control = self._time_control(old.time_control if old else None)
        if old is None:
            starts_ms = now_ms + _ms(_USUAL_WAIT_MINUTES * 60)
            old = TournamentSettings(
                f"{creator}'s tournament", control, starts_ms, control.first_move_ms
            )
            if self.minutes is None:
                raise _bad("minutes", "say how long the arena lasts")
        entry = self._entry(old.entry)
        follows_password = self.password is not None and entry.password != old.entry.password
        return replace(
            old,
            name=" ".join(_printable(self.name or "").split()) or old.name,
            description=_given(self.description, old.description),
            system=_given(self.system, old.system),
            time_control=control,
            starts_ms=self._starts_ms(now_ms, old.starts_ms),
            first_move_ms=self._first_move_ms(control, old),
            rated=_given(self.rated, old.rated) and not control.is_armageddon,
            private=_given(self.private, bool(entry.password) if follows_password else old.private),
            has_chat=_given(self.has_chat, old.has_chat),
            entry=entry,
            arena=self._arena(old.arena),
        )

    def _refuse_other_games(self) -> None:
        if self.variant not in (None, "", "standard"):
            raise _bad("variant", "only standard chess is played here")
        if self.position not in (None, "", "startpos", chess.STARTING_FEN):
            raise _bad("position", "games start from the usual position only")

    def _time_control(self, old: TimeControl | None) -> TimeControl:
        armageddon = _given(self.armageddon, old is not None and old.is_armageddon)
        if armageddon and not (old and old.is_armageddon):
            old = ARMAGEDDON
        if self.clock_time is not None:
            initial_ms = _ms(self.clock_time * 60)
        elif old:
            initial_ms = old.initial_ms
        else:
            raise _bad("clockTime", "say how many minutes each player has")
        increment_ms = old.increment_ms if old else 0
        if self.clock_increment is not None:
            increment_ms = _ms(self.clock_increment)
        if initial_ms < _SHORTEST_CLOCK_MS and (armageddon or increment_ms == 0):
            raise _bad("clockTime", "this leaves the players no time at all")
        if not armageddon:
            if self.black_clock_time is not None:
                raise _bad("blackClockTime", "only Armageddon gives Black a time of their own")
            return TimeControl(initial_ms, increment_ms)
        black_ms = initial_ms * 4 // 5
        if self.black_clock_time is not None:
            black_ms = _ms(self.black_clock_time * 60)
        elif old and old.initial_ms == initial_ms and old.black_initial_ms:
            black_ms = old.black_initial_ms
        if black_ms < _SHORTEST_CLOCK_MS * 4 // 5:
            raise _bad("blackClockTime", "this leaves Black no time at all")
        return TimeControl(initial_ms, increment_ms, black_ms)

    def _starts_ms(self, now_ms: int, old_ms: int) -> int:
        if self.start_date is None:
            return old_ms if self.wait_minutes is None else now_ms + _ms(self.wait_minutes * 60)
        if self.start_date == old_ms:
            return old_ms
        if self.start_date < now_ms - _START_SLACK_MS:
            raise _bad("startDate", "this is in the past (it counts milliseconds since 1970)")
        if self.start_date > now_ms + _ms(_YEAR_MINUTES * 60):
            raise _bad("startDate", "this is more than a year away")
        return max(self.start_date, now_ms)

    def _first_move_ms(self, control: TimeControl, old: TournamentSettings) -> int:
        if self.first_move_seconds is not None:
            return _ms(self.first_move_seconds)
        was_usual = old.first_move_ms == old.time_control.first_move_ms
        return control.first_move_ms if was_usual else old.first_move_ms

    def _entry(self, old: Entry) -> Entry:
        listed = _given(self.allow_list, list(old.allow_list))
        entry = replace(
            old,
            password=_given(self.password, old.password) or None,
            allow_list=tuple(dict.fromkeys(" ".join(listed).lower().split())),
            min_rating=_given(self.min_rating, old.min_rating) or None,
            max_rating=_given(self.max_rating, old.max_rating) or None,
            bots=_given(self.bots, old.bots),
        )
        if entry.min_rating and entry.max_rating and entry.min_rating > entry.max_rating:
            raise _bad("conditions.minRating.rating", "this is above the maximum rating")
        return entry

    def _arena(self, old: ArenaOptions) -> ArenaOptions:
        return replace(
            old,
            duration_ms=old.duration_ms if self.minutes is None else _ms(self.minutes * 60),
            berserkable=_given(self.berserkable, old.berserkable),
            streakable=_given(self.streakable, old.streakable),
            pair_by=_given(self.pair_by, old.pair_by),
        )


def _given(value: T | None, otherwise: T) -> T:
    return otherwise if value is None else value


def _ms(seconds: float) -> int:
    return round(seconds * 1000)


def _printable(line: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line)


def _bad(field: str, cause: str) -> Refused:
    return Refused(f"{field}: {cause}", code="badField")
