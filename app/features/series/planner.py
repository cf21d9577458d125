"""Creates the events of every series ahead of their dates, as their organiser would."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection

from app.engine.cluster.time import ServerTime
from app.engine.tournament.hosted import LiveTournaments
from app.features.accounts.service import Accounts
from app.features.roster.service import Roster
from app.features.series import store
from app.features.series.fields import event_form
from app.features.series.series import Date, Series, upcoming
from app.features.teams.service import Teams
from app.features.tournaments.service import Organising
from app.platform.errors import NotFound, Unavailable
from app.platform.identity.caller import INSIDE, Caller
from app.platform.sql.database import Database
from app.platform.tasks import Duties, for_each, repeat
from app.transport.refusals import told
from app.transport.wire import text
from arena.errors import Refused
from arena.tournament import control
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament

_DAY_MS = 86_400_000
#: The next event is created up to a year ahead, and the two after it two weeks ahead.
_LEADS_MS = (365 * _DAY_MS, 14 * _DAY_MS, 14 * _DAY_MS)
_ROUND_S = 15
_RETRY_MS = 600_000


class Planner:
    def __init__(
        self,
        database: Database,
        accounts: Accounts,
        roster: Roster,
        teams: Teams,
        organising: Organising,
        tournaments: LiveTournaments,
        time: ServerTime,
        duties: Duties,
    ) -> None:
        self._database, self._accounts, self._time = database, accounts, time
        self._organising, self._tournaments = organising, tournaments
        self._roster, self._teams = roster, teams
        duties.spawn(repeat(self._make_round, 0))

    async def _make_round(self) -> None:
        await asyncio.sleep(_ROUND_S)
        now_ms = self._time.now_ms()
        await for_each(await self._database.read(lambda c: store.due(c, now_ms)), self.plan)

    async def organiser(self, series: Series) -> Caller:
        """With the rights that they have today."""
        user = await self._accounts.get(series.creator_id)
        member, roles = await self._roster.member(user), await self._teams.roles(user.id)
        teams = {team: role for team, role in roles.items() if role in INSIDE}
        return Caller(user, series.scopes, bool(member and member.is_member), teams)

    async def plan(self, id: str) -> None:
        """Any number of nodes may do this at once, or stop half-way."""
        with suppress(NotFound):
            series, dates, due_ms = await self._database.write(lambda c: self._claim(c, id))
            problem = None
            try:
                for date in dates:
                    await self._create(series, date)
            except Unavailable:
                raise
            except Refused as refusal:
                due_ms, problem = self._time.now_ms() + _RETRY_MS, text(told(refusal))

            def close(connection: Connection) -> list[Date]:
                # A change made meanwhile has left it due.
                if store.lock(connection, id) == series:
                    store.set_due(connection, id, due_ms, problem)
                return store.load_dates(connection, id, self._time.now_ms())

            kept = {date.seed for date in await self._database.write(close)}
            for date in dates:
                if date.seed not in kept:
                    await self.call_off(date, series.creator_id)

    async def call_off(self, date: Date, by: str) -> None:
        """Its event, if it has one that has not started."""

        def cancel(tournament: Tournament, now_ms: int) -> list[Fact]:
            return control.cancel(tournament, now_ms, by=by) if is_to_come(tournament) else []

        if date.tournament and (live := await self._tournaments.find(date.tournament)):
            await self._tournaments.submit(live, cancel)

    def _claim(self, connection: Connection, id: str) -> tuple[Series, list[Date], int | None]:
        """The dates that should have an event now, and when that will next change."""
        series, now_ms = store.lock(connection, id), self._time.now_ms()
        found = upcoming(series, store.load_dates(connection, id, now_ms), now_ms, len(_LEADS_MS))
        played = [date for date in found if not date.skipped]
        opens_ms = {d: d.starts_ms - lead for d, lead in zip(played, _LEADS_MS, strict=False)}
        dates = [
            replace(date, seed=date.seed or secrets.token_urlsafe(12))
            for date, at_ms in opens_ms.items()
            if at_ms <= now_ms
        ]
        store.save_dates(connection, id, dates)
        changes_ms = [*opens_ms.values(), *(date.starts_ms for date in played)]
        return series, dates, min((at_ms for at_ms in changes_ms if at_ms > now_ms), default=None)

    async def _create(self, series: Series, date: Date) -> None:
        assert date.attempt and date.tournament
        if not await self._tournaments.find(date.tournament):
            form = event_form(series, date.starts_ms)
            organiser = await self.organiser(series)
            self._accounts.require_active(organiser.user)
            await self._organising.create(organiser, form, date.attempt)


def is_to_come(tournament: Tournament) -> bool:
    return tournament.started_ms is None and tournament.end_called_ms is None
