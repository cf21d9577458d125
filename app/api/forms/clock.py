"""Time controls: a tournament's own, and the ladders of its matches."""

import re
from typing import Annotated, Literal

from pydantic import Field, GetPydanticSchema

from app.api.forms.fields import Group, bad, given, ms
from arena.tournament.settings import FIXED_GAMES_FIRST_MOVE_MS, Stage, System, TournamentSettings
from clocks.time_control import ARMAGEDDON, TimeControl

_SHORTEST_CLOCK_MS = 100
_LONGEST = 180
_MOST_STAGES = 8
_NUMBER = r"(\d{1,3}(?:\.\d{1,9})?)"
# A form turns an unescaped plus into a space.
_STAGE = re.compile(rf"(?:([1-9]) ?x ?)?{_NUMBER}(?:/{_NUMBER})?[+ ]{_NUMBER}", re.ASCII)

# Left alone, pydantic names the branch of a union after the field in its refusal.
_AS_ONE_FIELD = GetPydanticSchema(
    lambda source, handler: {
        **handler(source),
        "custom_error_type": "first_move",
        "custom_error_message": "should be from 0.1 to 3600, or auto",
    }
)

Minutes = Annotated[float, Field(ge=0, le=_LONGEST)]
FirstMove = Annotated[float, Field(ge=0.1, le=3600)]
Ladder = Annotated[str, Field(max_length=300, description="Such as `2x20+10,2x10+10,5/4+3`")]


class ClockFields(Group):
    clock_time: Minutes | None = Field(None, description="Minutes; White's in Armageddon")
    clock_increment: Annotated[float, Field(ge=0, le=180)] | None = None
    armageddon: bool | None = None
    black_clock_time: Minutes | None = Field(None, description="Armageddon only")
    first_move_seconds: Annotated[FirstMove | Literal["auto"], _AS_ONE_FIELD] | None = None

    def _time_control(self, old: TimeControl | None) -> TimeControl:
        armageddon = given(self.armageddon, old is not None and old.is_armageddon)
        if armageddon and not (old and old.is_armageddon):
            old = ARMAGEDDON
        if self.clock_time is not None:
            initial_ms = ms(self.clock_time * 60)
        elif old:
            initial_ms = old.initial_ms
        else:
            raise bad("clockTime", "say how many minutes each player has")
        increment_ms = old.increment_ms if old else 0
        if self.clock_increment is not None:
            increment_ms = ms(self.clock_increment)
        if initial_ms < _SHORTEST_CLOCK_MS and (armageddon or increment_ms == 0):
            raise bad("clockTime", "this leaves the players no time at all")
        if not armageddon:
            if self.black_clock_time is not None:
                raise bad("blackClockTime", "only Armageddon gives Black a time of their own")
            return TimeControl(initial_ms, increment_ms)
        black_ms = initial_ms * 4 // 5
        if self.black_clock_time is not None:
            black_ms = ms(self.black_clock_time * 60)
        elif old and old.initial_ms == initial_ms and old.black_initial_ms:
            black_ms = old.black_initial_ms
        if black_ms < _SHORTEST_CLOCK_MS * 4 // 5:
            raise bad("blackClockTime", "this leaves Black no time at all")
        return TimeControl(initial_ms, increment_ms, black_ms)

    def _first_move_ms(self, control: TimeControl, old: TournamentSettings) -> int:
        if self.first_move_seconds == "auto":
            return usual_first_move_ms(old.system, control)
        if self.first_move_seconds is not None:
            return ms(self.first_move_seconds)
        was_usual = old.first_move_ms == usual_first_move_ms(old.system, old.time_control)
        return usual_first_move_ms(old.system, control) if was_usual else old.first_move_ms


def usual_first_move_ms(system: System, control: TimeControl) -> int:
    return control.first_move_ms if system is System.ARENA else FIXED_GAMES_FIRST_MOVE_MS


def parse_ladder(field: str, text: str) -> tuple[Stage, ...]:
    """`2x20+10` is two games at 20 minutes and 10 seconds; `5/4+3` is one game of Armageddon."""
    parts = text.split(",")
    if len(parts) > _MOST_STAGES:
        raise bad(field, f"a ladder has at most {_MOST_STAGES} stages")
    return tuple(_parse_stage(field, part.strip()) for part in parts)


def _parse_stage(field: str, text: str) -> Stage:
    if not (found := _STAGE.fullmatch(text)):
        raise bad(field, f"{text!r} is not a stage such as 2x20+10, or 5/4+3 for Armageddon")
    games, minutes, black_minutes, increment = found.groups()
    if any(float(number) > _LONGEST for number in found.groups() if number):
        raise bad(field, f"{text!r} is over {_LONGEST} minutes or seconds")
    black_ms = None if black_minutes is None else ms(float(black_minutes) * 60)
    control = TimeControl(ms(float(minutes) * 60), ms(float(increment)), black_ms)
    if min(control.estimated_ms, given(black_ms, _SHORTEST_CLOCK_MS)) < _SHORTEST_CLOCK_MS:
        raise bad(field, f"{text!r} leaves a player no time at all")
    if control.is_armageddon and games not in (None, "1"):
        raise bad(field, "Armageddon is a single game")
    return Stage(control, int(games or 1))
