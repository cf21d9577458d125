"""Replaces a name in what Redis holds: logs, chats and seats. Every step can be done again."""

import asyncio
from collections.abc import Sequence

import msgspec

from app.engine.archive.archive import Archive
from app.engine.log import codec
from app.engine.log.logs import Logs
from app.engine.tournament.hosts import Hosts
from app.engine.tournament.rewrites import FENCE_MS, Rewrites
from app.features.chat.store import author_and_text
from app.features.renaming.events import rewritten
from app.features.renaming.renaming import Renaming
from app.platform.redis import keys
from app.platform.redis.store import Store
from app.transport.wire import text
from arena.tournament.events import Paired


class LiveNames:
    def __init__(
        self, store: Store, logs: Logs, hosts: Hosts, archive: Archive, rewrites: Rewrites
    ) -> None:
        self._store, self._logs, self._hosts = store, logs, hosts
        self._archive, self._rewrites = archive, rewrites

    async def logs_naming(self, renaming: Renaming) -> list[str]:
        """The ids of tournaments and challenges, in play or lately finished."""
        ids = {keys.id_in(key) async for key in self._store.scan(keys.prefix("*") + "log")}
        return [
            id for id in sorted(ids) if await self._changes(await self._logs.read(id), renaming)
        ]

    def has_play(self, id: str) -> bool:
        return bool((live := self._hosts.live.get(id)) and live.state.in_play)

    async def is_rating(self, id: str, renaming: Renaming) -> bool:
        """Whether a finished game of theirs has yet to be stored, under the name that it has."""
        if (live := await self._hosts.find(id)) is None or id not in self._hosts.live:
            return False
        await self._hosts.catch_up(live)
        ended = (record.created for record in live.state.ended_games)
        theirs = [game.id for game in ended if renaming.old in (game.white.name, game.black.name)]
        return len(await self._archive.games(theirs[-1:])) < len(theirs[-1:])

    async def rename_in_log(self, id: str, renaming: Renaming) -> None:
        while changes := await self._changes(entries := await self._logs.read(id), renaming):
            paired = (codec.decode(entries[n]) for n in changes)
            games = [p.game for e in paired if isinstance(e, Paired) for p in e.pairings]
            theirs = [
                game.id for game in games if renaming.old in (game.white.name, game.black.name)
            ]
            for game in theirs:
                await self._rename_in_game(game, renaming)
            # A busy log grows meanwhile, so what it gained is looked at until nothing has come.
            while not await self._replace(keys.log(id), entries, changes, fence=id):
                if not (later := await self._logs.read(id, len(entries))):
                    break
                entries += later
                if any(map(renaming.may_be_in, later)):
                    break
            else:
                await self._rewrites.announce(id, *theirs[-1:])

    async def rename_in_chats(self, renaming: Renaming, their_logs: Sequence[str]) -> None:
        redis = self._store.redis
        async for key in self._store.scan(keys.prefix("*") + "*chat"):
            while True:
                lines = await self._store.call(redis.lrange(key, 0, -1))
                changes = _in_chat(lines, renaming, is_in=keys.id_in(key) in their_logs)
                if not changes or await self._replace(key, lines, changes):
                    break
        async for key in self._store.scan(keys.prefix("*") + "muted"):
            if await self._store.call(redis.sismember(key, renaming.old)):
                await self._store.call(redis.sadd(key, renaming.new))
                await self._store.call(redis.srem(key, renaming.old))

    async def rename_seat(self, renaming: Renaming) -> None:
        redis = self._store.redis
        if seat := await self._store.call(redis.hget(keys.SEATS, renaming.old)):
            await self._store.call(redis.hsetnx(keys.SEATS, renaming.new, seat))
            await self._store.call(redis.hdel(keys.SEATS, renaming.old))

    async def forget_presence(self, renaming: Renaming) -> bool:
        """False if a node has yet to close a connection under the old name."""
        return bool(await self._store.run("forget", keys.NODES, (renaming.old, renaming.new)))

    async def _rename_in_game(self, game: str, renaming: Renaming) -> None:
        """Only a game's first event names its players."""
        first = await self._store.call(self._store.redis.lrange(keys.log(game), 0, 0))
        changes = [(0, first[0], new) for new in rewritten(first, renaming).values()]
        await self._store.run("replace", keys.log(game), (False, changes, False, 0))

    async def _changes(self, entries: Sequence[str], renaming: Renaming) -> dict[int, str]:
        return await asyncio.to_thread(rewritten, entries, renaming)

    async def _replace(
        self, key: str, items: Sequence[str], changes: dict[int, str], fence: str = ""
    ) -> bool:
        wanted = [(n, items[n], new) for n, new in changes.items()]
        lease = bool(fence) and keys.prefix(fence) + "lease"
        return bool(await self._store.run("replace", key, (len(items), wanted, lease, FENCE_MS)))


def _in_chat(lines: Sequence[str], renaming: Renaming, *, is_in: bool) -> dict[int, str]:
    """The lines that change. A deleted member's own become empty."""
    is_in = is_in or any(author_and_text(line)[0] == renaming.old for line in lines)
    changes = {}
    for n, line in enumerate(lines):
        old = msgspec.json.decode(line)
        new = old | {field: renaming.name(old[field]) for field in old.keys() & {"name", "user"}}
        if renaming.is_deletion and new != old:
            changes[n] = ""
        elif (new := new | {"text": renaming.prose(old["text"], is_about_them=is_in)}) != old:
            changes[n] = text(new)
    return changes
