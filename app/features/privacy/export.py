"""All that the site holds on one person, as one JSON document."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Any

from sqlalchemy import Connection, Table, or_, select

from app.engine.tournament.hosted import LiveTournaments
from app.features.chat.store import author_and_text
from app.features.history.exports import Export
from app.features.history.fields import GameFilter
from app.features.history.played_games import PlayedGames
from app.features.renaming.holdings import columns, holding_of
from app.platform.identity.caller import Caller
from app.platform.redis import keys
from app.platform.redis.store import Store
from app.platform.settings import Settings
from app.platform.sql.database import Database
from app.platform.sql.tables import metadata
from app.transport.wire import Wire, doc, text


class OwnLine(Wire):
    tournament: Annotated[str, doc("Or the challenge")]
    text: str


class OwnEntry(Wire):
    tournament: str
    name: str
    rank: int
    score: float


class OwnData(Wire):
    """The shape of the document, which is sent in parts."""

    records: Annotated[
        dict[str, list[dict[str, Any]]], doc("Your rows of each table, but no secret")
    ]
    entries: Annotated[list[OwnEntry], doc("In tournaments that are not archived yet")]
    chat: list[OwnLine]
    games: Annotated[list[dict[str, Any]], doc("As `/api/games/user/{name}` gives them")]


class DataExport:
    def __init__(
        self,
        database: Database,
        store: Store,
        tournaments: LiveTournaments,
        played: PlayedGames,
        settings: Settings,
    ) -> None:
        self._database, self._store, self._tournaments = database, store, tournaments
        self._played, self._base_url = played, settings.base_url

    async def parts(self, caller: Caller) -> AsyncIterator[str]:
        caller.require_all()
        user, records = caller.user, {}
        for table in metadata.sorted_tables:
            if holding_of(table).theirs:
                records[str(table.name)] = await self._database.read(partial(_rows, table, user.id))
        head = OwnData(records, await self._entries(user.name), await self._chat(user.name), [])
        yield text(head).removesuffix("]}")
        wanted = GameFilter.model_validate({"ongoing": True, "clocks": True})
        export, comma = Export(self._base_url, wanted, as_json=True), ""
        async for game in (await self._played.of_user(caller, user.name, wanted))[1]:
            yield comma + export.line(game)
            comma = ","
        yield "]}"

    async def _entries(self, name: str) -> list[OwnEntry]:
        found = []
        for id in await self._store.call(self._store.redis.zrange(keys.LIVE, 0, -1)):
            if (live := await self._tournaments.find(id)) and name in (
                event := live.state
            ).entrants:
                found.append(OwnEntry(id, event.settings.name, event.rank(name), event.score(name)))
        return found

    async def _chat(self, name: str) -> list[OwnLine]:
        found = []
        for key in sorted({key async for key in self._store.scan(keys.prefix("*") + "*chat")}):
            lines = await self._store.call(self._store.redis.lrange(key, 0, -1))
            said = map(author_and_text, lines)
            found += [OwnLine(keys.id_in(key), words) for author, words in said if author == name]
        return found


def _rows(table: Table, user_id: str, connection: Connection) -> list[dict[str, Any]]:
    holding = holding_of(table)
    shown = [column for column in table.c if column.name not in holding.withheld.split()]
    theirs = or_(*(column == user_id for column in columns(table, holding.theirs)))
    rows = connection.execute(select(*shown).where(theirs))
    return [dict(zip((str(column.name) for column in shown), row, strict=True)) for row in rows]
