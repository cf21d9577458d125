"""Runs a computation in a process of its own, which can be stopped and cannot delay a move."""

import asyncio
import math
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from arena.tournament.steps import Failure

_PACKAGES = str(Path(__file__).parents[2])


async def run_isolated(run: Callable[[], Any], limit_ms: int) -> Any:
    """What `run` returns, or a `Failure`."""
    path = os.pathsep.join(filter(None, (_PACKAGES, os.environ.get("PYTHONPATH"))))
    try:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__, str(limit_ms)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": path},
        )
    except OSError as error:
        return Failure(f"it could not start: {error.strerror}")
    try:
        async with asyncio.timeout(limit_ms / 1000):
            answer, _ = await process.communicate(pickle.dumps(run))
    except TimeoutError:
        return Failure(f"it gave no answer in {limit_ms / 1000:g} s")
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
    if process.returncode:
        return Failure(f"it stopped with status {process.returncode}")
    return pickle.loads(answer)


def _serve(limit_ms: int) -> None:
    # If the server is killed, nobody else is left to stop us.
    signal.alarm(math.ceil(limit_ms / 1000) + 1)
    os.nice(5)
    try:
        with redirect_stdout(sys.stderr):
            answer = pickle.load(sys.stdin.buffer)()
    except Exception as error:
        answer = Failure(f"{type(error).__name__}: {error}"[:200])
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
