"""The fields of `POST /api/tournament`, and of an edit, where a field left out keeps its value."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal, Self
from zoneinfo import available_timezones

from pydantic import Field, model_validator

from app.api.forms.arena import ArenaFields
from app.api.forms.clock import ClockFields, usual_first_move_ms
from app.api.forms.entry import EntryFields
from app.api.forms.fields import (
    YEAR_MINUTES,
    Group,
    bad,
    given,
    ms,
    one_line,
    refuse_other_games,
    refuse_unknown,
)
from app.api.forms.knockout import USUAL_CUP_CLOCK, KnockoutFields
from app.api.forms.prizes import PrizeFields
from app.api.forms.rounds import HallFields, RoundRobinFields, RoundsFields, SwissFields
from app.api.forms.unsupported import UnsupportedConditions
from arena.formats.championship import CHAMPIONSHIP
from arena.tournament.settings import ChatFor, System, TournamentSettings

_USUAL_WAIT_MINUTES = 5
#: A start date this little in the past means "now".
_START_SLACK_MS = 60_000


class TournamentForm(
    ClockFields,
    EntryFields,
    ArenaFields,
    HallFields,
    RoundsFields,
    SwissFields,
    RoundRobinFields,
    KnockoutFields,
    PrizeFields,
    UnsupportedConditions,
):
    name: Annotated[str, Field(max_length=80)] | None = None
    description: Annotated[str, Field(max_length=2000)] | None = None
    system: System | None = None
    preset: Literal["championship"] | None = Field(None, description="Settings to start from")
    trophy: Annotated[str, Field(max_length=80)] | None = None
    wait_minutes: Annotated[float, Field(ge=0, le=YEAR_MINUTES)] | None = None
    start_date: float | None = Field(None, description="Milliseconds since 1970")
    rated: bool | None = None
    has_chat: bool | None = None
    chat_for: ChatFor | None = Field(None, description="In a team's tournament")
    time_zone: str | None = Field(None, max_length=60, description="An IANA name; by default UTC")
    hidden: bool | None = Field(None, description="Admins only: take it out of every list")
    publish_names: bool | None = Field(None, description="Admins only: show real names to all")
    reason: str | None = Field(None, max_length=500, description="Why `nbRounds` changes in play")
    variant: str | None = Field(None, description="Only `standard`")
    position: str | None = Field(None, description="Only the usual starting position")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, values: Any) -> Any:
        return refuse_unknown(cls, values)

    def settings(
        self, creator: str, now_ms: int, old: TournamentSettings | None = None
    ) -> TournamentSettings:
        """The settings asked for: those of a new tournament, or `old` as edited."""
        refuse_other_games(self.variant, self.position, "position")
        if old is None:
            old = self._usual(creator, now_ms + ms(_USUAL_WAIT_MINUTES * 60))
        elif self.preset:
            raise bad("preset", "only a new tournament can start from one")
        return self._for_system(old.system)._applied_to(old, now_ms)

    def _applied_to(self, old: TournamentSettings, now_ms: int) -> TournamentSettings:
        control, entry = self._time_control(old.time_control), self._entry(old.entry)
        knockout = self._knockout(old.knockout)
        if knockout.ladder:
            control = knockout.ladder[0].time_control
        follows_password = self.password is not None and entry.password != old.entry.password
        over_the_board = given(self.over_the_board, old.over_the_board)
        if over_the_board and self.rated:
            raise bad("rated", "games played over the board are not rated on the server")
        rated = given(self.rated, old.rated) and not (control.is_armageddon or over_the_board)
        rounds = self._round_robin(self._swiss(self._rounds(old, over_the_board)))
        return replace(
            old,
            name=one_line(self.name or "") or old.name,
            description=given(self.description, old.description),
            system=given(self.system, old.system),
            time_control=control,
            starts_ms=self._starts_ms(now_ms, old.starts_ms),
            first_move_ms=self._first_move_ms(control, old),
            rated=rated,
            private=given(self.private, bool(entry.password) if follows_password else old.private),
            has_chat=given(self.has_chat, old.has_chat),
            chat_for=given(self.chat_for, old.chat_for),
            time_zone=_known_zone(self.time_zone) if self.time_zone else old.time_zone,
            hidden=given(self.hidden, old.hidden),
            publish_names=given(self.publish_names, old.publish_names),
            entry=entry,
            arena=self._arena(old.arena),
            over_the_board=over_the_board,
            rounds=rounds,
            knockout=knockout,
            prizes=self._prizes(old.prizes, rated=rated),
            trophy=one_line(given(self.trophy, old.trophy)),
        )

    def _usual(self, creator: str, starts_ms: int) -> TournamentSettings:
        """What a new tournament has wherever this form is silent."""
        if self.system is System.CHALLENGE:
            raise bad("system", "a challenge is made at /api/challenge/{name}")
        if self.preset:
            system = given(self.system, CHAMPIONSHIP.system)
            if system not in RoundsFields.systems:
                raise bad("preset", "the championship is a Swiss or a round robin")
            usual = replace(CHAMPIONSHIP, system=system, starts_ms=starts_ms)
        else:
            system = given(self.system, System.ARENA)
            is_silent = system is System.KNOCKOUT and self.clock_time is None
            control = self._time_control(USUAL_CUP_CLOCK if is_silent else None)
            first_move_ms = usual_first_move_ms(system, control)
            name = f"{creator}'s tournament"
            usual = TournamentSettings(name, control, starts_ms, first_move_ms, system)
        if system is System.ARENA and self.minutes is None:
            raise bad("minutes", "say how long the arena lasts")
        if system is System.SWISS and not (self.nb_rounds or usual.rounds.count):
            raise bad("nbRounds", "say how many rounds there are")
        return self._for_round_robin(usual) if system is System.ROUND_ROBIN else usual

    def _for_system(self, system: System) -> Self:
        """This form less the other systems' fields, which are refused unless tolerated."""
        ignored: dict[str, None] = {}
        for group in TournamentForm.__bases__:
            if issubclass(group, Group) and system not in group.systems:
                for name, field in group.model_fields.items():
                    if name in group.tolerated and system is not System.ARENA:
                        ignored[name] = None
                    elif getattr(self, name) not in (None, "", []):
                        raise bad(field.alias or name, f"this does not apply to system={system}")
        return self.model_copy(update=ignored)

    def _starts_ms(self, now_ms: int, old_ms: int) -> int:
        if self.start_date is None:
            return old_ms if self.wait_minutes is None else now_ms + ms(self.wait_minutes * 60)
        if self.start_date == old_ms:
            return old_ms
        if self.start_date < now_ms - _START_SLACK_MS:
            raise bad("startDate", "this is in the past (it counts milliseconds since 1970)")
        if self.start_date > now_ms + ms(YEAR_MINUTES * 60):
            raise bad("startDate", "this is more than a year away")
        return max(round(self.start_date), now_ms)


_zones = cache(available_timezones)


def _known_zone(name: str) -> str:
    if name not in _zones():
        raise bad("timeZone", f"{name!r} is not a time zone such as Europe/Paris")
    return name
