"""Reading a tournament: its page, its standings and its results."""

from functools import partial
from itertools import islice

from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.features.tournaments import policy, results, schemas, standings, views
from app.features.tournaments.documents import document
from app.features.tournaments.formats import view_of
from app.features.tournaments.schemas import Stage
from app.features.tournaments.service import Finder, spelling
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import SEE_SCOPES
from app.platform.settings import Settings
from arena.tournament.tournament import Tournament

_CANDIDATES = 200


class Pages:
    def __init__(
        self, finder: Finder, presence: Presence, time: ServerTime, settings: Settings
    ) -> None:
        self._finder, self._is_online = finder, presence.is_online
        self._time, self._base_url = time, settings.base_url

    async def page(self, caller: Caller | None, id: str, number: int) -> schemas.TournamentPage:
        return self.page_of(caller, (await self._finder.visible(caller, id)).state, number)

    def page_of(
        self, caller: Caller | None, tournament: Tournament, number: int = 1
    ) -> schemas.TournamentPage:
        now_ms, sight = self._time.now_ms(), self._finder.sight(caller, tournament)
        stage, name = (
            views.stage(tournament),
            caller and caller.has(*SEE_SCOPES) and caller.user.name,
        )
        has_podium = stage is Stage.FINISHED and bool(
            tournament.finished and tournament.finished.winner
        )

        def seconds_to(at_ms: int | None, during: Stage) -> int | None:
            return max(0, (at_ms - now_ms) // 1000) if at_ms and stage is during else None

        finishes_ms = view_of(tournament).finishes_ms(tournament.format)
        return views.head(
            schemas.TournamentPage,
            tournament,
            now_ms,
            sight,
            url=f"{self._base_url}/tournament/{tournament.id}",
            standing=standings.page(tournament, number, self._is_online, sight),
            seconds_to_start=seconds_to(tournament.starts_ms, Stage.CREATED),
            seconds_to_finish=seconds_to(finishes_ms, Stage.STARTED),
            podium=standings.podium(tournament, self._is_online, sight) if has_podium else None,
            me=standings.me(tournament, name) if name else None,
            invited=name in tournament.invited,
            organiser=_organiser(caller, tournament),
        )

    async def player(self, caller: Caller | None, id: str, name: str) -> schemas.PlayerPage:
        tournament, sight = await self._finder.seen(caller, id)
        name = spelling(tournament, name)
        records = reversed(tournament.entrants[name].games)
        return schemas.PlayerPage(
            standings.row(tournament, name, self._is_online, sight),
            [standings.pairing(tournament, record, name) for record in records],
        )

    async def search(self, caller: Caller | None, id: str, term: str) -> schemas.FoundPlayers:
        tournament, sight = await self._finder.seen(caller, id)
        term = term.strip().lower()
        exact = [name for name in tournament.entrants if name.lower() == term]
        others = (n for n in tournament.entrants if term in n.lower() and n not in exact)
        names = exact + sorted(islice(others, _CANDIDATES), key=tournament.rank)
        found = names[: standings.PAGE_SIZE]
        return schemas.FoundPlayers(
            [standings.row(tournament, n, self._is_online, sight) for n in found]
        )

    async def climbs(self, caller: Caller | None, id: str, leaders: int) -> schemas.Climbs:
        tournament = (await self._finder.visible(caller, id)).state
        return schemas.Climbs(
            [standings.climb(tournament, n) for n in tournament.ranked(0, leaders)]
        )

    async def results(self, caller: Caller | None, id: str, most: int | None, sheet: bool) -> bytes:
        tournament, sight = await self._finder.seen(caller, id)
        make = partial(results.ndjson_steps, tournament, sight, most, sheet)
        return await document(tournament, sight, ("results", most, sheet), make)

    async def csv(self, caller: Caller | None, id: str) -> bytes:
        tournament, sight = await self._finder.seen(caller, id)
        return await document(
            tournament, sight, "csv", partial(results.csv_steps, tournament, sight)
        )


def _organiser(caller: Caller | None, tournament: Tournament) -> schemas.Organiser | None:
    if not (caller and policy.may_see_desk(caller, tournament)):
        return None
    entry = tournament.settings.entry
    return schemas.Organiser(
        password=entry.password,
        allow_list=entry.allow_list,
        invited=list(tournament.invited),
        trusted=caller.is_trusted,
    )
