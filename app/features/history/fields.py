"""What a request for games or for tournaments may ask."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, field_validator

from app.features.tournaments.schemas import Stage
from app.features.tournaments.views import stage
from app.transport.fields import OnlyEmpty, OnlyFalse
from arena.game.perf_type import PerfType
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament
from clocks.color import Color

_STAGES = {"created": Stage.CREATED, "started": Stage.STARTED, "finished": Stage.FINISHED}
#: Lichess's other kinds of game. A filter may name them, and they match nothing.
_UNPLAYED = {
    "correspondence",
    "crazyhouse",
    "antichess",
    "atomic",
    "horde",
    "kingOfTheHill",
    "racingKings",
    "threeCheck",
}

_Instant = Annotated[int, Field(ge=0)]


class TournamentFilter(BaseModel):
    most: int = Field(100, alias="max", ge=0)
    status: Literal["created", "started", "finished"] | None = None
    created_by: str = Field("", alias="createdBy")
    name: str = Field("", description="The whole name, in any case")

    def admits(self, tournament: Tournament) -> bool:
        return (
            (self.status is None or stage(tournament) is _STAGES[self.status])
            and self.created_by.lower() in ("", tournament.creator.lower())
            and self.name.casefold() in ("", tournament.settings.name.casefold())
        )


class ExportOptions(BaseModel):
    moves: bool = True
    clocks: bool = Field(True, description="The time left after each move")
    tags: bool = Field(True, description="The PGN's tags")
    pgn_in_json: bool = Field(False, alias="pgnInJson")
    opening: bool | None = Field(None, description="Its name and code; by default only in PGN")
    last_fen: bool = Field(False, alias="lastFen")
    evals: bool = Field(False, description="In PGN, what bots reported in a game that is over")
    accuracy: bool = Field(False, description="Adds nothing, since no game is analysed")
    division: OnlyFalse = False
    literate: OnlyFalse = False
    with_bookmarked: OnlyFalse = Field(False, alias="withBookmarked")
    players: OnlyEmpty = ""


class GameFilter(ExportOptions):
    since: _Instant | None = Field(None, description="Begun at or after, in ms since 1970")
    until: _Instant | None = Field(None, description="Begun before, in ms since 1970")
    most: int | None = Field(None, alias="max", ge=0)
    vs: str | None = Field(None, description="The opponent's username")
    rated: bool | None = None
    kinds: list[str] | None = Field(
        None,
        alias="perfType",
        description="Speeds of standard chess, or `chess960`. Lichess's others match no game",
    )
    color: Color | None = None
    analysed: OnlyFalse = False
    ongoing: bool = Field(False, description="With the games in play")
    finished: bool = Field(True, description="With the games that are over")
    sort: Literal["dateDesc", "dateAsc"] = "dateDesc"

    @field_validator("kinds")
    @classmethod
    def _require_known(cls, kinds: list[str] | None) -> list[str] | None:
        if set(kinds or ()) - {*PerfType, *_UNPLAYED}:
            raise ValueError(f"should be among {', '.join(PerfType)}")
        return kinds

    @property
    def perf_types(self) -> list[PerfType]:
        return [kind for kind in PerfType if not self.kinds or kind in self.kinds]

    @property
    def is_newest_first(self) -> bool:
        return self.sort == "dateDesc"

    def admits(self, record: GameRecord, name: str) -> bool:
        """What the query asks of a stored game, asked of a live one."""
        game = record.created
        return (
            (self.since is None or game.at_ms >= self.since)
            and (self.until is None or game.at_ms < self.until)
            and (not self.vs or record.opponent_of(name).name.lower() == self.vs.lower())
            and self.rated in (None, record.is_rated)
            and game.perf_type in self.perf_types
            and self.color in (None, record.color_of(name))
        )
