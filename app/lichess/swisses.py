"""Lichess's Swiss calls, put to our services."""

from app.engine.cluster.time import ServerTime
from app.features.entries.conditions import EntryConditions
from app.features.formats.swiss.service import hand_pairing, swiss_of
from app.features.teams.service import Teams
from app.features.tournaments.documents import document
from app.features.tournaments.service import Finder, Organising
from app.features.tournaments.sight import Sight
from app.lichess import swiss_views as views
from app.lichess.swiss_fields import LichessSwissForm
from app.lichess.swiss_views import LichessSwiss
from app.platform.identity.caller import Caller
from app.platform.redis.resends import Attempt
from app.transport.steps import Steps, ndjson
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament


class Swisses:
    def __init__(
        self,
        finder: Finder,
        organising: Organising,
        teams: Teams,
        conditions: EntryConditions,
        time: ServerTime,
    ) -> None:
        self._finder, self._organising, self._teams = finder, organising, teams
        self._conditions, self._time = conditions, time

    async def create(
        self, caller: Caller, team: str, form: LichessSwissForm, attempt: Attempt
    ) -> LichessSwiss:
        caller.require("tournament:write")
        form.require_new()
        ours = form.ours((await self._teams.get(team)).id)
        return await self.shown(caller, await self._organising.create(caller, ours, attempt))

    async def edit(
        self, caller: Caller, id: str, form: LichessSwissForm, attempt: Attempt
    ) -> LichessSwiss:
        swiss_of((await self._finder.organised(caller, id)).state)
        (pairs, byes), by = form.by_hand(), caller.user.name

        def pair(tournament: Tournament, now_ms: int) -> list[Fact]:
            return hand_pairing(tournament, pairs, byes, now_ms, by) if pairs or byes else []

        edited = await self._organising.edit(caller, id, form.ours(), attempt, then=pair)
        return await self.shown(caller, edited)

    async def get(self, caller: Caller | None, id: str) -> LichessSwiss:
        return await self.shown(caller, await self._swiss(caller, id))

    async def results(self, caller: Caller | None, id: str, most: int | None) -> bytes:
        tournament = await self._swiss(caller, id)

        def make() -> Steps[str]:
            return ndjson(views.result(tournament, name) for name in tournament.ranked()[:most])

        return await document(tournament, Sight(), ("swiss results", most), make)

    async def shown(self, caller: Caller | None, tournament: Tournament) -> LichessSwiss:
        verdicts = await self._conditions.verdicts(caller, tournament)
        return views.swiss(tournament, verdicts, self._time.now_ms())

    async def _swiss(self, caller: Caller | None, id: str) -> Tournament:
        tournament = (await self._finder.visible(caller, id)).state
        swiss_of(tournament)
        return tournament
