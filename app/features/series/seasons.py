"""A series as one reader sees it. Its table is never stored: it follows from its events."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import msgspec
from msgspec.structs import asdict

from app.engine.cluster.time import ServerTime
from app.engine.tournament.hosted import LiveTournaments
from app.features.accounts.service import Accounts
from app.features.formats.knockout.service import Cups
from app.features.history import summary
from app.features.history.listings import Listed, Listings
from app.features.history.schemas import Champion, WonTournament
from app.features.history.trophies import Engraving
from app.features.roster.copy import RosterCopy
from app.features.series import policy, schemas, store
from app.features.series.planner import is_to_come
from app.features.series.schedule import local_time, spelled
from app.features.series.series import Date, Series, upcoming
from app.features.tournaments.policy import may_find
from app.features.tournaments.schemas import Winner
from app.features.tournaments.sight import Sight
from app.platform.errors import NotFound
from app.platform.identity.caller import Caller
from app.platform.sql.database import Database
from app.transport.refusals import Refusal
from app.transport.steps import gathered
from app.transport.turns import in_slices
from app.transport.wire import plain
from arena.season import Finish, Line, season_table
from arena.tournament.tournament import Tournament

_LISTED = 200
_EVENTS_A_READ = 5


@dataclass(frozen=True, slots=True)
class Season:
    series: Series
    creator: str
    events: Sequence[Listed]
    table: Sequence[Line]
    sight: Sight

    @property
    def champions(self) -> list[Winner]:
        return [
            Winner(
                id=line.name.lower(), name=line.name, display_name=self.sight.real_name(line.name)
            )
            for line in (self.table if self.series.finished_ms else ())
            if line.rank == 1
        ]


class Seasons:
    def __init__(
        self,
        database: Database,
        tournaments: LiveTournaments,
        listings: Listings,
        accounts: Accounts,
        roster: RosterCopy,
        cups: Cups,
        time: ServerTime,
    ) -> None:
        self._database, self._tournaments, self._listings = database, tournaments, listings
        self._accounts, self._roster, self._time = accounts, roster, time
        listings.more_trophies.append(self._engravings)
        cups.other_rankings.append(self._ranking)

    async def visible(self, caller: Caller | None, id: str) -> Series:
        series = await self._database.read(partial(store.load, id=id))
        if not await self._may_see(caller, series):
            raise store.no_such_series()
        return series

    async def listed(self, caller: Caller | None) -> schemas.SeriesList:
        """The reader's own come first."""
        found = await self._database.read(partial(store.load_latest, most=_LISTED))
        own = (
            await self._database.read(lambda c: store.load_own(c, caller.user.id)) if caller else []
        )
        unique = {series.id: series for series in (*own, *found)}.values()
        return schemas.SeriesList([_line(s) for s in unique if await self._may_see(caller, s)])

    async def season(self, caller: Caller | None, id: str) -> Season:
        return await self._season(caller, await self.visible(caller, id))

    async def page(
        self, caller: Caller | None, id: str, most_dates: int = 10
    ) -> schemas.SeriesPage:
        season = await self.season(caller, id)
        series, sight, dates = (
            season.series,
            season.sight,
            await self._dates(season.series, most_dates),
        )
        lines = (self._listings.line(caller, event) for event in season.events)
        events = await in_slices(partial(gathered, lines))
        standing = await in_slices(lambda: gathered(_standing(x, sight) for x in season.table))
        problem = msgspec.json.decode(series.problem, type=Refusal) if series.problem else None
        organiser = schemas.SeriesOrganiser(fields=dict(series.fields), problem=problem)
        seen = [event.id for event in events]
        return schemas.SeriesPage(
            **asdict(_line(series)),
            description=series.fields.get("description", ""),
            dates=[date.starts_ms for date in dates if not date.skipped][:most_dates],
            schedule=[_date(date, series.time_zone, seen) for date in dates],
            tournaments=seen,
            events=events,
            standing=standing,
            champions=season.champions,
            organiser=organiser if policy.may_see_settings(caller, series) else None,
        )

    async def _may_see(self, caller: Caller | None, series: Series) -> bool:
        sees = bool(caller and series.private and await self._events(caller, series.id))
        return policy.may_see(caller, series, sees_an_event=sees)

    async def _events(self, caller: Caller | None, id: str) -> list[Listed]:
        """A live tournament has the last word on itself."""
        live = {each.id: each for each in self._tournaments.listed()}
        rows = await self._database.read(lambda c: store.archived_events(c, caller, id))
        found: list[Listed] = [row for row in rows if row.id not in live]
        found += (t for t in live.values() if t.settings.series == id and may_find(caller, t))
        return sorted(found, key=lambda event: (event.starts_ms, event.id))

    async def _season(self, caller: Caller | None, series: Series) -> Season:
        events = await self._events(caller, series.id)
        counted = [event for event in events if event.counts]
        finishes = {e.id: _finishes(e) if isinstance(e, Tournament) else [] for e in counted}
        stored = [event.id for event in counted if not isinstance(event, Tournament)]
        for start in range(0, len(stored), _EVENTS_A_READ):
            some = stored[start : start + _EVENTS_A_READ]
            finishes |= await self._database.read(partial(store.finishes, ids=some))
        creator = await self._accounts.find(series.creator_id)
        name = creator.name if creator else series.creator_id
        published = bool(counted) and all(map(_publishes_names, counted))
        sight = Sight.of_event(caller, name, self._roster, published=published)
        table = season_table(finishes, series.place_points, series.best_of)
        return Season(series, name, events, table, sight)

    async def _dates(self, series: Series, most: int) -> list[Date]:
        """An event that has been moved, started or called off on its own page is taken as it is."""
        now_ms, stored = self._time.now_ms(), []
        for date in await self._database.read(lambda c: store.load_dates(c, series.id, now_ms)):
            id = date.tournament if date.starts_ms > now_ms else None
            if id and (live := await self._tournaments.find(id)):
                event = live.state
                starts_ms = event.starts_ms if is_to_come(event) or event.is_cancelled else 0
                date = replace(date, starts_ms=starts_ms, skipped=event.is_cancelled)
            stored.append(date)
        return upcoming(series, stored, now_ms, most)

    async def _ranking(self, caller: Caller, id: str) -> dict[str, int] | None:
        try:
            return {line.name: line.rank for line in (await self.season(caller, id)).table}
        except NotFound:
            return None

    async def _engravings(self, caller: Caller | None) -> list[Engraving]:
        found = []
        for series in await self._database.read(store.load_won):
            if await self._may_see(caller, series):
                season = await self._season(caller, series)
                last_ms = max((event.starts_ms for event in season.events), default=0)
                won = WonTournament(series.id, series.name, last_ms, len(season.table), series=True)
                year = local_time(last_ms, series.time_zone).year
                for winner in season.champions:
                    champion = Champion(**asdict(winner), year=year, tournament=won)
                    found.append(Engraving(season.creator, series.trophy, champion))
        return found


