"""The write and read paths, against the ways in which Redis and its client really misbehave."""

import asyncio
from functools import partial
from unittest import mock

import pytest
from redis.exceptions import ConnectionError as RedisConnectionError

from app.engine.cluster.lease import Lease
from app.engine.log import codec
from app.engine.log.logs import Note, NotStored
from app.engine.play.commands import Commands
from app.features.watch.game_feeds import GameFeeds
from app.platform.errors import Unavailable
from app.platform.patience import SILENCE_MS
from app.platform.redis import keys
from app.platform.tasks import outcome_of
from app.transport.outbox import Outbox
from arena.game.events import Credited, GameResult, Moved, Player
from arena.tournament import control
from arena.tournament.events import Joined, Paired, Started
from arena.tournament.steps import Board
from tests.support.nodes import Guest, open_arena, running_game, seat, stored, until


def lose_answers(node, times):
    """Redis runs the next appends, and their answers never arrive."""
    run = node.store._run

    async def lossy(script, *arguments):
        nonlocal times
        answer = await run(script, *arguments)
        if script == "append" and (times := times - 1) >= 0:
            raise RedisConnectionError
        return answer

    node.store._run = lossy


@pytest.mark.usefixtures("usual_timeouts")
async def test_nobody_hears_of_a_move_before_redis_has_answered(own_redis, nodes):
    first, second = await nodes.start(own_redis.url), await nodes.start(own_redis.url)
    game, white, black = await running_game(first, second)
    with own_redis.frozen():
        with pytest.raises(Unavailable, match="try again"):
            await white.play(game, "move", "g1f3")
        assert white.games[-1].state.ply == black.games[-1].state.ply == 2
        own_redis.kill()
    own_redis.start()

    await until(lambda: white.node.heartbeat.is_fresh)
    await white.play(game, "move", "d2d4")
    await until(lambda: black.games[-1].state.moves == ["e2e4", "e7e5", "d2d4"])


async def test_appends_that_reach_redis_twice_are_applied_once(redis_url, nodes):
    node = await nodes.start(redis_url)
    lose_answers(node, 1)
    arena = await open_arena(node, ["ann", "bob"])
    game, white, black = await running_game(node, node, tournament=arena)
    lose_answers(node, 1)
    await white.play(game, "move", "g1f3")
    lose_answers(node, 1)
    await black.play(game, "resign")

    assert [e.uci for e in await stored(node, game) if isinstance(e, Moved)][2:] == ["g1f3"]
    kinds = [type(event) for event in await stored(node, arena.id)]
    assert (kinds.count(Joined), kinds.count(Paired), kinds.count(GameResult)) == (2, 1, 1)


async def test_a_command_ends_though_its_game_is_read_anew_while_it_is_credited(own_redis, nodes):
    node = await nodes.start(own_redis.url)
    game, white, _ = await running_game(node, node)
    run, old = node.store._run, white.games[-1]

    async def rename_meanwhile(script, *arguments):
        if script == "append" and node.games.live.get(game) is old:
            node.games.read_again([game])
        return await run(script, *arguments)

    node.store._run = rename_meanwhile
    with own_redis.frozen():
        since_ms = node.time.now_ms()
        await until(lambda: node.time.now_ms() > since_ms + 2 * SILENCE_MS)
    await until(lambda: node.games.live.get(game) is not old)
    await until(lambda: old not in node.parts.get(Commands).waiting)
    assert Credited in map(type, await stored(node, game))


async def test_an_append_that_reaches_redis_after_its_expiry_is_not_stored(redis_url, nodes):
    node = await nodes.start(redis_url)
    game, white, _ = await running_game(node, node)
    live, now_ms = white.games[-1], node.time.now_ms()
    events = live.state.resign(live.state.turn, now_ms)
    note = Note(game, live.state.result_after(events))
    append = partial(node.logs.append_to_game, live, events, note, now_ms - 50)
    assert await outcome_of(append) == NotStored.LATE
    assert len(await stored(node, game)) == live.state.length


