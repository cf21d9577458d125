"""Copies what is live to and from a backup, without ever holding Redis up."""

import asyncio
import re
from collections.abc import AsyncIterator
from typing import Any

from app.engine.log import codec
from app.main.backup.file import Key, Logs, Write
from app.platform.patience import SILENCE_MS
from app.platform.redis import keys
from app.platform.redis.store import Store
from arena.game.game import Game
from arena.host import Host

_AT_ONCE = 200
_LAST_BEAT = keys.NODES + "last"
#: Saved as `Logs`, worked out from them, or meaningless once the nodes are gone.
_NOT_COPIED = re.compile(
    r"flambeau:(shard:.*|\{nodes\}:(live|seats|beats|held:.*|changes:.*|attempts:.*)"
    r"|\{\w{8}\}:(log|game:\w+|ids|decisions|lease))"
)


async def tournament_ids(store: Store) -> set[str]:
    return set(await store.call(store.redis.zrange(keys.LIVE, 0, -1)))


async def save(store: Store, listed_before: set[str], write: Write) -> int:
    """Gives the number of tournaments.

    `listed_before` were live before SQL was read. One that has been archived since is in neither
    that copy nor the index, but its logs are kept for a day.
    """
    # The last heartbeat is among these. Once restored, it makes the time since then an outage.
    async for key in all_keys(store):
        if not _NOT_COPIED.fullmatch(key) and (saved := await read_key(store, key)):
            write(saved)
    count = 0
    for tournament in sorted(listed_before | await tournament_ids(store)):
        if logs := await _read_logs(store, tournament):
            write(logs)
            count += 1
    return count


def all_keys(store: Store) -> AsyncIterator[str]:
    return store.scan("flambeau:*")


async def read_key(store: Store, key: str) -> Key | None:
    kind, ttl_ms, value = await store.run("read_key", key, None)
    return Key(key, kind, value, ttl_ms if ttl_ms >= 0 else None) if value else None


async def _read_logs(store: Store, tournament: str) -> Logs | None:
    """The games are read after the tournament, so one may have ended: its result is added."""
    log: list[str] = []
    while page := await store.call(
        store.redis.lrange(keys.log(tournament), len(log), len(log) + _AT_ONCE - 1)
    ):
        log += page
        if len(page) < _AT_ONCE:
            break
    if not log:
        return None
    state = fold(log)
    ids, games = list(state.games), dict[str, list[str]]()
    for start in range(0, len(ids), _AT_ONCE):
        some = ids[start : start + _AT_ONCE]
        texts = await store.run("read_games", keys.prefix(tournament), some)
        games |= {game: text.split("\n") for game, text in zip(some, texts, strict=True) if text}
    replayed = [Game.replay(map(codec.decode, games[g])) for g in state.in_play if g in games]
    results = sorted((game.result() for game in replayed if game.ended), key=lambda r: r.at_ms)
    return Logs(tournament, log + [codec.encode(result) for result in results], games)


def fold(log: list[str]) -> Host:
    state = codec.open_host(log[0])
    for entry in log[1:]:
        state.apply(codec.decode(entry))
    return state


async def is_served(store: Store) -> bool:
    """Whether any node's heart is beating."""
    before = await store.call(store.redis.get(_LAST_BEAT))
    if before is None:
        return False
    await asyncio.sleep(SILENCE_MS / 1000)
    return bool(await store.call(store.redis.get(_LAST_BEAT)) != before)


async def clear(store: Store) -> None:
    async for key in all_keys(store):
        await store.call(store.redis.unlink(key))


async def load_logs(store: Store, logs: Logs) -> None:
    state, redis = fold(logs.log), store.redis
    for log_id, entries in {**logs.games, state.id: logs.log}.items():
        await store.call(redis.rpush(keys.log(log_id), *entries))
    await store.call(redis.set(keys.prefix(state.id) + "decisions", state.decisions))
    for game, record in state.in_play.items():
        for name in state.seated(record.created):
            await store.call(redis.hset(keys.SEATS, name, f"{game} 0"))
    await store.call(redis.zadd(keys.LIVE, {state.id: state.created_ms}))


async def load_key(store: Store, saved: Key) -> None:
    values: list[Any] = saved.value
    if saved.type == "zset":
        values = [v for pair in zip(values[1::2], values[::2], strict=True) for v in pair]
    command = {"string": "SET", "list": "RPUSH", "set": "SADD", "hash": "HSET", "zset": "ZADD"}
    # A scan may name a key twice.
    await store.call(store.redis.unlink(saved.key))
    await store.call(store.redis.execute_command(command[saved.type], saved.key, *values))
    if saved.ttl_ms is not None:
        await store.call(store.redis.pexpire(saved.key, saved.ttl_ms))
