"""The fields of `POST /api/tournament`, and of an edit, where a field left out keeps its value."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal
from zoneinfo import available_timezones

from pydantic import Field, create_model, model_validator

from app.features.tournaments.fields.clock import ClockFields
from app.features.tournaments.fields.entry import EntryFields
from app.features.tournaments.fields.start import StartFields
from app.features.tournaments.fields.teams import TeamFields
from app.features.tournaments.fields.unsupported import UnsupportedConditions
from app.features.tournaments.formats import FormatFields, views
from app.transport.fields import (
    YEAR_MINUTES,
    given,
    ms,
    one_line,
    refuse_unknown,
)
from arena.errors import bad
from arena.formats import KINDS
from arena.tournament.settings import TournamentSettings

_USUAL_WAIT_MINUTES = 5
#: A start date this little in the past means "now".
_START_SLACK_MS = 60_000


class TournamentForm(ClockFields, EntryFields, StartFields, TeamFields, UnsupportedConditions):
    """The fields of every format. `whole_form` adds those of each."""

    name: Annotated[str, Field(max_length=80)] | None = None
    description: Annotated[str, Field(max_length=2000)] | None = None
    system: str | None = None
    preset: Literal["championship"] | None = Field(
        None,
        description="Settings to start from, for a new Swiss or round robin. It needs no"
        " other field",
    )
    trophy: Annotated[str, Field(max_length=80)] | None = Field(
        None, description="The name of a trophy that the winner goes on"
    )
    wait_minutes: Annotated[float, Field(ge=0, le=YEAR_MINUTES)] | None = Field(
        None, description="From now to the start; by default 5"
    )
    start_date: float | None = Field(None, description="Milliseconds since 1970")
    rated: bool | None = Field(
        None,
        description="By default true, unless Armageddon. In a hall it needs an admin or arbiter",
    )
    has_chat: bool | None = Field(None, description="By default true")
    spectator_delay: Annotated[float, Field(ge=0, le=3_600)] | None = Field(
        None, description="Seconds for which moves are held back from spectators; by default 0"
    )
    time_zone: str | None = Field(None, max_length=60, description="An IANA name; by default UTC")
    series: str | None = Field(
        None, max_length=40, description="The id of a series of yours, in whose table it counts"
    )
    hidden: bool | None = Field(None, description="Moderators only: take it out of every list")
    publish_names: bool | None = Field(None, description="Admins only: show real names to all")
    official: bool | None = Field(
        None,
        description="Admins and trusted arbiters only: list it first. By default, true for theirs",
    )
    reason: str | None = Field(None, max_length=500, description="Why `nbRounds` changes in play")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, values: Any) -> Any:
        return refuse_unknown(cls, values)

    def new_settings(self, creator: str, now_ms: int) -> TournamentSettings:
        system = given(self.system, "swiss" if self.preset else "arena")
        own, starts_ms = self._own_fields(system), now_ms + ms(_USUAL_WAIT_MINUTES * 60)
        if self.preset:
            usual = replace(own.championship(), starts_ms=starts_ms)
        else:
            control = self.time_control(own.usual_clock if self.clock_time is None else None)
            name, first_move_ms = f"{creator}'s tournament", own.usual_first_move_ms(control)
            options = KINDS[system].options()
            usual = TournamentSettings(name, control, starts_ms, first_move_ms, system, options)
        own.require_for_new(usual)
        if self.battle_host and not own.takes_battles:
            raise bad(
                "teamBattleByTeam",
                "only an arena can be a team battle",
                code="badField.battleNotArena",
            )
        return self._applied_to(usual, now_ms)

    def like(self, model: TournamentSettings, now_ms: int) -> TournamentSettings:
        """A new tournament that takes from `model` whatever is not given."""
        return self.edited(replace(model, starts_ms=now_ms + ms(_USUAL_WAIT_MINUTES * 60)), now_ms)

    def edited(self, old: TournamentSettings, now_ms: int) -> TournamentSettings:
        if self.preset:
            raise bad(
                "preset", "only a new tournament can start from one", code="badField.presetInEdit"
            )
        return self._applied_to(old, now_ms)

    def _applied_to(self, old: TournamentSettings, now_ms: int) -> TournamentSettings:
        own = self._own_fields(old.system)
        control, entry = self.time_control(old.time_control), self.entry(old.entry)
        was_usual = old.first_move_ms == own.usual_first_move_ms(old.time_control)
        follows_password = self.password is not None and entry.password != old.entry.password
        shared = replace(
            old,
            name=one_line(self.name or "") or old.name,
            description=given(self.description, old.description),
            system=given(self.system, old.system),
            time_control=control,
            setup=self.setup(old.setup),
            starts_ms=self._starts_ms(now_ms, old.starts_ms),
            first_move_ms=self.first_move_ms(
                own.usual_first_move_ms(control), None if was_usual else old.first_move_ms
            ),
            rated=given(self.rated, old.rated),
            private=given(self.private, bool(entry.password) if follows_password else old.private),
            has_chat=given(self.has_chat, old.has_chat),
            chat_for=given(self.chat_for, old.chat_for),
            time_zone=known_zone(self.time_zone) if self.time_zone else old.time_zone,
            series=given(self.series, old.series),
            official=given(self.official, old.official),
            hidden=given(self.hidden, old.hidden),
            publish_names=given(self.publish_names, old.publish_names),
            entry=entry,
            spectator_delay_ms=ms(given(self.spectator_delay, old.spectator_delay_ms / 1000)),
            trophy=one_line(given(self.trophy, old.trophy)),
        )
        settings = own.applied_to(shared)
        return replace(settings, rated=settings.rated and settings.can_be_rated)

    def unrated_in_a_hall(self, settings: TournamentSettings) -> TournamentSettings:
        """For an organiser whose word moves no rating."""
        if not (settings.over_the_board and settings.rated):
            return settings
        if self.rated or getattr(self, "rating_prize", None):
            raise bad(
                "rated" if self.rated else "ratingPrize",
                "only an admin or a trusted arbiter can have games rated over the board",
                code="badField.ratedInHall",
            )
        return replace(settings, rated=False, prizes=replace(settings.prizes, gain_cents=0))

    def _own_fields(self, system: str) -> FormatFields:
        own = views()[system].fields
        for name, field in _format_fields().items():
            is_foreign = name not in own.model_fields and name not in own.ignores
            if is_foreign and getattr(self, name) not in (None, "", []):
                raise bad(
                    field.alias or name,
                    "this does not apply to system={system}",
                    code="badField.otherSystem",
                    system=system,
                )
        return own.model_construct(**{name: getattr(self, name) for name in own.model_fields})

    def _starts_ms(self, now_ms: int, old_ms: int) -> int:
        if self.start_date is None:
            return old_ms if self.wait_minutes is None else now_ms + ms(self.wait_minutes * 60)
        if self.start_date == old_ms:
            return old_ms
        if self.start_date < now_ms - _START_SLACK_MS:
            raise bad(
                "startDate",
                "this is in the past (it counts milliseconds since 1970)",
                code="badField.past",
            )
        if self.start_date > now_ms + ms(YEAR_MINUTES * 60):
            raise bad("startDate", "this is more than a year away", code="badField.farAway")
        return max(round(self.start_date), now_ms)


_zones = cache(available_timezones)


def known_zone(name: str) -> str:
    if name not in _zones():
        raise bad(
            "timeZone",
            "'{name}' is not a time zone such as Europe/Paris",
            code="badField.timeZone",
            name=name,
        )
    return name


@cache
def _format_fields() -> dict[str, Any]:
    return {n: field for view in views().values() for n, field in view.fields.model_fields.items()}


@cache
def whole_form() -> type[TournamentForm]:
    system: Any = Literal[tuple(KINDS)]
    fields: dict[str, Any] = {name: (f.annotation, f) for name, f in _format_fields().items()}
    fields["system"] = (system | None, Field(None, description="By default `arena`"))
    return create_model("TournamentForm", __base__=TournamentForm, **fields)
