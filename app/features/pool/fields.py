"""The fields of a seek, as Lichess spells them."""

from typing import Literal

from pydantic import BaseModel, Field

from app.features.games.setups import is_chess960
from app.transport.fields import OnlyZero
from arena.errors import bad
from arena.pool import Terms
from clocks.color import Color
from clocks.time_control import TimeControl


class GameWish(BaseModel):
    time: float = Field(ge=0, le=180, description="Minutes")
    increment: int = Field(0, ge=0, le=180, description="Seconds")
    variant: str = Field("standard", description="`standard` or `chess960`")
    color: Literal["random", "white", "black"] = Field("random", description="Yours")

    def control(self) -> TimeControl:
        if not ((seconds := round(self.time * 60)) or self.increment):
            raise bad("time", "this leaves the players no time at all", code="badField.noTime")
        return TimeControl(seconds * 1000, self.increment * 1000)

    def chosen_color(self) -> Color | None:
        return None if self.color == "random" else Color(self.color)


class SeekForm(GameWish):
    rated: bool = False
    rating_range: str = Field(
        "", alias="ratingRange", max_length=20, description="The opponent's, such as 1500-1800"
    )
    days: OnlyZero = 0

    def terms(self) -> Terms:
        return Terms(self.control(), self.rated, is_chess960(self.variant))

    def ratings(self) -> tuple[int, int] | None:
        if not self.rating_range.strip():
            return None
        low, _, high = (part.strip() for part in self.rating_range.partition("-"))
        if not (low.isdecimal() and high.isdecimal() and int(low) <= int(high) < 10_000):
            raise bad("ratingRange", "write it as 1500-1800", code="badField.ratingRange")
        return int(low), int(high)
