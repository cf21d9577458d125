"""Scenes about what a node costs when it has company, or nothing to do."""

import time
from contextlib import nullcontext
from dataclasses import replace

import psutil
import uvloop

from bench.load.crowd import Crowd
from bench.load.plans import Pace
from bench.load.running import by_turns, judge, note, run, steady
from bench.load.targets import Target, cpu_s_of, flambeau, nodes


def shared(seconds: float = 20) -> None:
    """The `cpu` scene with its players spread over four nodes, against the same on one."""
    sides = [(nodes(count, 400), Pace(0)) for count in (1, 4)]
    one, four = by_turns(sides, seconds, warm_up_s=3, turn_s=1, ramp_s=0.1)
    note("one node", one)
    note("four nodes", four)
    judge("CPU a move on four nodes, to one", four.cpu_us_a_move / one.cpu_us_a_move, 1.5, " ×")


def bystander(seconds: float = 20) -> None:
    """The `cpu` scene on one node, beside a second that serves nobody."""

    async def scene(players: Crowd) -> None:
        await steady(players, 0, 3)
        before_s = cpu_s_of(idle)
        note("the loaded node", window := await players.measure(seconds))
        share = (cpu_s_of(idle) - before_s) / window.server_cpu_s
        judge("CPU of the other, to the loaded one's", 100 * share, 5, " %")

    with nodes(2, 400) as both:
        (idle,) = both.others.values()
        run(nullcontext(replace(both, others={})), Pace(0), scene)


def calendar(seconds: float = 60) -> None:
    """Two idle servers side by side, one with 1,000 events that wait for next week."""

    async def fill(target: Target) -> None:
        for number in range(1_000):
            system = ("arena", "swiss", "roundRobin", "knockout")[number % 4]
            fields = {"arena": {"minutes": 60}, "swiss": {"nbRounds": 5}}.get(system, {})
            starts_ms = int(1000 * time.time()) + 7 * 24 * 3_600_000
            await target.post(
                "/api/tournament", system=system, clockTime=3, startDate=starts_ms, **fields
            )

    def used(target: Target) -> tuple[float, int]:
        processes: list[psutil.Process] = [target.process, *filter(None, [target.redis])]
        return sum(map(cpu_s_of, processes)), sum(p.io_counters().write_bytes for p in processes)

    with flambeau(1) as empty, flambeau(1, FLAMBEAU_TOURNAMENTS_PER_USER="1000") as full:
        uvloop.run(fill(full))
        time.sleep(10)
        before = [used(empty), used(full)]
        time.sleep(seconds)
        costs = [
            [(now - was) / seconds for now, was in zip(used(target), earlier, strict=True)]
            for target, earlier in zip((empty, full), before, strict=True)
        ]
    for name, (cpu, disk) in zip(("no event", "1,000 events"), costs, strict=True):
        note(name, f"{cpu:.1%} of a core, {disk / 1000:.0f} KB/s to disk")
    judge("CPU, to that with none", costs[1][0] / costs[0][0], 1.5, " ×")
    judge("Disk, to that with none", costs[1][1] / costs[0][1], 1.5, " ×")
