"""Lists of tournaments, as one reader may see them.

The live ones are taken first, and have the last word on themselves. So one that is archived during
a request is in its list, and only once.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence

from app.engine.archive.archive import key_of
from app.engine.archive.summaries import EntryRow, TournamentRow
from app.engine.tournament.hosted import LiveTournaments
from app.features.accounts.service import Accounts
from app.features.history import audience, summary
from app.features.history.fields import TournamentFilter
from app.features.history.schemas import PlayedTournament, TournamentLists, Trophies
from app.features.history.tournament_store import TournamentStore
from app.features.history.trophies import Engraving, engraved
from app.features.roster.copy import RosterCopy
from app.features.teams.service import Teams
from app.features.tournaments import policy
from app.features.tournaments.schemas import Listing, Stage
from app.features.tournaments.sight import Sight
from app.features.tournaments.views import listing, stage
from app.platform.identity.caller import Caller
from app.transport.steps import Steps, gathered, ndjson
from app.transport.turns import in_slices
from arena.tournament.tournament import Tournament

_LISTED_FINISHED = 30
#: Of those to come, and as many of those in play.
_PAGE_SIZE = 200

Listed = Tournament | TournamentRow


class Listings:
    def __init__(
        self,
        tournaments: LiveTournaments,
        store: TournamentStore,
        accounts: Accounts,
        teams: Teams,
        roster: RosterCopy,
    ) -> None:
        self._tournaments, self._store = tournaments, store
        self._accounts, self._teams, self._roster = accounts, teams, roster
        #: Each gives champions that a reader may see, of something other than a tournament.
        self.more_trophies: list[Callable[[Caller | None], Awaitable[list[Engraving]]]] = []

    async def home(self, caller: Caller | None, page: int) -> TournamentLists:
        live = self._live()
        stored = await self._store.latest(caller, _LISTED_FINISHED) if page == 1 else []

        def make() -> Steps[TournamentLists]:
            coming, playing, over = yield from _by_stage(caller, live.values())
            start, stop = (page - 1) * _PAGE_SIZE, page * _PAGE_SIZE
            shown: list[Listed] = [*coming[start:stop], *playing[start:stop]]
            shown += [*over, *(row for row in stored if row.id not in live)] if page == 1 else []
            lines = yield from gathered(self.line(caller, each) for each in _latest_first(shown))
            soonest = sorted(lines, key=lambda line: (not line.official, line.starts_at, line.id))
            return TournamentLists(
                created=[line for line in soonest if line.status is Stage.CREATED],
                started=[line for line in soonest if line.status is Stage.STARTED],
                finished=[line for line in lines if line.status is Stage.FINISHED],
                next_page=page + 1 if max(len(coming), len(playing)) > stop else None,
            )

        return await in_slices(make)

    async def trophies(self, caller: Caller | None) -> Trophies:
        live = self._live()
        won: list[Listed] = [
            *(t for t in live.values() if t.settings.trophy and policy.may_find(caller, t))
        ]
        won += [row for row in await self._store.with_trophy(caller) if row.id not in live]
        more = [each for source in self.more_trophies for each in await source(caller)]
        names = {each.creator for each in won} | {each.creator for each in more}
        creators = await self._accounts.find_many(list(names))
        admins = {creator.name for creator in creators if creator.admin}
        lines = (self.line(caller, each) for each in _latest_first(won))
        return await in_slices(lambda: engraved(lines, more, admins))

    async def created_by(
        self, caller: Caller | None, name: str, stages: Sequence[int], most: int
    ) -> str:
        """As ndjson. No `stages` means all of them."""
        user, live = await self._accounts.get(name), self._live()
        found: list[Listed] = [
            each
            for each in live.values()
            if each.creator == user.name
            and (not stages or stage(each) in stages)
            and policy.may_find(caller, each)
        ]
        if not stages or Stage.FINISHED in stages:
            found += await self._store.created_by(caller, user.id, most, live)
        return await self._ndjson(caller, _latest_first(found)[:most])

    async def of_team(
        self, caller: Caller | None, id: str, wanted: TournamentFilter, system: str | None = None
    ) -> str:
        """As ndjson."""
        team = await self._teams.get(id)
        return await self._ndjson(caller, await self.find_of_team(caller, team.id, wanted, system))

    async def find_of_team(
        self, caller: Caller | None, id: str, wanted: TournamentFilter, system: str | None
    ) -> list[Listed]:
        """The latest to start comes first."""
        id, live = key_of(id), self._live()
        found: list[Listed] = [
            each
            for each in live.values()
            if id in summary.teams_of(each)
            and system in (None, each.settings.system)
            and wanted.admits(each)
            and policy.may_find(caller, each)
        ]
        found += await self._store.of_team(caller, id, system, wanted, live)
        return _latest_first(found)[: wanted.most]

    async def played_by(self, caller: Caller | None, name: str, most: int) -> str:
        """As ndjson, in the order of the user's latest game in each."""
        user, live = await self._accounts.get(name), self._live()
        found: list[tuple[Listed, EntryRow]] = [
            (each, summary.entry_row(each, user.name))
            for each in live.values()
            if (entrant := each.entrants.get(user.name))
            and summary.last_game_ms(each, entrant) is not None
            and policy.may_see(caller, each)
        ]
        found += await self._store.played_by(caller, user.id, most, live)
        found.sort(key=lambda pair: (pair[1].last_game_ms, pair[0].id), reverse=True)
        lines = (
            PlayedTournament(
                self.line(caller, each), summary.stored_result(entry, self._sight(caller, each))
            )
            for each, entry in found[:most]
        )
        return await in_slices(lambda: ndjson(lines))

    def _live(self) -> dict[str, Tournament]:
        return {each.id: each for each in self._tournaments.listed()}

    async def _ndjson(self, caller: Caller | None, found: Sequence[Listed]) -> str:
        return await in_slices(lambda: ndjson(self.line(caller, each) for each in found))

    def line(self, caller: Caller | None, each: Listed) -> Listing:
        if isinstance(each, Tournament):
            return listing(each, self._sight(caller, each))
        return summary.stored_listing(each, self._sight(caller, each))

    def _sight(self, caller: Caller | None, each: Listed) -> Sight:
        if isinstance(each, Tournament):
            return Sight.of(caller, each, self._roster)
        creator, fees = each.creator, audience.may_see_desk(caller, each.creator)
        return Sight.of_event(
            caller, creator, self._roster, published=each.publish_names, fees=fees
        )


def _latest_first(found: Iterable[Listed]) -> list[Listed]:
    return sorted(found, key=lambda each: (each.starts_ms, each.id), reverse=True)


def _by_stage(caller: Caller | None, live: Iterable[Tournament]) -> Steps[list[list[Tournament]]]:
    """The reader's own, the official, then the largest: empty events crowd out no real one."""
    name = caller.user.name if caller else ""
    stages: dict[Stage, list[Tournament]] = {each: [] for each in Stage}
    for each in live:
        if policy.may_find(caller, each):
            stages[stage(each)].append(each)
        yield

    def place(each: Tournament) -> tuple[bool, bool, int, int, str]:
        is_own = name == each.creator or name in each.entrants
        return not is_own, not each.settings.official, -len(each.entrants), each.starts_ms, each.id

    return [sorted(some, key=place) for some in stages.values()]
