"""The fields of `POST /api/challenge/{name}`."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from app.features.games.setups import LONGEST_FEN, given_position, is_chess960
from app.transport.fields import OnlyFalse, given, refuse_unknown
from arena.errors import bad
from arena.game.start import Setup
from clocks.color import Color
from clocks.time_control import TimeControl


class ChallengeForm(BaseModel):
    model_config = ConfigDict(extra="forbid")

    limit_s: int = Field(alias="clock.limit", ge=0, le=10_800, description="Seconds")
    increment_s: int = Field(0, alias="clock.increment", ge=0, le=180, description="Seconds")
    rated: bool = False
    color: Literal["random", "white", "black"] = Field("random", description="Yours")
    variant: str = Field("standard", description="`standard`, `chess960` or `fromPosition`")
    fen: str = Field("", max_length=LONGEST_FEN, description="A start, which makes it unrated")
    opponent_limit_s: int | None = Field(
        None,
        alias="opponentClock.limit",
        ge=0,
        le=10_800,
        description="Seconds. Time odds make it unrated",
    )
    opponent_increment_s: int | None = Field(
        None, alias="opponentClock.increment", ge=0, le=180, description="By default as yours"
    )
    keep_alive_stream: OnlyFalse = Field(False, alias="keepAliveStream")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, values: Any) -> Any:
        return refuse_unknown(cls, values)

    def chosen_color(self) -> Color | None:
        return None if self.color == "random" else Color(self.color)

    def setup(self) -> Setup:
        chess960 = is_chess960(self.variant)
        return Setup(chess960, given_position("fen", self.fen, chess960=chess960))

    def time_control(self) -> TimeControl:
        return _control("clock.limit", self.limit_s, self.increment_s)

    def opponent_control(self) -> TimeControl:
        return _control(
            "opponentClock.limit",
            given(self.opponent_limit_s, self.limit_s),
            given(self.opponent_increment_s, self.increment_s),
        )


def _control(field: str, limit_s: int, increment_s: int) -> TimeControl:
    if not (limit_s or increment_s):
        raise bad(field, "this leaves the players no time at all", code="badField.noTime")
    return TimeControl(limit_s * 1000, increment_s * 1000)
