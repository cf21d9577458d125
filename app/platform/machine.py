"""What the engine takes from the machine that it runs on. A simulation gives it another."""

import asyncio
import secrets
import time
from collections.abc import Callable
from random import Random

from app.platform.isolated import run_isolated
from arena.tournament.steps import Work


class Machine:
    def __init__(self) -> None:
        self.monotonic_ns: Callable[[], int] = time.monotonic_ns
        self.wall_ns: Callable[[], int] = time.time_ns

    def token(self) -> str:
        """A name that nothing else has had."""
        return secrets.token_hex(8)

    def random(self) -> Random:
        return Random()

    async def compute(self, work: Work) -> object:
        if work.limit_ms is None:
            return await asyncio.to_thread(work.run)
        return await run_isolated(work.run, work.limit_ms)
