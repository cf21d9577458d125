"""Holds one event of every format, and changes its mind about entries as they go on."""

import asyncio
from functools import partial

from app.platform.errors import Unavailable
from app.platform.redis.resends import Attempt
from arena.challenge import Answer, Challenged, Proposed
from arena.errors import Refused
from arena.formats.arena.options import ArenaOptions
from arena.formats.knockout.options import KnockoutOptions
from arena.formats.round_robin.options import RoundRobinOptions
from arena.formats.swiss.options import SwissOptions
from arena.game.events import Player
from arena.tournament import control, entry_desk
from arena.tournament.events import Created, Joined
from arena.tournament.settings import TournamentSettings
from clocks.color import WHITE
from clocks.time_control import TimeControl

CLOCK = TimeControl(30_000, 0)
FIRST_MOVE_MS = 20_000
_PATIENCE_S = 10


class Organiser:
    def __init__(self, world):
        self._world, self._rng = world, world.random("organiser")
        self._names = [player.name for player in world.players]
        self._commands = 0

    async def hold_events(self, seconds):
        rng, duration_ms = self._rng, int(seconds * 500)
        events = [
            *[("arena", ArenaOptions(duration_ms), len(self._names))] * 2,
            ("swiss", SwissOptions(1_000, count=3), 6),
            ("roundRobin", RoundRobinOptions(1_000), 4),
            ("knockout", KnockoutOptions(), 5),
        ]
        await asyncio.gather(
            *(self._hold(*event, rng.uniform(0, seconds / 3)) for event in events),
            *(self._challenge(rng.uniform(0, seconds)) for _ in range(3)),
        )

    async def _hold(self, system, options, entrants, wait_s):
        await asyncio.sleep(wait_s)
        names, is_called = self._rng.sample(self._names, entrants), self._rng.random() < 0.5

        def opening(id, now_ms):
            starts_ms = now_ms + (40_000 if is_called else 6_000)
            settings = TournamentSettings("Test", CLOCK, starts_ms, FIRST_MOVE_MS, system, options)
            joins = [Joined(Player(name, 1500), now_ms) for name in names]
            return [Created(id, "organiser", settings, now_ms), *joins]

        id = await self._send(lambda node, attempt: node.hosts.create(opening, attempt))
        if is_called:
            await self._submit(id, lambda t, now_ms: control.call_start(t, now_ms, by="organiser"))
        if system == "arena":
            self._world.arenas.append(id)
            for name in self._rng.sample(names, 4):
                await asyncio.sleep(self._rng.uniform(0, options.duration_ms / 4_000))
                await self._submit(id, partial(_pause, name))
                await self._submit(id, partial(_join, name))

    async def _challenge(self, wait_s):
        await asyncio.sleep(wait_s)
        one, other = self._rng.sample(self._names, 2)

        def opening(id, now_ms):
            terms = Challenged(Player(one, 1500), Player(other, 1500), WHITE, by_lot=False)
            return [Proposed(id, one, CLOCK, True, FIRST_MOVE_MS, now_ms), terms]

        id = await self._send(lambda node, attempt: node.hosts.create(opening, attempt))
        await self._submit(id, lambda c, now_ms: c.reply(other, Answer.ACCEPTED, now_ms))

    async def _submit(self, id, command):
        async def submit(node, attempt):
            if live := await node.hosts.find(id):
                await node.hosts.submit(live, command, attempt)

        await self._send(submit)

    async def _send(self, request):
        """To any node, and again until one has answered."""
        self._commands += 1
        attempt = Attempt(f"{self._world.seed} {self._commands}")
        while True:
            if nodes := [node for node in self._world.nodes if node.is_serving]:
                node = self._rng.choice(nodes)
                asking = node.spawn(_answer(request(node, attempt)))
                await asyncio.wait([asking], timeout=_PATIENCE_S)
                if asking.done() and not (asking.cancelled() or asking.exception()):
                    return asking.result()
                attempt = Attempt(attempt.id, is_resend=True)
            await asyncio.sleep(0.2)


async def _answer(request):
    try:
        return await request
    except Unavailable:
        raise
    except Refused:
        return None


def _pause(name, tournament, now_ms):
    return entry_desk.withdraw(tournament, name, now_ms)


def _join(name, tournament, now_ms):
    return entry_desk.join(tournament, Player(name, 1500), now_ms)
