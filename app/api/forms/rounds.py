"""The fields of formats with rounds."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.api.forms.clock import Ladder, parse_ladder
from app.api.forms.fields import Group, bad, given, ms
from arena.tournament.settings import Ladders, RoundsOptions, Stage, System, TournamentSettings
from pairing.fide import TieBreak

_LONGEST_INTERVAL_S = 31 * 24 * 3600
_BUCHHOLZ = {TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT_1}
_ROUND_ROBIN_TIE_BREAKS = (
    TieBreak.DIRECT_ENCOUNTER,
    TieBreak.WINS,
    TieBreak.SONNEBORN_BERGER,
    TieBreak.KOYA,
)

Interval = Annotated[float, Field(ge=0, le=_LONGEST_INTERVAL_S)]


class HallFields(Group):
    systems = frozenset(System) - {System.ARENA}

    over_the_board: bool | None = Field(None, description="No clock starts; results are entered")


class RoundsFields(Group):
    systems = frozenset({System.SWISS, System.ROUND_ROBIN})
    tolerated = frozenset({"round_interval", "playoff"})

    round_interval: Interval | Literal["manual"] | None = Field(None, description="Seconds")
    tie_breaks: list[TieBreak] | None = Field(None, max_length=len(TieBreak))
    playoff: bool | None = Field(None, description="Play off a tie for first")
    playoff_two: Ladder | None = None
    playoff_three: Ladder | None = None
    playoff_four: Ladder | None = None

    def _rounds(self, settings: TournamentSettings, over_the_board: bool) -> RoundsOptions:
        old = settings.rounds
        interval_ms = None if over_the_board and not settings.over_the_board else old.interval_ms
        if self.round_interval is not None:
            interval_ms = None if self.round_interval == "manual" else ms(self.round_interval)
        if settings.system is System.ROUND_ROBIN and _BUCHHOLZ & set(self.tie_breaks or ()):
            raise bad("tieBreaks", "Buchholz cannot part players who all met the same opponents")
        three = _ladder("playoffThree", self.playoff_three, old.ladders.three)
        if len(three) < 2 or any(stage.games != 2 for stage in three[:-1]):
            raise bad("playoffThree", "give round robins of two games each, then a last stage")
        return replace(
            old,
            interval_ms=interval_ms,
            tie_breaks=tuple(dict.fromkeys(self.tie_breaks or old.tie_breaks)),
            playoff=given(self.playoff, old.playoff),
            ladders=Ladders(
                _ladder("playoffTwo", self.playoff_two, old.ladders.two),
                three,
                _ladder("playoffFour", self.playoff_four, old.ladders.four),
            ),
        )


class SwissFields(Group):
    systems = frozenset({System.SWISS})
    tolerated = frozenset({"nb_rounds"})

    nb_rounds: Annotated[int, Field(ge=1, le=30)] | None = None
    max_byes: Annotated[int, Field(ge=0, le=30)] | None = Field(
        None, description="Half-point byes that a player may ask for"
    )

    def _swiss(self, old: RoundsOptions) -> RoundsOptions:
        count, most_byes = given(self.nb_rounds, old.count), given(self.max_byes, old.most_byes)
        return replace(old, count=count, most_byes=most_byes)


class RoundRobinFields(Group):
    systems = frozenset({System.ROUND_ROBIN})

    double_round_robin: bool | None = None

    def _round_robin(self, old: RoundsOptions) -> RoundsOptions:
        return replace(old, double=given(self.double_round_robin, old.double))

    def _for_round_robin(self, usual: TournamentSettings) -> TournamentSettings:
        rounds = replace(usual.rounds, count=0, tie_breaks=_ROUND_ROBIN_TIE_BREAKS)
        return replace(usual, rounds=rounds)


def _ladder(field: str, text: str | None, old: tuple[Stage, ...]) -> tuple[Stage, ...]:
    return parse_ladder(field, text) if text else old
