"""The fields of `POST /api/challenge/{name}`."""

from typing import Any, Literal

import chess
from pydantic import BaseModel, ConfigDict, Field, model_validator

from arena.errors import Refused
from arena.tournament.settings import System, TournamentSettings
from clocks.time_control import TimeControl

#: Longer than in an arena: the challenger may not be looking when the answer comes.
_FIRST_MOVE_MS = 30_000


class ChallengeForm(BaseModel):
    model_config = ConfigDict(extra="forbid")

    limit_s: int = Field(alias="clock.limit", ge=0, le=10_800, description="Seconds")
    increment_s: int = Field(0, alias="clock.increment", ge=0, le=180, description="Seconds")
    rated: bool = False
    color: Literal["random", "white", "black"] = "random"
    variant: str = Field("standard", description="Only `standard`")
    fen: str = Field("", description="Only the usual starting position")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, values: Any) -> Any:
        known = {field.alias or name for name, field in cls.model_fields.items()}
        for name in sorted(values.keys() - known):
            if str(values.pop(name)).lower() not in ("", "false"):
                raise _bad(name[:60], "this setting is not supported")
        return values

    def settings(self, now_ms: int) -> TournamentSettings:
        if self.variant not in ("", "standard"):
            raise _bad("variant", "only standard chess is played here")
        if self.fen not in ("", "startpos", chess.STARTING_FEN):
            raise _bad("fen", "games start from the usual position only")
        if not (self.limit_s or self.increment_s):
            raise _bad("clock.limit", "this leaves the players no time at all")
        control = TimeControl(self.limit_s * 1000, self.increment_s * 1000)
        name = f"{'Rated' if self.rated else 'Casual'} {control.speed} game"
        return TournamentSettings(
            name, control, now_ms, _FIRST_MOVE_MS, system=System.CHALLENGE, rated=self.rated
        )


def _bad(field: str, cause: str) -> Refused:
    return Refused(f"{field}: {cause}", code="badField")
