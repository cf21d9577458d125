"""Players in this process, spectators in another, and what is measured of them."""

import asyncio
import gc
import multiprocessing
import operator
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection

import uvloop

from bench.load.clients import Player, Spectator, Tally, connect
from bench.load.plans import Pace, scripts
from bench.load.targets import Target

_PATIENCE_S = 180
#: One spectator in this many reads the standings that it is sent.
_READERS_ONE_IN = 100


@dataclass(frozen=True)
class Window:
    seconds: float
    moves: int
    results: int
    server_cpu_s: float
    redis_cpu_s: float
    #: How long a core was kept from this virtual machine, which spoils any tail.
    stolen_s: float
    latencies: list[float]

    @property
    def cpu_us_a_move(self) -> float:
        return 1e6 * self.server_cpu_s / self.moves

    @property
    def p99_ms(self) -> float:
        return 1000 * percentile(self.latencies, 99)

    def __add__(self, other: "Window") -> "Window":
        return Window(*map(operator.add, vars(self).values(), vars(other).values()))

    def __str__(self) -> str:
        return (
            f"{self.moves / self.seconds:.0f} moves/s, "
            f"{self.results / self.seconds:.0f} results/s, "
            f"{self.cpu_us_a_move:.0f} µs a move "
            f"(Redis {1e6 * self.redis_cpu_s / self.moves:.0f}), "
            f"server at {self.server_cpu_s / self.seconds:.0%}, "
            f"p50 {1000 * percentile(self.latencies, 50):.2f} ms, p99 {self.p99_ms:.2f} ms, "
            f"{self.stolen_s / self.seconds:.0%} stolen"
        )


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * percent / 100))]


class Crowd:
    def __init__(self, target: Target, players: list[Player], tally: Tally) -> None:
        self.target, self.players, self.tally = target, players, tally
        self.tournament = ""

    async def start_arena(self, *, clock_minutes: float, **settings: float) -> float:
        """Gives the time from the organiser's word until the last player has a board."""
        target, tally = self.target, self.tally
        self.tournament = await target.post(
            "/api/tournament", clockTime=clock_minutes, minutes=60, waitMinutes=60, **settings
        )
        tally.first_games.clear()
        tally.counts["joined"] = 0
        for number, player in enumerate(self.players, 1):
            player.join(self.tournament)
            if target.redis and (number % 200 == 0 or number == len(self.players)):
                await self.until(lambda joined=number: tally.counts["joined"] >= joined)
        started = time.monotonic()
        await target.post(f"/api/tournament/{self.tournament}/start")
        await self.until(lambda: len(tally.first_games) == len(self.players))
        return max(tally.first_games) - started

    async def until(self, condition: Callable[..., bool]) -> None:
        deadline = time.monotonic() + _PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline, f"Gave up waiting: {self.tally.counts}"
            await asyncio.sleep(0.01)

    async def come_and_go(self, a_second: int) -> None:
        """Until cancelled, players drop their sockets in turn and come back on new ones."""
        began, count = time.monotonic(), 0
        while True:
            await asyncio.sleep(began + count / a_second - time.monotonic())
            places = [(count + step) % len(self.players) for step in range(10)]
            await asyncio.gather(*map(self._replace, places))
            count += len(places)
            self.tally.counts["reconnections"] = count

    async def _replace(self, place: int) -> None:
        old = self.players[place]
        old.game = ""
        old.transport.disconnect(graceful=False)

        def newcomer() -> Player:
            player = self.players[place] = Player(old.name, old.pace, self.tally)
            player.tournament = self.tournament
            return player

        (player,) = await connect(self.target.ws_urls, [(newcomer, self.target.tokens[old.name])])
        player.send("ready", tournament=self.tournament)

    def hold(self) -> None:
        """Stop moving, so that the cores are another crowd's."""
        self.tally.held = self.tally.held or []

    def release(self) -> None:
        held, self.tally.held = self.tally.held or [], None
        for think in held:
            think()

    async def measure(self, seconds: float, *, after_s: float = 0) -> Window:
        await asyncio.sleep(after_s)
        tally = self.tally
        tally.latencies = []
        began, moves, results = time.monotonic(), tally.moves, tally.counts["results"]
        cpu_before = self.target.cpu_s()
        await asyncio.sleep(seconds)
        cpu_s = [now - before for now, before in zip(self.target.cpu_s(), cpu_before, strict=True)]
        moves, results = tally.moves - moves, tally.counts["results"] - results
        return Window(time.monotonic() - began, moves, results, *cpu_s, list(tally.latencies))

    @asynccontextmanager
    async def spectators(self, count: int) -> AsyncIterator[list[float]]:
        """On leaving, the list holds how old each result was when a spectator was shown it."""
        ours, theirs = multiprocessing.Pipe()
        arguments = (self.target.ws_urls, self.tournament, count, theirs)
        process = multiprocessing.get_context("spawn").Process(target=_spectate, args=arguments)
        process.start()
        theirs.close()
        try:
            await asyncio.to_thread(ours.recv)
            ages: list[float] = []
            since = time.monotonic()
            yield ages
            ours.send("stop")
            for name, games, seen in await asyncio.to_thread(ours.recv):
                if (ended := self.tally.ended.get((name, games), 0)) > since:
                    ages.append(seen - ended)
        finally:
            process.kill()
            process.join()


@asynccontextmanager
async def crowd(target: Target, pace: Pace) -> AsyncIterator[Crowd]:
    scripts()
    tally = Tally()
    wanted = [(partial(Player, name, pace, tally), token) for name, token in target.tokens.items()]
    players = await connect(target.ws_urls, wanted)
    # The driver's own collector would pause it, and the pause would be read as the server's.
    gc.disable()
    try:
        yield Crowd(target, players, tally)
    finally:
        gc.enable()
        for player in players:
            player.transport.disconnect(graceful=False)


def _spectate(urls: list[str], tournament: str, count: int, pipe: Connection) -> None:
    async def watch() -> None:
        seen: list[tuple[str, int, float]] = []
        wanted = [
            (partial(Spectator, None if number % _READERS_ONE_IN else seen), None)
            for number in range(count)
        ]
        for spectator in await connect(urls, wanted):
            spectator.send("watch", tournament=tournament)
            await asyncio.sleep(0.001)
        pipe.send("watching")
        await asyncio.to_thread(pipe.recv)
        pipe.send(seen)

    gc.disable()
    uvloop.run(watch())
