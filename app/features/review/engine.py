"""Finds Stockfish, and runs the analyst's process."""

import asyncio
import os
import shutil
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import msgspec

from app.engine.log import codec
from arena.review.moves import Judged

_LONGEST_ANSWER = 1 << 20


class AnalystStopped(Exception):
    pass


def find_engine(named: str | None) -> str | None:
    """Debian puts it where a service's `PATH` does not look."""
    return shutil.which(
        named or "stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    )


@asynccontextmanager
async def analyst(engine: str) -> AsyncIterator[Callable[[bytes], Awaitable[list[Judged]]]]:
    """Gives a function that judges a game from its log."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", f"{__package__}.analyst", engine),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        limit=_LONGEST_ANSWER,
        # Our own import path, and not the working folder, which may hold another `app`.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )

    async def judge(log: bytes) -> list[Judged]:
        assert process.stdin and process.stdout
        if not process.stdin.is_closing():
            process.stdin.write(msgspec.json.encode(codec.unpack(log)) + b"\n")
        if not (answer := await process.stdout.readline()):
            raise AnalystStopped
        return msgspec.json.decode(answer, type=list[Judged])

    try:
        yield judge
    finally:
        # Stockfish ends when its input does.
        if process.returncode is None:
            process.kill()
        await process.wait()
