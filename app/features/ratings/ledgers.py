"""One player's ratings over time."""

from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy import Connection

from app.engine.archive.ledger import Cause, Entry, Ledger, opening
from app.engine.cluster.time import ServerTime
from app.features.accounts.service import Accounts
from app.features.accounts.users import revise
from app.features.ratings import schemas, store
from app.features.tournaments.service import Finder
from app.platform.errors import NotFound
from app.platform.identity.caller import Caller
from app.platform.sql.database import Database
from app.transport.wire import plain
from arena.game.perf_type import PerfType


class Ledgers:
    def __init__(
        self, database: Database, accounts: Accounts, finder: Finder, time: ServerTime
    ) -> None:
        self._database, self._accounts, self._finder, self._time = database, accounts, finder, time

    async def page(
        self, caller: Caller | None, name: str, perf_type: PerfType, before: int | None, most: int
    ) -> schemas.RatingLedger:
        user = await self._accounts.get(name)
        found = await self._database.read(
            lambda c: store.page_of_entries(c, user.id, perf_type, before, most + 1)
        )
        entries = list(found.values())[:most]
        if not (entries or before):
            perf = await self._accounts.perf(user.name, perf_type)
            entries = [opening(user.id, perf_type, perf, user.created_ms)]
        names = await self._event_names(caller, entries)
        knows_why = caller is not None and (caller.is_admin or caller.user.id == user.id)
        return schemas.RatingLedger(
            entries=[_shown(entry, names, knows_why=knows_why) for entry in entries],
            next=list(found)[most - 1] if len(found) > most else None,
        )

    async def history(self, name: str) -> list[schemas.RatingHistory]:
        user = await self._accounts.get(name)
        points: dict[str, list[list[int]]] = {perf_type.value: [] for perf_type in PerfType}
        for perf_type, at_ms, rating in await self._database.read(
            lambda c: store.daily_ratings(c, user.id)
        ):
            day = datetime.fromtimestamp(at_ms // 1000, UTC)
            points[perf_type].append([day.year, day.month - 1, day.day, rating])
        return [schemas.RatingHistory(s[0].upper() + s[1:], each) for s, each in points.items()]

    async def adjust(
        self, caller: Caller, name: str, perf_type: PerfType, rating: int, reason: str
    ) -> None:
        caller.require_admin()
        user, now_ms = await self._accounts.get(name), self._time.now_ms()

        def adjust(connection: Connection) -> None:
            # So that tournaments which have not been paired take the new rating.
            revise(connection, user.id)
            ledger = Ledger(connection, [user.id])
            ledger.set(user.id, perf_type, rating, now_ms, by=caller.user.name, reason=reason)
            ledger.save()

        await self._database.write(adjust)

    async def _event_names(
        self, caller: Caller | None, entries: list[Entry]
    ) -> dict[str, str | None]:
        ids = list({entry.tournament_id for entry in entries if entry.tournament_id})
        names = await self._database.read(lambda c: store.event_names(c, caller, ids))
        for id in set(ids) - names.keys():
            with suppress(NotFound):
                names[id] = (await self._finder.watchable(caller, id)).state.settings.name
        return names


def _shown(entry: Entry, names: dict[str, str | None], *, knows_why: bool) -> schemas.LedgerEntry:
    shown = schemas.LedgerEntry(
        cause=Cause(entry.cause), at=entry.at_ms, change=entry.change, rating=entry.rating
    )
    if id := entry.tournament_id:
        if (name := names.get(id)) is None:
            return shown
        shown.tournament = schemas.LedgerEvent(id, name)
    shown.game, shown.over_the_board = None if entry.in_hall else entry.game, entry.in_hall
    shown.opponent, shown.by = entry.opponent_id, entry.by_id or None
    shown.score = None if entry.score is None else plain(entry.score)
    # A ruling's reason is on its tournament's page. An adjustment's is nowhere else.
    shown.reason = (entry.reason or None) if entry.game or knows_why else None
    return shown