@pytest.mark.parametrize("fault", ["token", "number", "expires_ms"])
async def test_a_refused_pairing_writes_nothing(redis_url, nodes, fault):
    node = await nodes.start(redis_url)
    node.tournaments.on_follow.clear()
    arena, now_ms = await open_arena(node, ["ann", "bob"]), node.time.now_ms()
    lease = Lease(node.store, arena.id)
    await node.store.redis.set(keys.prefix(arena.id) + "lease", lease.token)
    paired = arena.state.pair(
        [Board("ann", "bob", arena.state.settings.time_control, True)], now_ms
    )
    right = {"token": lease.token, "number": 0, "expires_ms": now_ms + 60_000}
    wrong = right | {fault: {"token": "stale", "number": 1, "expires_ms": now_ms - 50}[fault]}

    assert not await node.logs.append_decision(arena.id, paired, **wrong)
    assert await stored(node, paired.pairings[0].game.id) == []
    assert len(await stored(node, arena.id)) == 3
    assert await node.logs.append_decision(arena.id, paired, **right)


async def test_a_large_wave_is_split_into_events_of_250_games(redis_url, nodes):
    node = await nodes.start(redis_url)
    names = [f"p{number}" for number in range(520)]
    for name in names:
        Guest(node, name, streaming=True)
    arena = await open_arena(node, names)
    await until(lambda: len(arena.state.games) == 260)
    waves = [len(e.pairings) for e in await stored(node, arena.id) if isinstance(e, Paired)]
    assert max(waves) == 250


@pytest.mark.usefixtures("no_outages")
async def test_appends_made_while_one_is_in_flight_share_a_call(own_redis, nodes):
    node = await nodes.start(own_redis.url)
    arena = await open_arena(node, [])
    await until(lambda: arena.state.started_ms)
    run, calls = node.store.run, []
    node.store.run = lambda script, *rest: calls.append(script) or run(script, *rest)
    joins = [[Joined(Player(f"p{number}", 1500), 0)] for number in range(50)]
    await asyncio.gather(*(node.logs.append_facts(arena.id, facts) for facts in joins))
    assert (calls.count("append"), len(arena.state.entrants)) == (1, 50)


@pytest.mark.usefixtures("no_outages")
async def test_a_last_event_that_was_never_published_is_found_and_its_delay_excused(
    redis_url, nodes
):
    first, second = await nodes.start(redis_url), await nodes.start(redis_url)
    game, white, black = await running_game(first, second)
    white.node.bus.send = lambda *arguments: None
    with (
        mock.patch.object(black.node.logs, "marks", _unavailable),
        mock.patch.object(black.node.replicas, "read", _unavailable),
    ):
        (moved,) = await white.play(game, "move", "g1f3")
        await until(lambda: first.time.now_ms() > moved.at_ms + 600)

    seen = black.games[-1].state
    await until(lambda: seen.ply == 3 and seen.charged_from_ms > moved.at_ms + 600)
    assert isinstance((await stored(first, game))[-1], Credited)


async def _unavailable(*arguments):
    raise Unavailable


async def test_a_node_listens_again_on_one_connection_after_it_is_cut(own_redis, nodes):
    first, second = await nodes.start(own_redis.url), await nodes.start(own_redis.url)
    heard = []
    second.bus.subscribe("test", heard.append)
    await until(lambda: len(own_redis.client.client_list("pubsub")) == 2)
    own_redis.client.client_kill_filter(_type="pubsub")
    await until(lambda: first.bus.publish("test", 1) or heard)
    await until(lambda: len(own_redis.client.client_list("pubsub")) == 2)


async def test_nodes_go_on_from_what_redis_kept_when_it_loses_events(own_redis, nodes, caplog):
    node = await nodes.start(own_redis.url)
    arena = await open_arena(node, ["ann", "bob"])
    game, white, _ = await running_game(node, node, tournament=arena)
    other_arena = await open_arena(node, ["cy", "di"])
    other, _, _ = await seat(other_arena, Guest(node, "cy"), Guest(node, "di"))
    outboxes = {game: Outbox(), other: Outbox()}
    for id, outbox in outboxes.items():
        node.connections.closers.add(outbox.close)
        await node.parts.get(GameFeeds).watch(id, outbox, None)
    await white.play(game, "move", "g1f3")
    own_redis.client.rpop(keys.log(game))

    await until(lambda: outboxes[game].closed)
    assert not outboxes[other].closed
    await white.play(game, "move", "d2d4", ply=3)
    assert (await node.games.get(game)).state.moves == ["e2e4", "e7e5", "d2d4"]
    assert "Redis has lost events" in caplog.text


