"""The fields of a challenge, direct or open."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from app.features.games.setups import LONGEST_FEN, given_position, is_chess960
from app.transport.fields import OnlyFalse, given, refuse_unknown
from arena.errors import bad
from arena.game.start import Setup
from clocks.color import Color
from clocks.time_control import TimeControl


class TermsForm(BaseModel):
    model_config = ConfigDict(extra="forbid")

    limit_s: int = Field(alias="clock.limit", ge=0, le=10_800, description="Seconds")
    increment_s: int = Field(0, alias="clock.increment", ge=0, le=180, description="Seconds")
    rated: bool = False
    variant: str = Field("standard", description="`standard`, `chess960` or `fromPosition`")
    fen: str = Field("", max_length=LONGEST_FEN, description="A start, which makes it unrated")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, values: Any) -> Any:
        return refuse_unknown(cls, values)

    def setup(self) -> Setup:
        chess960 = is_chess960(self.variant)
        return Setup(chess960, given_position("fen", self.fen, chess960=chess960))

    def time_control(self) -> TimeControl:
        return _control("clock.limit", self.limit_s, self.increment_s)


class OpenForm(TermsForm):
    name: str = Field("", max_length=100, description="Shown on its page")
    users: str = Field("", max_length=100, description="The only two who may play, with a comma")
    expires_ms: int | None = Field(
        None, alias="expiresAt", description="Within two weeks. By default, in a day"
    )

    def named(self) -> list[str]:
        names = list(dict.fromkeys(self.users.lower().replace(",", " ").split()))
        if len(names) not in (0, 2):
            raise bad("users", "name exactly two players", code="badField.twoUsers")
        return names


class ChallengeForm(TermsForm):
    color: Literal["random", "white", "black"] = Field("random", description="Yours")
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

    def chosen_color(self) -> Color | None:
        return None if self.color == "random" else Color(self.color)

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
