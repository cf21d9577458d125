import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from app.engine.cluster.time import ServerTime
from app.engine.tournament.hosted import LiveTournaments, until
from app.features.accounts.service import Accounts
from app.features.entries.cards import player_of
from app.features.games.views import clock
from app.features.imports import history, people, schemas
from app.features.imports.reading import read_report
from app.features.imports.report import Report
from app.features.roster.copy import RosterCopy
from app.features.tournaments.fields.form import whole_form
from app.features.tournaments.service import Organising
from app.platform.errors import Forbidden, Unavailable
from app.platform.identity.caller import Caller
from app.platform.identity.powers import Power
from app.platform.redis.resends import Attempt
from app.platform.sql.database import Database
from app.transport.invalid import invalid_field
from app.transport.wire import plain
from arena.pairing_rating import Source
from arena.tournament.card import Card
from arena.tournament.events import Fact, Joined
from arena.tournament.settings import TournamentSettings
from arena.tournament.tournament import Tournament

_FROM_FILE = "file"


@dataclass(frozen=True, slots=True)
class ReportFile:
    """`fields` of a tournament go before what the file says, and so does `told`, by number."""

    data: bytes
    encoding: str | None
    rounds: int | None
    fields: Mapping[str, Any]
    told: Mapping[int, str]


def require_importer(caller: Caller) -> None:
    """An import makes accounts, reads the roster, and enters people unasked."""
    caller.require("tournament:write")
    if not caller.is_trusted:
        raise Forbidden(
            "Only an admin or a trusted arbiter may import a tournament", code="adminOnly.import"
        )


class Imports:
    def __init__(
        self,
        database: Database,
        accounts: Accounts,
        roster: RosterCopy,
        organising: Organising,
        tournaments: LiveTournaments,
        time: ServerTime,
    ) -> None:
        self._database, self._accounts, self._roster = database, accounts, roster
        self._organising, self._tournaments, self._time = organising, tournaments, time

    async def preview(self, caller: Caller, file: ReportFile) -> schemas.FilePreview:
        report, settings, planned = await self._read(caller, file)
        matches = await self._database.read(lambda c: people.match_players(c, report, file.told))
        return schemas.FilePreview(
            name=settings.name,
            system=settings.system,
            starts_at=settings.starts_ms,
            clock=clock(settings.time_control),
            round=len(report.rounds),
            nb_rounds=planned,
            is_finished=report.is_over(planned),
            players=[_shown(report, number, match) for number, match in matches.items()],
        )

    async def create(self, caller: Caller, file: ReportFile, attempt: Attempt) -> Tournament:
        """Nothing is stored until the whole file has been found sound."""
        (report, settings, _), now_ms = await self._read(caller, file), self._time.now_ms()
        caller.use(Power.ADMIN if caller.is_admin else Power.ARBITER)
        for check in self._organising.before_joining_series if settings.series else ():
            await check(caller, settings.series)
        matches = await self._database.write(lambda c: people.enrol(c, report, file.told, now_ms))
        await self._accounts.access.catch_up()
        await self._roster.refresh()
        names, by = {n: m.user.name for n, m in matches.items() if m.user}, caller.user.name
        own = self._roster.members.get(caller.user.id)
        if report.arbiter in (by, own and own.name):
            report = replace(report, arbiter="")
        settings = history.with_families(settings, report, names)
        facts: list[Fact] = await asyncio.gather(
            *(self._entry(report, number, match, settings) for number, match in matches.items())
        )
        facts += await asyncio.to_thread(list, history.facts(report, settings, names, by, now_ms))
        live = await self._tournaments.create(by, settings, facts, attempt)
        with suppress(Unavailable):
            await until(live, lambda tournament: not tournament.format.is_recomputing)
        return live.state

    async def _read(
        self, caller: Caller, file: ReportFile
    ) -> tuple[Report, TournamentSettings, int]:
        require_importer(caller)
        report = await asyncio.to_thread(read_report, file.data, file.encoding)
        planned = history.planned_rounds(report, file.rounds)
        fields = await asyncio.to_thread(history.fields_for, report, planned)
        try:
            form = whole_form().model_validate(fields | dict(file.fields))
        except ValidationError as invalid:
            raise invalid_field(invalid.errors()[0]) from None
        settings = await self._organising.settings_for(caller, form)
        return report, history.dated(settings, report, self._time.now_ms()), planned

    async def _entry(
        self, report: Report, number: int, match: people.Match, settings: TournamentSettings
    ) -> Fact:
        assert match.user
        rating, member = report.players[number].rating, match.member
        card = Card(
            is_member=bool(member and member.is_member),
            paid=True,
            rating=rating,
            rating_source=_FROM_FILE if rating else Source.UNRATED.value,
            born=member.born if member else None,
        )
        player = await player_of(self._accounts, match.user, settings.perf_type)
        return Joined(player, settings.starts_ms, card)


def _shown(report: Report, number: int, match: people.Match) -> schemas.FilePlayer:
    player = report.players[number]
    return schemas.FilePlayer(
        number=number,
        name=player.name,
        rating=player.rating,
        points=plain(sum(cell.points for cell in player.cells[: len(report.rounds)])),
        username=match.user.name if match.user else None,
        is_new=match.is_new,
        namesakes=[
            schemas.Candidate(username=m.user.name, name=m.name, rating=m.rating)
            for m in match.namesakes
        ],
    )
