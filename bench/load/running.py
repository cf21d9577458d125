"""Runs a scene, and says how it went."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, AsyncExitStack, ExitStack
from typing import TypeVar

import uvloop

from bench.load.crowd import Crowd, Window, crowd
from bench.load.plans import Pace
from bench.load.targets import Target

T = TypeVar("T")

#: Long enough that nobody runs short of time at a set pace.
AMPLE_MINUTES = 60
missed: list[str] = []


def judge(what: str, value: float, at_most: float, unit: str = "") -> None:
    verdict = "ok" if value <= at_most else "MISSED"
    print(f"{verdict:>6}  {what}: {value:.3g}{unit} (at most {at_most:g}{unit})", flush=True)
    if value > at_most:
        missed.append(what)


def note(what: str, value: object) -> None:
    print(f"        {what}: {value}", flush=True)


def run(
    server: AbstractContextManager[Target], pace: Pace, scene: Callable[[Crowd], Awaitable[T]]
) -> T:
    async def play(target: Target) -> T:
        async with crowd(target, pace) as players:
            return await scene(players)

    with server as target:
        return uvloop.run(play(target))


async def steady(players: Crowd, seconds: float, warm_up_s: float) -> Window:
    await players.start_arena(clock_minutes=AMPLE_MINUTES, firstMoveSeconds=3_600)
    return await players.measure(seconds, after_s=warm_up_s)


def by_turns(
    sides: list[tuple[AbstractContextManager[Target], Pace]],
    seconds: float,
    *,
    warm_up_s: float,
    turn_s: float,
    ramp_s: float,
) -> list[Window]:
    """Load each server in short turns, because a shared machine's speed drifts by the second."""

    async def play(targets: list[Target]) -> list[Window]:
        async with AsyncExitStack() as stack:
            crowds: dict[Crowd, list[Window]] = {}
            for target, (_, pace) in zip(targets, sides, strict=True):
                players = await stack.enter_async_context(crowd(target, pace))
                await steady(players, 0, warm_up_s)
                players.hold()
                crowds[players] = []
            for _ in range(round(seconds / turn_s)):
                for players, windows in crowds.items():
                    players.release()
                    windows.append(await players.measure(turn_s, after_s=ramp_s))
                    players.hold()
            return [sum(windows[1:], windows[0]) for windows in crowds.values()]

    with ExitStack() as stack:
        return uvloop.run(play([stack.enter_context(server) for server, _ in sides]))
