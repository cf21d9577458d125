"""argon2id, kept off the event loop and behind it in the queue for a core."""

import asyncio
import contextlib
import os
import sys
import threading
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import argon2

from app.platform.errors import TooMany
from arena.errors import Refused

T = TypeVar("T")

MIN_LENGTH = 8
MAX_LENGTH = 256
MAX_WAITING = 300

# OWASP's setting: 19 MiB and two passes.
_hasher = argon2.PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)


def _yield_to_moves() -> None:
    # Only Linux gives a thread a priority of its own.
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 5)


_threads = ThreadPoolExecutor(2, thread_name_prefix="argon2", initializer=_yield_to_moves)
_places = threading.Semaphore(MAX_WAITING)


async def hash_password(password: str) -> str:
    if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
        raise Refused(
            "A password has {shortest} to {longest} characters",
            code="passwordLength",
            shortest=MIN_LENGTH,
            longest=MAX_LENGTH,
        )
    return await _in_turn(lambda: _hasher.hash(_normal(password)))


async def is_password(password: str, password_hash: str) -> bool:
    try:
        return await _in_turn(lambda: _hasher.verify(password_hash, _normal(password)))
    except argon2.exceptions.VerifyMismatchError:
        return False


def _normal(password: str) -> str:
    """Keyboards differ on whether é is one character or two."""
    return unicodedata.normalize("NFKC", password[: MAX_LENGTH + 1])


async def _in_turn(work: Callable[[], T]) -> T:
    if not _places.acquire(blocking=False):
        raise TooMany("Too many people are signing in at once; try again", code="tryAgain.signIns")
    try:
        return await asyncio.get_running_loop().run_in_executor(_threads, work)
    finally:
        _places.release()
