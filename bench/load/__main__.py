"""python -m bench.load SCENE. Exits 1 on a missed target."""

import argparse
import asyncio
import resource
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from statistics import median

import psutil
import uvloop

from bench.load.clients import Prober, connect
from bench.load.crowd import Crowd, Window, crowd, percentile
from bench.load.plans import LONGEST_PLIES, Pace
from bench.load.readers import Hall, Readers, phones, reading, refreshers
from bench.load.running import by_turns, judge, missed, note, run, steady
from bench.load.scale import bystander, calendar, shared
from bench.load.targets import Target, flambeau, floor

#: What a server or the driver has open beside its players' sockets.
_OTHER_FILES = 200


def cpu(seconds: float = 20) -> None:
    """200 games in which every move is answered at once."""
    sides = [(server(400), Pace(0)) for server in (floor, flambeau)]
    bare, ours = by_turns(sides, seconds, warm_up_s=3, turn_s=1, ramp_s=0.1)
    note("floor", bare)
    note("Flambeau", ours)
    judge("Server CPU a move, to the floor's", ours.cpu_us_a_move / bare.cpu_us_a_move, 1.3, " ×")


def latency(seconds: float = 30) -> None:
    """2,000 games at a move a second each; then the same before 5,000 spectators."""
    pace = Pace(1, fewest_plies=2)

    async def scene(players: Crowd) -> tuple[Window, Window, list[float]]:
        alone = await steady(players, seconds, 30)
        note("Flambeau", alone)
        async with players.spectators(5_000) as ages:
            watched = await players.measure(seconds, after_s=2)
        return alone, watched, ages

    bare = run(floor(4_000), pace, lambda players: steady(players, seconds, 30))
    note("floor", bare)
    alone, watched, ages = run(flambeau(4_000), pace, scene)
    note("with spectators", watched)
    judge("Mover to opponent, p99, to the floor's", alone.p99_ms / bare.p99_ms, 3, " ×")
    judge("The same with spectators, to without", watched.p99_ms / alone.p99_ms, 2, " ×")
    judge(f"Oldest of {len(ages)} results when shown in the standings", max(ages), 1, " s")


def arena(seconds: float = 300, size: int = 30_000) -> None:
    """30,000 players at 3+0 with real think times. One game in ten is left to flag."""

    async def scene(players: Crowd) -> None:
        wave_s = await players.start_arena(clock_minutes=3)
        judge("First wave started in", wave_s, 3, " s")
        note("Flambeau", await players.measure(seconds))
        tally, target = players.tally, players.target
        note("frames and results", dict(tally.counts))
        judge("Games lost to the server's delay", tally.counts["forfeits"], 0)
        note("server memory", f"{target.memory_bytes() / 1e6:.0f} MB")
        judge(
            "All of the server's memory, a player", target.memory_bytes() / 1000 / size, 40, " KB"
        )
        if delays := tally.flag_delays:
            judge(
                f"Flag shown late, p99 of {len(delays)}", 1000 * percentile(delays, 99), 100, " ms"
            )

    if size > (room := resource.getrlimit(resource.RLIMIT_NOFILE)[0] - _OTHER_FILES):
        judge("Players left out, for this machine's limit on open files", size - room, 0)
        size = room
    run(flambeau(size), Pace(None, flag_share=0.1), scene)


def churn(seconds: float = 600) -> None:
    """10,000 players at 3+0, of whom 100 a second drop their socket and open another."""

    async def scene(players: Crowd) -> None:
        await players.start_arena(clock_minutes=3)
        (prober,) = await connect(players.target.ws_urls, [(Prober, None)])
        prober.ping()
        going, sizes = asyncio.create_task(players.come_and_go(100)), []
        for _ in range(10):
            window = await players.measure(seconds / 10)
            sizes.append(players.target.memory_bytes())
            note(f"{sizes[-1] / 1e6:.0f} MB, stop {1000 * max(prober.waits):.0f} ms", window)
        going.cancel()
        note("frames and results", dict(players.tally.counts))
        judge("Longest stop of the event loop", 1000 * max(prober.waits), 100, " ms")
        judge("Memory at the end, to half-way", sizes[-1] / sizes[4], 1.1, " ×")

    run(flambeau(10_000), Pace(None), scene)