def _publishes_names(event: Listed) -> bool:
    return (event.settings if isinstance(event, Tournament) else event).publish_names


def _finishes(tournament: Tournament) -> list[Finish]:
    """Nothing until it has finished."""
    return [
        Finish(name, tournament.rank(name), tournament.score(name))
        for name, entrant in (tournament.entrants.items() if tournament.first_finished_ms else ())
        if summary.last_game_ms(tournament, entrant) is not None
    ]


def _line(series: Series) -> schemas.SeriesLine:
    return schemas.SeriesLine(
        id=series.id,
        name=series.name,
        created_by=series.creator_id,
        private=series.private,
        repeat=series.repeat or None,
        first_start=series.first_start or None,
        time_zone=series.time_zone,
        best_of=series.best_of or None,
        place_points=list(map(plain, series.place_points)) or None,
        season_trophy=series.trophy or None,
        finished=series.finished_ms is not None,
    )


def _date(date: Date, time_zone: str, seen: Sequence[str]) -> schemas.SeriesDate:
    return schemas.SeriesDate(
        date=date.name,
        starts_at=date.starts_ms,
        skipped=date.skipped,
        moved=spelled(local_time(date.starts_ms, time_zone)) != date.name,
        tournament=date.tournament if date.tournament in seen else None,
    )


def _standing(line: Line, sight: Sight) -> schemas.SeasonLine:
    return schemas.SeasonLine(
        name=line.name,
        display_name=sight.real_name(line.name),
        rank=line.rank,
        score=plain(line.score),
        results=[
            schemas.SeasonResult(event, plain(points), event in line.dropped)
            for event, points in line.points.items()
        ],
    )
