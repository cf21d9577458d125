from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.features.tournaments.formats import FormatFields
from app.transport.fields import given, ms
from arena.errors import bad
from arena.formats.arena.options import ArenaOptions, PairBy
from arena.tournament.settings import TournamentSettings
from clocks.time_control import TimeControl


class ArenaFields(FormatFields):
    ignores = frozenset()
    takes_battles = True

    minutes: Annotated[float, Field(ge=0.01, le=7 * 24 * 60)] | None = Field(
        None, description="An arena's length, which it must have"
    )
    berserkable: bool | None = Field(None, description="In an arena; by default true")
    streakable: bool | None = Field(None, description="In an arena; by default true")
    pair_by: PairBy | None = Field(None, description="In an arena; by default `rating`")
    handicap: bool | None = Field(
        None, description="In an arena: time odds by the gap in rating. Unrated, with no berserk"
    )

    @staticmethod
    def usual_first_move_ms(control: TimeControl) -> int:
        return control.first_move_ms

    def require_for_new(self, usual: TournamentSettings) -> None:
        if self.minutes is None:
            raise bad("minutes", "say how long the arena lasts", code="badField.noLength")

    def applied_to(self, settings: TournamentSettings) -> TournamentSettings:
        old: ArenaOptions = settings.options
        options = ArenaOptions(
            duration_ms=old.duration_ms if self.minutes is None else ms(self.minutes * 60),
            berserkable=given(self.berserkable, old.berserkable),
            streakable=given(self.streakable, old.streakable),
            pair_by=given(self.pair_by, old.pair_by),
            handicap=given(self.handicap, old.handicap),
        )
        if not options.handicap:
            return replace(settings, options=options)
        if settings.time_control.is_armageddon:
            raise bad(
                "handicap", "Armageddon has odds of its own", code="badField.handicapInArmageddon"
            )
        return replace(settings, options=replace(options, berserkable=False), rated=False)