def browsers(seconds: float = 90) -> None:
    """5,000 players at 3+0 with real think times, who also ping as the web app does."""

    async def scene(players: Crowd) -> None:
        for player in players.players:
            player.start_pinging()
        note("first wave", f"{await players.start_arena(clock_minutes=3):.2f} s")
        note("Flambeau", await players.measure(seconds))
        judge("Games lost to the server's delay", players.tally.counts["forfeits"], 0)

    run(flambeau(5_000), Pace(None), scene)


def stall(seconds: float = 10) -> None:
    """8,000 browsers in their openings, whose server is frozen for 3 s."""

    async def scene(players: Crowd) -> None:
        for player in players.players:
            player.start_pinging()
        await players.start_arena(clock_minutes=3)
        note("before", before := await players.measure(seconds))
        players.target.process.suspend()
        try:
            await asyncio.sleep(3)
        finally:
            players.target.process.resume()
        note("10 s later", after := await players.measure(seconds, after_s=10))
        note("frames and results", dict(players.tally.counts))
        judge("Moves before, to moves after", before.moves / max(after.moves, 1), 1.5, " ×")
        judge("Games lost to the server's delay", players.tally.counts["forfeits"], 0)

    run(flambeau(8_000), Pace(None), scene)


def memory(seconds: float = 10) -> None:
    """Six arenas in a row, each of 10,000 players and short games."""

    async def scene(players: Crowd) -> list[int]:
        sizes = []
        for _ in range(6):
            await players.start_arena(clock_minutes=3)
            await players.measure(seconds)
            await players.target.post(f"/api/tournament/{players.tournament}/terminate")
            await players.until(lambda: not any(player.game for player in players.players))
            sizes.append(players.target.memory_bytes())
            note(f"after arena {len(sizes)}", f"{sizes[-1] / 1e6:.0f} MB")
        return sizes

    sizes = run(flambeau(10_000), Pace(3, fewest_plies=2, most_plies=6), scene)
    judge(
        "Memory after the last two, to the two before", max(sizes[4:]) / max(sizes[2:4]), 1.05, " ×"
    )


def growth(seconds: float = 16) -> None:
    """1,000 and 10,000 players at the same total rates, so that fixed costs favour neither."""

    def compare(moves_a_second: int, plies: int) -> list[Window]:
        sizes = (1_000, 10_000)
        sides = [
            (flambeau(n), Pace(n / 2 / moves_a_second, plies, plies, even=True)) for n in sizes
        ]
        windows = by_turns(sides, seconds, warm_up_s=2, turn_s=4, ramp_s=0.5)
        for size, window in zip(sizes, windows, strict=True):
            note(f"{size} players", window)
        return windows

    small, large = compare(1_000, LONGEST_PLIES)
    judge("CPU a move", large.cpu_us_a_move / small.cpu_us_a_move, 1.5, " ×")
    costs = [1e6 * window.server_cpu_s / window.results for window in compare(300, 1)]
    note("µs a game of one move, from pairing to archive", [round(cost) for cost in costs])
    judge("CPU a result", costs[1] / costs[0], 1.5, " ×")


def review(seconds: float = 30) -> None:
    """500 games at a move a second each, while Stockfish reviews an earlier arena by turns."""

    async def scene(players: Crowd) -> None:
        await steady(players, 0, 0)
        await players.until(lambda: players.tally.counts["results"] >= 200)
        earlier = f"/api/tournament/{players.tournament}"
        await players.target.post(f"{earlier}/terminate")
        await players.until(lambda: not any(player.game for player in players.players))
        for player in players.players:
            player.pace = Pace(1)
        await steady(players, 0, 5)
        await players.target.post(f"{earlier}/review")
        await asyncio.sleep(3)
        (analyst,) = (p for p in players.target.process.children() if "analyst" in str(p.cmdline()))
        working, held = [], []
        for _ in range(round(seconds / 2)):
            working.append(await players.measure(2, after_s=0.1))
            with _held_still(analyst, *analyst.children()):
                held.append(await players.measure(2, after_s=0.1))
        note("without", without := sum(held[1:], held[0]))
        note("during", during := sum(working[1:], working[0]))
        progress = await players.target.get(f"{earlier}/review")
        assert progress["nbReviewed"] and not progress["isDone"]
        note("games reviewed meanwhile", progress["nbReviewed"])
        judge("Mover to opponent, p99, to without", during.p99_ms / without.p99_ms, 1.25, " ×")

    run(flambeau(1_000), Pace(0), scene)


