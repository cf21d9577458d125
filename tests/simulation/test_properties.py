"""Commands in random orders, from several nodes, with repeats, lost answers and lost news."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

import chess
import pytest
from redis.exceptions import ConnectionError as RedisConnectionError

from app.engine.tournament.seats import Seats
from arena.errors import Refused
from arena.formats import open_tournament
from arena.game.events import GameEnded, GameResult, Moved, Player
from arena.game.game import Game
from arena.tournament import control, entry_desk
from arena.tournament.events import Paired
from arena.tournament.steps import Board
from tests.support.nodes import Guest, open_arena, stored, until

NAMES = [f"p{number}" for number in range(30)]


def disturb(node, rng):
    run, publish = node.store._run, node.bus.publish

    async def unreliable(script, *arguments):
        roll = rng.random() if script in ("append", "seats") else 1
        if roll < 0.1:
            await run(script, *arguments)
        if 0.05 < roll < 0.15:
            raise RedisConnectionError
        return await run(script, *arguments)

    def repeat_or_drop(*arguments):
        for _ in range(rng.choice([0, 1, 1, 1, 2])):
            publish(*arguments)

    node.store._run, node.bus.publish = unreliable, repeat_or_drop


class Crowd:
    """Keeps its own record of each game event that a node acknowledged."""

    def __init__(self, rng, nodes, arenas):
        self.rng, self.nodes, self.arenas = rng, nodes, arenas
        self.acknowledged = []
        self.guests = [Guest(node, name, streaming=True) for node in nodes for name in NAMES]

    async def act(self):
        rng = self.rng
        name = rng.choice(NAMES)
        guests = rng.choices([g for g in self.guests if g.name == name], k=rng.choice([1, 2, 3]))
        games = guests[0].games
        if games and not games[-1].state.ended and rng.random() < 0.95:
            command, options = self._command(games[-1].state)
            await asyncio.gather(*(self._send(g, games[-1].id, command, options) for g in guests))
        elif rng.random() < 0.1:
            await asyncio.gather(*(self._attend(guest) for guest in guests))

    def _command(self, game):
        if self.rng.random() < 0.25:
            return (self.rng.choice(["resign", "draw", "draw", "decline_draw", "berserk"]),), {}
        move = self.rng.choice(list(chess.Board(game.fen).legal_moves))
        return ("move", move.uci()), {"ply": game.ply + self.rng.choice([1, 1, 1, 1, 0, 2])}

    async def _send(self, guest, game, command, options):
        with suppress(Refused):
            events = await guest.play(game, *command, **options)
            self.acknowledged += [(game, event) for event in events]

    async def _attend(self, guest):
        arena, name = self.rng.choice(self.arenas), guest.name
        live = await guest.node.tournaments.get(arena)
        if self.rng.random() < 0.1:
            command = lambda state, now_ms: entry_desk.withdraw(state, name, now_ms)  # noqa: E731
        else:
            command = lambda state, now_ms: entry_desk.join(state, Player(name, 1500), now_ms)  # noqa: E731
        with suppress(Refused):
            await guest.node.tournaments.submit(live, command)


@pytest.mark.parametrize("seed", range(2))
async def test_the_logs_stay_lawful_whatever_the_order_of_commands(redis_url, nodes, seed):
    rng = Random(seed)
    started = [await nodes.start(redis_url) for _ in range(3)]
    arenas = [(await open_arena(node, NAMES)).id for node in started[:2]]
    for node in started:
        disturb(node, rng)
    crowd, reader = Crowd(rng, started, arenas), started[0]
    while len({game for game, e in crowd.acknowledged if isinstance(e, GameEnded)}) < 25:
        await asyncio.gather(*(crowd.act() for _ in range(6)), asyncio.sleep(0.005))
    for arena in arenas:
        live = await reader.tournaments.get(arena)
        await reader.tournaments.submit(
            live, lambda t, now_ms: control.call_end(t, now_ms, by="organiser")
        )
        await until(lambda: live.state.finished)  # noqa: B023

    logs = {}
    for arena in arenas:
        events = await stored(reader, arena)
        paired = [p.game.id for e in events if isinstance(e, Paired) for p in e.pairings]
        games = {game: await stored(reader, game) for game in paired}
        assert len(games) == len(paired)
        ended = [Game.replay(log).result() for log in games.values() if Game.replay(log).ended]
        assert Counter(e for e in events if isinstance(e, GameResult)) == Counter(ended)
        await assert_all_agree(started, events)
        logs |= games
    for game, event in crowd.acknowledged:
        assert event in logs[game]
    for log in logs.values():
        assert_lawful(log)
    assert_nobody_plays_twice_at_once(logs.values())


def assert_lawful(log):
    board = chess.Board()
    for event in log:
        if isinstance(event, Moved):
            board.push(board.parse_uci(event.uci))
    assert not any(isinstance(event, GameEnded) for event in log[:-1])


def assert_nobody_plays_twice_at_once(logs):
    free_from = Counter()
    for log in sorted(logs, key=lambda log: log[0].at_ms):
        for player in (log[0].white, log[0].black):
            # Nodes' clocks may differ by a round trip to Redis.
            assert free_from[player.name] <= log[0].at_ms + 5
            free_from[player.name] = log[-1].at_ms if isinstance(log[-1], GameEnded) else 2**62


async def assert_all_agree(nodes, events):
    replayed = open_tournament(events[0])
    for event in events[1:]:
        replayed.apply(event)
    for node in nodes:
        state = (await node.tournaments.get(replayed.id)).state
        await until(lambda: state.length >= replayed.length)  # noqa: B023
        assert state.in_play.keys() == replayed.in_play.keys()
        assert [state.score(name) for name in state.entrants] == [
            replayed.score(name) for name in state.entrants
        ]


async def test_two_tournaments_that_pair_the_same_players_at_once_seat_them_once(redis_url, nodes):
    started = [await nodes.start(redis_url) for _ in range(2)]
    arenas = [await open_arena(node, NAMES) for node in started]
    claims = []
    for shift, (node, arena) in enumerate(zip(started, arenas, strict=True)):
        names, clock = NAMES[shift:] + NAMES[:shift], arena.state.settings.time_control
        boards = [Board(*names[i : i + 2], clock, True) for i in range(0, len(names), 2)]
        now_ms = node.time.now_ms()
        claims.append(
            node.parts.get(Seats).claim(
                arena.state, arena.state.pair(boards, now_ms).pairings, now_ms + 60_000
            )
        )
    games = [pairing.game for seated in await asyncio.gather(*claims) for pairing in seated]
    assert sorted(p.name for game in games for p in (game.white, game.black)) == sorted(NAMES)
