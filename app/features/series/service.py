"""What an organiser does with a series."""

import asyncio
import secrets
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

from sqlalchemy import Connection

from app.engine.cluster.time import ServerTime
from app.engine.tournament.hosted import LiveTournaments
from app.engine.tournament.hosts import id_for
from app.features.community.service import Community
from app.features.series import policy, store
from app.features.series.fields import SeriesForm, changed_fields, event_form
from app.features.series.planner import Planner, is_to_come
from app.features.series.schedule import instant, read_local
from app.features.series.seasons import Seasons
from app.features.series.series import Date, Series, upcoming
from app.features.tournaments.fields.form import whole_form
from app.features.tournaments.service import Organising
from app.platform.errors import Forbidden, NotFound, TooMany
from app.platform.identity.caller import Caller
from app.platform.identity.powers import Power
from app.platform.redis.resends import Attempt
from app.platform.sql.database import Database
from app.platform.sql.dialects import Lock, hold
from app.transport.fields import YEAR_MINUTES
from arena.errors import Refused, bad

MOST_OPEN = 20
#: A date can be skipped or moved if it is among the next so many.
_REACH = 100


class SeriesDesk:
    def __init__(
        self,
        database: Database,
        organising: Organising,
        tournaments: LiveTournaments,
        planner: Planner,
        seasons: Seasons,
        community: Community,
        time: ServerTime,
    ) -> None:
        self._database, self._organising, self._tournaments = database, organising, tournaments
        self._planner, self._seasons, self._time = planner, seasons, time
        self._community = community
        organising.before_joining_series.append(self._run_by)

    async def create(self, caller: Caller, form: SeriesForm, attempt: Attempt) -> str:
        self._organising.require_organiser(caller, form)
        self._community.require_clean(seasonTrophy=form.season_trophy)
        now_ms = self._time.now_ms()
        blank = Series(id_for(attempt), caller.user.id, caller.scopes, now_ms, {})
        series = await self._checked(caller, form.applied_to(blank, now_ms))

        def create(connection: Connection) -> None:
            hold(connection, Lock.SERIES)
            own = store.load_own(connection, caller.user.id)
            if any(each.id == series.id for each in own):
                return
            if sum(each.finished_ms is None for each in own) >= MOST_OPEN and not caller.is_admin:
                raise TooMany(
                    "You have {limit} series; end one first", code="tooManySeries", limit=MOST_OPEN
                )
            store.save(connection, series)

        await self._database.write(create)
        await self._planner.plan(series.id)
        return series.id

    async def edit(self, caller: Caller, id: str, form: SeriesForm) -> None:
        """The events that have not started follow, and keep their entrants."""
        old, now_ms = await self._run_by(caller, id), self._time.now_ms()
        self._community.require_clean(seasonTrophy=form.season_trophy)
        new = form.applied_to(old, now_ms)
        changes = changed_fields(old, new)
        if changes or new.schedule not in (None, old.schedule):
            self._organising.require_organiser(caller, form)
            new = await self._checked(await self._planner.organiser(new), new)
        made = await self._made(id, now_ms)
        for date in made if changes else ():
            await self._edit_event(caller, date, changes)
        moves = list(zip_longest(made, _first_dates(new, now_ms, len(made))))
        if new.schedule == old.schedule:
            moves = []
        for date, to in moves:
            if to:
                await self._edit_event(caller, date, {"startDate": to.starts_ms})

        def save(connection: Connection) -> None:
            store.lock(connection, id)
            store.save(connection, replace(new, due_ms=now_ms))
            if new.schedule != old.schedule:
                store.forget_dates_after(connection, id, now_ms)
                store.save_dates(
                    connection, id, [replace(to, seed=d.seed) for d, to in moves if to]
                )

        await self._database.write(save)
        for date, to in moves:
            if to is None:
                await self._planner.call_off(date, caller.user.name)
        await self._planner.plan(id)

    async def change_date(
        self, caller: Caller, id: str, name: str, *, skip: bool, start: str | None
    ) -> None:
        """With neither `skip` nor `start`, it goes back to what the rule says."""
        series, now_ms = await self._run_by(caller, id), self._time.now_ms()
        stored = await self._database.read(lambda c: store.load_dates(c, id, now_ms))
        coming = upcoming(series, stored, now_ms, _REACH)
        found = [date for date in coming if name in (date.name, date.name[:10])]
        if len(found) != 1:
            raise NotFound("The series has no such date to come", code="noSuchDate")
        date, zone = found[0], series.time_zone
        starts_ms = instant(read_local("start", start or date.name, zone), zone)
        if skip:
            starts_ms = date.starts_ms
        elif not now_ms < starts_ms < now_ms + YEAR_MINUTES * 60_000 and (start or date.seed):
            raise bad("start", "choose a time in the next year", code="badField.nextYear")
        live = await self._tournaments.find(date.tournament or "")
        if live and not is_to_come(live.state) and not live.state.is_cancelled:
            raise Refused("That event has started", code="alreadyStarted.date")
        # An event that was called off cannot come back, so its date gets a new one.
        is_kept = not (skip or (live and live.state.is_cancelled))
        if live and is_kept:
            await self._edit_event(caller, date, {"startDate": starts_ms})

        def save(connection: Connection) -> Date:
            store.set_due(connection, store.lock(connection, id).id, now_ms, None)
            known = store.load_dates(connection, id, now_ms)
            was = next((each for each in known if each.name == date.name), date)
            store.save_dates(
                connection, id, [Date(was.name, starts_ms, skip, was.seed if is_kept else None)]
            )
            return was

        was = await self._database.write(save)
        if not is_kept:
            await self._planner.call_off(was, caller.user.name)
        await self._planner.plan(id)

    async def remove(self, caller: Caller, id: str) -> None:
        """Its events to come are called off. The others stay. A moderator may do it too."""
        if caller.is_moderator:
            caller.require_moderator()
        else:
            await self._run_by(caller, id)
        for date in await self._made(id, self._time.now_ms()):
            await self._planner.call_off(date, caller.user.name)
        await self._database.write(lambda c: store.remove(c, store.lock(c, id).id))

    async def _run_by(self, caller: Caller, id: str) -> Series:
        series = await self._seasons.visible(caller, id)
        caller.require("tournament:write")
        if not policy.may_run(caller, series):
            raise Forbidden("Only the series' organiser may do this", code="notOrganiser.series")
        if caller.user.id != series.creator_id:
            caller.use(Power.ADMIN)
        return series

    async def _checked(self, organiser: Caller, series: Series) -> Series:
        """Refuse now what would keep its events from being created."""
        now_ms, fields = self._time.now_ms(), series.fields
        private = bool(fields.get("private", fields.get("password")) or fields.get("hidden"))
        if schedule := series.schedule:
            await asyncio.to_thread(schedule.check)
            await self._organising.settings_for(organiser, event_form(series, now_ms))
        return replace(series, private=private, due_ms=now_ms)

    async def _made(self, id: str, now_ms: int) -> list[Date]:
        """The dates whose events are still to come."""
        return [
            date
            for date in await self._database.read(lambda c: store.load_dates(c, id, now_ms))
            if date.tournament and date.starts_ms > now_ms
            if (live := await self._tournaments.find(date.tournament)) and is_to_come(live.state)
        ]

    async def _edit_event(self, caller: Caller, date: Date, fields: Mapping[str, Any]) -> None:
        form, attempt = (
            whole_form().model_validate(dict(fields)),
            Attempt(secrets.token_urlsafe(12)),
        )
        await self._organising.edit(caller, date.tournament or "", form, attempt)


def _first_dates(series: Series, now_ms: int, most: int) -> list[Date]:
    dates = islice(series.schedule.dates(now_ms), most) if series.schedule else ()
    return [Date(name, at_ms) for name, at_ms in dates if at_ms < now_ms + YEAR_MINUTES * 60_000]