@contextmanager
def _held_still(*processes: psutil.Process) -> Iterator[None]:
    with ExitStack() as stack:
        for process in processes:
            process.suspend()
            stack.callback(process.resume)
        yield


def readers(seconds: float = 10) -> None:
    """Ten games, beside 300 phones in a hall Swiss of 300 and then 50 readers of each route."""

    async def scene(target: Target) -> None:
        names, tokens = list(target.tokens)[20:], list(target.tokens.values())[20:]
        swiss = await Hall.open(target, names, system="swiss", nbRounds=9, roundInterval=0)
        await swiss.play(rounds=4)
        league = await Hall.open(target, names[:40], system="roundRobin", roundInterval=0)
        await league.play(rounds=20)
        cup = await Hall.open(target, names[:256], system="knockout")
        for _ in range(90):
            await target.post("/api/tournament", clockTime=3, minutes=60, waitMinutes=600)
        few = replace(target, tokens=dict(list(target.tokens.items())[:20]))
        async with crowd(few, Pace(0)) as players:
            await steady(players, 0, 0)
            await players.until(lambda: players.tally.counts["results"] >= 100)
            arena = f"/api/tournament/{players.tournament}"
            await target.post(f"{arena}/terminate")
            await players.until(lambda: not any(player.game for player in players.players))
            for player in players.players:
                player.pace = Pace(0.1)
            await steady(players, 0, 1)
            of_swiss = ("crosstable", "rounds", "results", "results.csv", "results.trf", "games")
            of_swiss += ("rulings", "prizes", "qr.svg", "search?term=player")
            paths = [swiss.path, *(f"{swiss.path}/{route}" for route in of_swiss)]
            paths += [f"{league.path}/rounds", f"{cup.path}/bracket", f"{arena}/games"]
            paths += [
                "/api/tournament",
                "/api/trophies",
                "/api/user/player1",
                "/api/games/user/player1",
            ]
            crowds = {"300 phones": partial(phones, target.port, swiss.id, tokens)}
            for path in paths:
                crowds[f"50 × {path}"] = partial(refreshers, target.port, path, tokens[:50])
            changing = asyncio.create_task(swiss.keep_changing())
            await compare(players, crowds)
            changing.cancel()

    async def compare(players: Crowd, crowds: dict[str, Readers]) -> None:
        """The yardstick is the median worst move of the quiet spells, one before each crowd."""
        quiet, worst = [], {}
        for name, crowd_of_readers in crowds.items():
            quiet.append(max((await players.measure(seconds, after_s=0.5)).latencies))
            async with reading(crowd_of_readers) as statuses:
                worst[name] = max((await players.measure(seconds)).latencies)
            assert set(statuses) == {200}, f"{name} were answered {set(statuses)}"
            note(name, f"{len(statuses)} answers, worst move {1000 * worst[name]:.1f} ms")
        note("worst moves without readers, ms", [round(1000 * each, 1) for each in quiet])
        for name, worst_s in worst.items():
            judge(f"Worst move with {name}, to without", worst_s / median(quiet), 5, " ×")

    with flambeau(320) as target:
        uvloop.run(scene(target))


if __name__ == "__main__":
    every = (cpu, latency, arena, churn, browsers, stall, memory, growth, readers, review)
    scenes = {scene.__name__: scene for scene in (*every, shared, bystander, calendar)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", choices=scenes)
    parser.add_argument("--seconds", type=float, help="a shorter measure, for tuning")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    scenes[options.scene](*([options.seconds] if options.seconds else []))
    sys.exit(bool(missed))
