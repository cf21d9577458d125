import asyncio
from types import SimpleNamespace

import pytest

from app.engine.cluster import heartbeat as heartbeat
from app.platform.errors import Unavailable
from app.platform.identity.user import NewUser
from app.platform.patience import SILENCE_MS
from app.platform.redis.connections import AT_ONCE
from arena.game.events import Moved, Status
from arena.game.game import Game
from tests.support.nodes import Guest, open_arena, running_game, stored, until


@pytest.mark.usefixtures("usual_timeouts")
async def test_a_move_survives_a_restart_of_redis_too_short_to_be_credited(
    own_redis, nodes, monkeypatch
):
    node = await nodes.start(own_redis.url)
    game, white, _ = await running_game(node, node)
    run, failures = node.store._run, [OSError(), OSError(), OSError()]
    # Each failure takes 0.3 s.
    monkeypatch.setattr(
        node.logs, "_time", SimpleNamespace(monotonic_us=lambda: -3e5 * len(failures))
    )

    async def restarting(script, *arguments):
        if script == "append" and failures:
            raise failures.pop()
        return await run(script, *arguments)

    node.store._run = restarting
    assert await white.play(game, "move", "g1f3")


async def test_a_move_held_up_in_a_node_costs_neither_player_the_delay(redis_url, nodes):
    node = await nodes.start(redis_url)
    game, white, _ = await running_game(node, node)
    live = white.games[-1]
    received_ms = node.time.now_ms()
    await until(lambda: node.time.now_ms() > received_ms + 300)
    await node.games.submit(live, received_ms, lambda g: g.move(g.turn, "g1f3", received_ms))
    moves = [event for event in await stored(node, game) if isinstance(event, Moved)]
    assert moves[2].clock_ms >= 600_000 - (received_ms - moves[1].at_ms)
    assert live.state.charged_from_ms > received_ms + 300


async def test_a_clock_that_ran_out_before_an_outage_still_falls(own_redis, nodes, no_outages):
    node = await nodes.start(own_redis.url)
    node.flags.stop()
    game, white, _ = await running_game(node, node, clock_ms=100)
    await until(lambda: node.time.now_ms() > white.games[-1].state.deadline_ms)
    await node.heartbeat.beat()
    await node.stop()
    nodes.patience.silence_ms = SILENCE_MS
    await until(lambda: not node.heartbeat.is_fresh)

    node = await nodes.start(own_redis.url)
    await until(lambda: node.tournaments.live[game[:8]].state.ended_games)
    events = await stored(node, game)
    assert Game.replay(events).status is Status.OUT_OF_TIME
    assert isinstance(events[-2], Moved)


@pytest.mark.usefixtures("usual_timeouts")
async def test_a_flag_decided_as_redis_freezes_does_not_land_when_it_thaws(own_redis, nodes):
    node = await nodes.start(own_redis.url)
    # The clock runs out during the freeze, while the last heartbeat is still fresh.
    _, white, _ = await running_game(node, node, clock_ms=600)
    state = white.games[-1].state
    with own_redis.frozen():
        frozen_ms, deadline_ms = node.time.now_ms(), state.deadline_ms
        await until(lambda: node.time.now_ms() > max(frozen_ms, deadline_ms) + SILENCE_MS)
        away_ms = node.time.now_ms() - frozen_ms
    await until(lambda: state.ended)
    assert state.ended.at_ms >= deadline_ms + away_ms


@pytest.mark.usefixtures("usual_timeouts")
async def test_credits_for_many_games_are_paced_and_all_arrive(own_redis, nodes):
    node = await nodes.start(own_redis.url)
    names = [f"p{number}" for number in range(400)]
    for name in names:
        Guest(node, name, streaming=True)
    await open_arena(node, names)
    await until(lambda: len(node.games.live) == 200)
    run, batches = node.store.run, []

    def measure(script, key, argument):
        batches.extend([len(argument)] * (script == "append"))
        return run(script, key, argument)

    node.store.run = measure
    with own_redis.frozen():
        # Redis may have stored a later beat than the last that it answered.
        outage_ms = node.time.now_ms() + SILENCE_MS
        await until(lambda: node.time.now_ms() > outage_ms)
    games = [live.state for live in node.games.live.values()]
    await until(lambda: all(game.charged_from_ms > outage_ms for game in games))
    assert max(batches) <= 51


async def test_the_heartbeat_does_not_queue_behind_other_commands(redis_url, nodes):
    node = await nodes.start(redis_url)
    await node.duties.stop()
    stuck = [asyncio.create_task(node.store.redis.blpop("none")) for _ in range(AT_ONCE + 1)]
    await asyncio.sleep(0)
    await node.heartbeat.beat()
    assert node.heartbeat.is_fresh
    assert not any(command.done() for command in stuck)
    for command in stuck:
        command.cancel()


async def test_a_node_that_has_just_started_knows_the_players_without_sql(redis_url, nodes):
    first = await nodes.start(redis_url)
    (ann,) = await first.accounts.enrol([NewUser("Ann")])
    await open_arena(first, ["Ann"])
    fresh = await nodes.start(redis_url)

    async def away(work):
        raise Unavailable

    fresh.database.read = away
    assert (await fresh.accounts.tokens.grant(ann.token)).user == ann.user


@pytest.mark.usefixtures("no_outages")
async def test_the_other_nodes_need_not_wait_a_beat_to_know_where_a_player_is(
    redis_url, nodes, monkeypatch
):
    other, node = await nodes.start(redis_url), await nodes.start(redis_url)
    await other.duties.stop()
    await node.duties.stop()
    monkeypatch.setattr(heartbeat, "BEAT_S", 3_600)
    beating = asyncio.create_task(node.heartbeat.beat_when_due())
    Guest(node, "ann")
    await until(beating.done)
    await other.heartbeat.beat()
    assert other.presence.is_online("ann")


@pytest.mark.usefixtures("usual_timeouts")
async def test_a_wait_for_try_again_is_given_back_by_a_node_that_did_not_see_it(redis_url, nodes):
    node, other = await nodes.start(redis_url), await nodes.start(redis_url)
    game, white, black = await running_game(node, other)
    run = white.node.store._run

    async def storing_nothing(script, *arguments):
        if script == "append":
            raise OSError
        return await run(script, *arguments)

    white.node.store._run = storing_nothing
    with pytest.raises(Unavailable):
        await white.play(game, "move", "g1f3")
    refused_ms = node.time.now_ms()
    await until(lambda: black.games[-1].state.charged_from_ms >= refused_ms)
