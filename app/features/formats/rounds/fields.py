"""The fields that a Swiss and a round robin share."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.features.formats.fixtures.fields import HallFields, Ladder, parse_ladder
from app.features.formats.rounds.prize_fields import PrizeFields
from app.transport.fields import given, ms
from arena.errors import bad
from arena.tournament.fixtures.match import Stage
from arena.tournament.fixtures.playoff import Ladders
from arena.tournament.rounds.options import RoundsOptions
from arena.tournament.settings import TournamentSettings
from pairing.fide import TieBreak

_LONGEST_INTERVAL_S = 31 * 24 * 3600

Interval = Annotated[float, Field(ge=0, le=_LONGEST_INTERVAL_S)]


class RoundsFields(HallFields, PrizeFields):
    round_interval: Interval | Literal["manual"] | None = Field(
        None,
        description="Seconds from a round's last result to the next round; by default 30,"
        " or `manual` over the board",
    )
    tie_breaks: list[TieBreak] | None = Field(
        None, max_length=len(TieBreak), description="In order. A round robin takes no Buchholz"
    )
    playoff: bool | None = Field(None, description="Play off a tie for first")
    playoff_two: Ladder | None = Field(
        None, description="The ladder for two; by default `2x20+10,2x10+10,5/4+3`"
    )
    playoff_three: Ladder | None = Field(
        None, description="For three; by default `2x15+10,2x10+10,5/4+3`"
    )
    playoff_four: Ladder | None = Field(
        None, description="For each match of four; by default as for three"
    )

    def applied_to(self, settings: TournamentSettings) -> TournamentSettings:
        old: RoundsOptions = settings.options
        moves_to_a_hall = self.over_the_board and not settings.over_the_board
        interval_ms = None if moves_to_a_hall else old.interval_ms
        if self.round_interval is not None:
            interval_ms = None if self.round_interval == "manual" else ms(self.round_interval)
        three = _ladder("playoffThree", self.playoff_three, old.ladders.three)
        if len(three) < 2 or any(stage.games != 2 for stage in three[:-1]):
            raise bad(
                "playoffThree",
                "give round robins of two games each, then a last stage",
                code="badField.playoffOfThree",
            )
        options = replace(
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
        settings = super().applied_to(settings)
        prizes = self.prizes_from(settings.prizes, rated=settings.rated and settings.can_be_rated)
        return replace(settings, options=options, prizes=prizes)


def _ladder(field: str, text: str | None, old: tuple[Stage, ...]) -> tuple[Stage, ...]:
    return parse_ladder(field, text) if text else old
