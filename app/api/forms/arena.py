"""An arena's own fields."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.api.forms.fields import Group, given, ms
from arena.tournament.settings import ArenaOptions, PairBy, System


class ArenaFields(Group):
    systems = frozenset({System.ARENA})
    tolerated = frozenset({"minutes", "berserkable", "streakable"})

    minutes: Annotated[float, Field(ge=0.01, le=7 * 24 * 60)] | None = None
    berserkable: bool | None = None
    streakable: bool | None = None
    pair_by: PairBy | None = None

    def _arena(self, old: ArenaOptions) -> ArenaOptions:
        return replace(
            old,
            duration_ms=old.duration_ms if self.minutes is None else ms(self.minutes * 60),
            berserkable=given(self.berserkable, old.berserkable),
            streakable=given(self.streakable, old.streakable),
            pair_by=given(self.pair_by, old.pair_by),
        )
