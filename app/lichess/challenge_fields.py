"""The fields of `POST /api/challenge/{name}`."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from app.transport.fields import OnlyFalse, refuse_other_games, refuse_unknown
from arena.errors import bad
from clocks.color import Color
from clocks.time_control import TimeControl


class ChallengeForm(BaseModel):
    model_config = ConfigDict(extra="forbid")

    limit_s: int = Field(alias="clock.limit", ge=0, le=10_800, description="Seconds")
    increment_s: int = Field(0, alias="clock.increment", ge=0, le=180, description="Seconds")
    rated: bool = False
    color: Literal["random", "white", "black"] = Field("random", description="Yours")
    variant: str = Field("standard", description="Only `standard`")
    fen: str = Field("", description="Only the usual starting position")
    keep_alive_stream: OnlyFalse = Field(False, alias="keepAliveStream")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, values: Any) -> Any:
        return refuse_unknown(cls, values)

    def chosen_color(self) -> Color | None:
        return None if self.color == "random" else Color(self.color)

    def time_control(self) -> TimeControl:
        refuse_other_games(self.variant, self.fen, "fen")
        if not (self.limit_s or self.increment_s):
            raise bad(
                "clock.limit", "this leaves the players no time at all", code="badField.noTime"
            )
        return TimeControl(self.limit_s * 1000, self.increment_s * 1000)
