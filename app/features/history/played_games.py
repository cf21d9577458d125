"""Games by id and by player, as far as the caller may see them.

A live tournament or challenge has the last word on its games. All others come from the read model.
"""

from collections import deque
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import suppress
from functools import partial
from operator import gt, lt

from sqlalchemy import RowMapping

from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.time import ServerTime
from app.engine.log.logs import Logs
from app.engine.play.games import Games
from app.engine.tournament.hosts import Hosts
from app.features.accounts.service import Accounts
from app.features.games.policy import shown_at
from app.features.history import game_store, seen_game
from app.features.history.fields import GameFilter
from app.features.history.game_store import Place
from app.features.history.seen_game import SeenGame
from app.features.roster.copy import RosterCopy
from app.features.tournaments import policy
from app.features.tournaments.service import Finder
from app.features.tournaments.sight import Sight
from app.platform.errors import NotFound, Unavailable
from app.platform.identity.caller import Caller
from app.platform.identity.user import User
from app.platform.sql.database import Database
from app.transport import turns
from arena.errors import Refused
from arena.game.game import Game
from arena.host import Host
from arena.tournament.ids import is_game_id, tournament_of
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament

MOST_IDS = 300
PAGE = 100


class PlayedGames:
    def __init__(
        self,
        database: Database,
        hosts: Hosts,
        games: Games,
        logs: Logs,
        heartbeat: Heartbeat,
        finder: Finder,
        accounts: Accounts,
        roster: RosterCopy,
        time: ServerTime,
    ) -> None:
        self._time = time
        self._database, self._hosts, self._games, self._logs = database, hosts, games, logs
        self._heartbeat, self._finder = heartbeat, finder
        self._accounts, self._roster = accounts, roster

    async def archived(self, caller: Caller | None, id: str) -> SeenGame | None:
        """With no call to Redis and no fold of its tournament. None unless that is archived.

        Raises `NotFound` for one that is archived, and that the caller may not see.
        """
        row = (await self._rows(caller, [id])).get(id)
        if row is None or not self._is_final(row):
            return None
        if not row["may_see"]:
            raise NotFound("No such game", code="noSuchGame")
        return self._from_row(caller, row)

    async def one(self, caller: Caller | None, id: str) -> SeenGame:
        return await self.archived(caller, id) or await self._live(caller, id, is_fresh=True)

    async def by_id(self, caller: Caller | None, ids: Sequence[str]) -> AsyncIterator[SeenGame]:
        """A game that does not exist, or not for this caller, is left out."""
        if len(ids) > MOST_IDS:
            raise Refused(
                "Ask for at most {most} games at a time", code="tooManyGames", most=MOST_IDS
            )
        rows = await self._rows(caller, ids)
        for id in ids:
            if seen := await self._seen(caller, id, rows.get(id)):
                yield seen

    async def current(self, caller: Caller | None, name: str) -> SeenGame:
        """The game that a user is playing, or else their last."""
        user = await self._accounts.get(name)
        latest = GameFilter.model_validate({"ongoing": True, "max": 1})
        if found := [seen async for seen in self._of_user(caller, user, latest)]:
            return found[0]
        raise NotFound("{name} has not played a game", code="noSuchGame.nonePlayed", name=user.name)

    async def of_user(
        self, caller: Caller | None, name: str, wanted: GameFilter
    ) -> tuple[User, AsyncIterator[SeenGame]]:
        user = await self._accounts.get(name)
        return user, self._of_user(caller, user, wanted)

    async def _of_user(
        self, caller: Caller | None, user: User, wanted: GameFilter
    ) -> AsyncIterator[SeenGame]:
        if wanted.most == 0 or not wanted.perf_types:
            return
        count = 0
        async for id, row in self._candidates(caller, user, wanted):
            if seen := await self._seen(caller, id, row):
                yield seen
                if (count := count + 1) == wanted.most:
                    return

    async def _candidates(
        self, caller: Caller | None, user: User, wanted: GameFilter
    ) -> AsyncIterator[tuple[str, RowMapping | None]]:
        """Games in play count as the newest. The live ones are taken before SQL is asked."""
        records = await self._live_records(user.name)
        known = {record.created.id for record in records}
        records = [record for record in records if wanted.admits(record, user.name)]
        records.sort(key=_place, reverse=wanted.is_newest_first)
        in_play = [r.created.id for r in records if wanted.ongoing and not r.result]
        ended = deque(_place(r) for r in records if wanted.finished and r.result)
        is_before = gt if wanted.is_newest_first else lt
        for id in in_play if wanted.is_newest_first else ():
            yield id, None
        async for row in self._stored(caller, user, wanted, besides=known):
            while ended and is_before(ended[0], (row["created_ms"], row["id"])):
                yield ended.popleft()[1], None
            yield row["id"], row
        for _, id in ended:
            yield id, None
        for id in () if wanted.is_newest_first else in_play:
            yield id, None

    async def _stored(
        self, caller: Caller | None, user: User, wanted: GameFilter, *, besides: Collection[str]
    ) -> AsyncIterator[RowMapping]:
        page = partial(game_store.of_user, caller=caller, user_id=user.id, wanted=wanted)
        size, after = min(PAGE, (wanted.most or PAGE) + len(besides)), None
        while wanted.finished:
            rows = await self._database.read(partial(page, after=after, size=size))
            for row in rows:
                if row["id"] not in besides:
                    yield row
            if len(rows) < size:
                return
            size, after = PAGE, (rows[-1]["created_ms"], rows[-1]["id"])

    async def _live_records(self, name: str) -> list[GameRecord]:
        # A player can hear that their game has ended before its tournament does.
        for id in {tournament_of(game) for game in self._hosts.playing.get(name, ())}:
            if live := self._hosts.live.get(id):
                with suppress(Unavailable):
                    await self._logs.catch_up(live)
        return [r for live in self._hosts.live.values() for r in _records_of(live.state, name)]

    async def _rows(self, caller: Caller | None, ids: Sequence[str]) -> dict[str, RowMapping]:
        old = [id for id in ids if is_game_id(id) and tournament_of(id) not in self._hosts.live]
        if not old:
            return {}
        return await self._database.read(partial(game_store.by_id, caller=caller, ids=old))

    def _is_final(self, row: RowMapping) -> bool:
        return game_store.is_whole(row) and tournament_of(row["id"]) not in self._hosts.live

    async def _seen(
        self, caller: Caller | None, id: str, row: RowMapping | None
    ) -> SeenGame | None:
        await turns.slices.turn()
        if row is not None and self._is_final(row):
            return self._from_row(caller, row) if row["may_see"] else None
        with suppress(NotFound):
            return await self._live(caller, id)
        return None

    def _from_row(self, caller: Caller | None, row: RowMapping) -> SeenGame:
        creator, published = row["creator"] or "", bool(row["publish_names"])
        sight = Sight.of_event(caller, creator, self._roster, published=published)
        return seen_game.from_row(row, sight)

    async def _live(self, caller: Caller | None, id: str, *, is_fresh: bool = False) -> SeenGame:
        live, game = await self._finder.host_of_game(caller, id), await self._games.get(id)
        host = live.state
        is_over = game.state.ended and host.games[id].result
        if is_fresh and self._heartbeat.is_fresh and not is_over:
            # The caller may have heard of a move or of the end before this node has.
            with suppress(Unavailable):
                if not game.state.ended:
                    await self._logs.catch_up(game)
                if game.state.ended:
                    await self._logs.catch_up(live)
        sight = self._finder.sight(caller, host) if isinstance(host, Tournament) else Sight()
        state = game.state
        if not state.ended and (delay_ms := policy.delay_ms(caller, host, id)):
            events = await self._games.events(id)
            state = Game.replay(shown_at(events, self._time.now_ms() - delay_ms))
        return seen_game.from_memory(host, state, sight)


def _records_of(host: Host, name: str) -> Sequence[GameRecord]:
    if isinstance(host, Tournament) and name not in host.removed:
        return entrant.games if (entrant := host.entrants.get(name)) else ()
    return [r for r in host.games.values() if name in (r.created.white.name, r.created.black.name)]


def _place(record: GameRecord) -> Place:
    return record.created.at_ms, record.created.id