@pytest.mark.usefixtures("no_outages")
async def test_a_log_that_was_rewritten_to_the_same_length_is_noticed(own_redis, nodes):
    node = await nodes.start(own_redis.url)
    arena = await open_arena(node, [])
    other_ms = await until(lambda: arena.state.started_ms) - 1
    own_redis.client.lset(keys.log(arena.id), -1, codec.encode(Started(other_ms)))
    live = node.tournaments.live
    await until(lambda: arena.id in live and live[arena.id].state.started_ms == other_ms)


async def test_a_tournament_is_found_although_a_read_began_before_it_was_stored(redis_url, nodes):
    node, other = await nodes.start(redis_url), await nodes.start(redis_url)
    await node.duties.stop()
    arena, read, slow = await open_arena(other, []), node.logs.read, asyncio.Event()

    async def too_early(*arguments):
        node.logs.read = read
        await slow.wait()
        return []

    node.logs.read = too_early
    refreshing = asyncio.create_task(node.hosts.refresh())
    await until(lambda: node.logs.read == read)
    getting = asyncio.create_task(node.tournaments.get(arena.id))
    await asyncio.sleep(0)
    slow.set()
    assert (await getting).id == arena.id
    await refreshing


async def test_a_log_of_a_newer_release_is_left_alone_and_stops_no_other(own_redis, nodes, caplog):
    node = await nodes.start(own_redis.url)
    newer = await open_arena(node, [])
    own_redis.client.rpush(keys.log(newer.id), "invention {}")
    await until(lambda: newer.id not in node.tournaments.live)
    assert "newer Flambeau" in caplog.text
    assert own_redis.client.zscore(keys.LIVE, newer.id)
    await running_game(node, node)


async def test_a_read_that_came_too_early_does_not_answer_for_the_next(redis_url, nodes):
    node = await nodes.start(redis_url)
    tournament = (await open_arena(node, ["ann"])).id
    await node.duties.stop()
    read, has_answered = node.logs.read, asyncio.get_running_loop().create_future()

    async def too_early(*_):
        node.logs.read = read
        has_answered.set_result(None)
        return []

    node.hosts.retire(node.hosts.live[tournament])
    node.logs.read = too_early
    early = asyncio.create_task(node.tournaments.get(tournament))
    await has_answered
    assert (await node.tournaments.get(tournament)).id == tournament
    await asyncio.gather(early, return_exceptions=True)


async def test_a_crowd_that_asks_for_an_ended_game_has_it_replayed_once(redis_url, nodes):
    node = await nodes.start(redis_url)
    game, white, _ = await running_game(node, node)
    await white.play(game, "resign")
    first, *others = await asyncio.gather(*(node.games.get(game) for _ in range(50)))
    assert first.state.ended
    assert all(other is first for other in others)
    assert game not in node.games.live


async def test_a_node_hears_only_the_games_that_it_follows(redis_url, nodes):
    first, second, third = [await nodes.start(redis_url) for _ in range(3)]
    heard = []
    third.replicas.on_stranger = heard.append
    game, white, _ = await running_game(first, second)
    assert game not in [*heard, *third.games.live]

    watched = await third.games.get(game)
    third.logs.marks = _unavailable
    await until(lambda: third.bus.address in white.games[-1].followers)
    await white.play(game, "move", "g1f3")
    await until(lambda: watched.state.ply == 3)


async def test_a_tournament_sleeps_with_no_lease_until_it_is_called(redis_url, nodes):
    node = await nodes.start(redis_url)
    arena, other = await open_arena(node, ["ann"], in_ms=600_000), await open_arena(node, [])
    await until(lambda: other.state.started_ms)
    assert not await node.store.redis.exists(keys.prefix(arena.id) + "lease")
    await node.tournaments.submit(
        arena, lambda state, now: control.call_start(state, now, by="organiser")
    )
    await until(lambda: arena.state.started_ms)


async def test_a_tournament_wakes_for_its_hour(redis_url, nodes):
    node = await nodes.start(redis_url)
    arena = await open_arena(node, [], in_ms=2_500)
    assert await until(lambda: arena.state.started_ms) >= arena.state.settings.starts_ms
