import asyncio

import pytest

from app.platform.errors import Unavailable
from app.platform.redis import keys
from tests.support.nodes import Guest, open_arena, running_game, seat, until
from tests.support.redis_servers import RedisCluster


@pytest.fixture(scope="module")
def cluster():
    with RedisCluster() as running:
        yield running


async def arena_on(cluster, shard, node, names, **options):
    while True:
        arena = await open_arena(node, names, **options)
        if cluster.holder(keys.prefix(arena.id)) is shard:
            return arena


async def test_tournaments_on_every_shard_are_played_across_two_nodes(cluster, nodes):
    first, second = await nodes.start(cluster.url), await nodes.start(cluster.shards[1].url)
    for number, shard in enumerate(cluster.shards):
        names = [f"one{number}", f"other{number}"]
        arena = await arena_on(cluster, shard, first, names)
        game, white, black = await seat(arena, Guest(first, names[0]), Guest(second, names[1]))
        await white.play(game, "move", "e2e4")
        await black.play(game, "resign")
        await until(lambda: arena.state.score(white.name) == 2)  # noqa: B023
        assert shard.client.exists(keys.log(game))
    await until(lambda: len(cluster.holder(keys.NODES).client.client_list("pubsub")) == 2)


@pytest.mark.usefixtures("usual_timeouts")
async def test_a_shard_that_is_away_costs_its_games_no_time_and_stops_no_other(cluster, nodes):
    first, second = await nodes.start(cluster.url), await nodes.start(cluster.url)
    away, healthy = (shard for shard in cluster.shards if shard is not cluster.holder(keys.NODES))
    elsewhere = await arena_on(cluster, healthy, first, ["cat", "dan"])
    arena = await arena_on(cluster, away, first, ["ann", "bob"], clock_ms=3_000)
    game, white, _ = await running_game(first, second, tournament=arena)
    state, ends_ms = white.games[-1].state, arena.state.format.ends_ms
    deadline_ms = state.deadline_ms

    with away.frozen():
        frozen_ms = first.time.now_ms()
        other, opener, _ = await seat(elsewhere, Guest(first, "cat"), Guest(second, "dan"))
        assert await opener.play(other, "move", "d2d4")
        await until(lambda: first.time.now_ms() > deadline_ms + 200)
        with pytest.raises(Unavailable, match="try again"):
            await white.play(game, "move", "g1f3")
        away_ms = first.time.now_ms() - frozen_ms

    await until(lambda: state.ended or state.deadline_ms >= deadline_ms + away_ms)
    assert await white.play(game, "move", "g1f3")
    await until(lambda: arena.state.format.ends_ms >= ends_ms + away_ms)


async def test_a_game_goes_on_when_its_slot_moves_to_another_shard(cluster, nodes):
    node = await nodes.start(cluster.url)
    source, target = (s for s in cluster.shards if s is not cluster.holder(keys.NODES))
    arena = await arena_on(cluster, source, node, ["eve", "fay"])
    game, white, black = await seat(arena, Guest(node, "eve"), Guest(node, "fay"))
    await white.play(game, "move", "e2e4")
    await asyncio.to_thread(_move_slot, cluster, keys.log(game), source, target)
    await black.play(game, "move", "e7e5")
    assert target.client.llen(keys.log(game)) >= 3


def _move_slot(cluster, key, source, target):
    def ask(shard, *words):
        return shard.client.execute_command("CLUSTER", *words)

    slot = ask(source, "KEYSLOT", key)
    ask(target, "SETSLOT", slot, "IMPORTING", ask(source, "MYID"))
    ask(source, "SETSLOT", slot, "MIGRATING", ask(target, "MYID"))
    while moving := ask(source, "GETKEYSINSLOT", slot, 100):
        source.client.migrate("127.0.0.1", target.port, moving, 0, 10_000)
    for shard in (target, *cluster.shards):
        ask(shard, "SETSLOT", slot, "NODE", ask(target, "MYID"))
