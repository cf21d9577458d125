"""Lichess's fields for a Swiss, put into ours."""

from typing import Any

from pydantic import Field, ValidationError

from app.features.tournaments.fields.form import TournamentForm, whole_form
from app.features.tournaments.fields.unsupported import UnsupportedConditions
from app.transport.invalid import invalid_field
from arena.errors import bad
from arena.tournament.rounds.options import RoundsOptions
from arena.tournament.settings import ChatFor

_USUAL_INTERVAL_S = (RoundsOptions().interval_ms or 0) / 1000
_INTERVALS: dict[float | None, float | str] = {-1: _USUAL_INTERVAL_S, 99_999_999: "manual"}
_CHAT_FOR = {10: ChatFor.LEADERS, 20: ChatFor.MEMBERS, 30: ChatFor.EVERYONE}
_SAME = {"name", "description", "nb_rounds", "variant", "position", "rated", "password"}
_CONDITIONS = {"min_rating", "max_rating", "allow_list"}


class LichessSwissForm(UnsupportedConditions):
    name: str | None = None
    description: str | None = None
    clock_limit: float | None = Field(None, alias="clock.limit", ge=0, le=10_800)
    clock_increment: float | None = Field(None, alias="clock.increment", ge=0, le=180)
    nb_rounds: int | None = None
    starts_at: int | None = None
    round_interval: float | None = Field(None, description="-1 is the default; 99999999 is manual")
    variant: str | None = None
    position: str | None = None
    rated: bool | None = None
    password: str | None = None
    chat_for: int | None = Field(None, description="0 nobody, 10 leaders, 20 members, 30 everybody")
    manual_pairings: str | None = Field(None, description="Lines of `WHITE BLACK`, or `NAME 1`")
    forbidden_pairings: str | None = Field(None, description="Lines of usernames that never meet")
    min_rating: int | None = Field(None, alias="conditions.minRating.rating")
    max_rating: int | None = Field(None, alias="conditions.maxRating.rating")
    allow_list: list[str] | None = Field(None, alias="conditions.allowList")

    def require_new(self) -> None:
        if self.clock_limit is None:
            raise bad(
                "clock.limit", "say how many seconds each player has", code="badField.noClockLimit"
            )
        if self.manual_pairings:
            raise bad(
                "manualPairings",
                "give these in an edit, once the players have entered",
                code="badField.pairingsInEdit",
            )

    def ours(self, team: str | None = None) -> TournamentForm:
        if self.chat_for not in (None, 0, *_CHAT_FOR):
            raise bad("chatFor", "this is 0, 10, 20 or 30", code="badField.chatFor")
        fields: dict[str, Any] = self.model_dump(by_alias=True, include=_SAME | _CONDITIONS) | {
            "system": "swiss",
            "forbiddenPairings": self.forbidden_pairings,
            "conditions.teamMember.teamId": team,
            "clockTime": None if self.clock_limit is None else self.clock_limit / 60,
            "clockIncrement": self.clock_increment,
            "startDate": self.starts_at,
            "roundInterval": _INTERVALS.get(self.round_interval, self.round_interval),
            "hasChat": None if self.chat_for is None else self.chat_for > 0,
            "chatFor": _CHAT_FOR.get(self.chat_for or 0, ChatFor.MEMBERS if team else None),
        }
        try:
            return whole_form().model_validate(fields)
        except ValidationError as invalid:
            raise invalid_field(invalid.errors()[0]) from None

    def by_hand(self) -> tuple[list[str], list[str]]:
        """The pairs, and those who get a bye."""
        lines = [line.split() for line in (self.manual_pairings or "").splitlines() if line.strip()]
        pairs = [" ".join(words) for words in lines if words[1:] != ["1"]]
        return pairs, [words[0] for words in lines if words[1:] == ["1"]]
