"""Time controls: a tournament's own, and the ladders of its matches."""

from typing import Annotated, Literal

from pydantic import Field, GetPydanticSchema

from app.transport.fields import Group, given, ms
from arena.errors import bad
from clocks.time_control import ARMAGEDDON, TimeControl

SHORTEST_CLOCK_MS = 100
LONGEST = 180
# Left alone, pydantic names the branch of a union after the field in its refusal.
_AS_ONE_FIELD = GetPydanticSchema(
    lambda source, handler: {
        **handler(source),
        "custom_error_type": "first_move",
        "custom_error_message": "should be from 0.1 to 3600, or auto",
    }
)

Minutes = Annotated[float, Field(ge=0, le=LONGEST)]
FirstMove = Annotated[float, Field(ge=0.1, le=3600)]


class ClockFields(Group):
    clock_time: Minutes | None = Field(
        None,
        description="Minutes each. Required, except in a cup (5+3) and in Armageddon,"
        " where it is White's (5)",
    )
    clock_increment: Annotated[float, Field(ge=0, le=180)] | None = Field(
        None, description="Seconds a move; by default 0. In Armageddon 3, from move 61"
    )
    armageddon: bool | None = Field(None, description="Every game is Armageddon")
    black_clock_time: Minutes | None = Field(
        None, description="Minutes, in Armageddon; by default four fifths of White's"
    )
    first_move_seconds: Annotated[FirstMove | Literal["auto"], _AS_ONE_FIELD] | None = Field(
        None,
        description="The first-move countdown. `auto`, the default, is by speed in an"
        " arena and 120 elsewhere",
    )

    def time_control(self, old: TimeControl | None) -> TimeControl:
        armageddon = given(self.armageddon, old is not None and old.is_armageddon)
        if armageddon and not (old and old.is_armageddon):
            old = ARMAGEDDON
        if self.clock_time is not None:
            initial_ms = ms(self.clock_time * 60)
        elif old:
            initial_ms = old.initial_ms
        else:
            raise bad("clockTime", "say how many minutes each player has", code="badField.noClock")
        increment_ms = old.increment_ms if old else 0
        if self.clock_increment is not None:
            increment_ms = ms(self.clock_increment)
        if initial_ms < SHORTEST_CLOCK_MS and (armageddon or increment_ms == 0):
            raise bad("clockTime", "this leaves the players no time at all", code="badField.noTime")
        if not armageddon:
            if self.black_clock_time is not None:
                raise bad(
                    "blackClockTime",
                    "only Armageddon gives Black a time of their own",
                    code="badField.notArmageddon",
                )
            return TimeControl(initial_ms, increment_ms)
        black_ms = initial_ms * 4 // 5
        if self.black_clock_time is not None:
            black_ms = ms(self.black_clock_time * 60)
        elif old and old.initial_ms == initial_ms and old.black_initial_ms:
            black_ms = old.black_initial_ms
        if black_ms < SHORTEST_CLOCK_MS * 4 // 5:
            raise bad(
                "blackClockTime", "this leaves Black no time at all", code="badField.noTimeForBlack"
            )
        return TimeControl(initial_ms, increment_ms, black_ms)

    def first_move_ms(self, usual_ms: int, old_ms: int | None) -> int:
        """`old_ms` is None unless the organiser has chosen a time before."""
        if self.first_move_seconds is None:
            return given(old_ms, usual_ms)
        return usual_ms if self.first_move_seconds == "auto" else ms(self.first_move_seconds)
