import asyncio
import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar

from sqlalchemy import Connection

from app.platform.errors import Unavailable
from app.platform.sql.database import Database

T = TypeVar("T")

# Few enough that reading the rows never holds up a move for long.
_KEYS_A_READ = 250


class Lookup(Generic[T]):
    """Reads by key. Keys asked for while one read is in flight go together in the next.

    A crowd that joins at once then costs a few queries, and someone alone waits for nobody.
    No key joins a read that has begun, so every answer is as fresh as its question.
    """

    def __init__(
        self, database: Database, load: Callable[[Connection, Sequence[str]], Mapping[str, T]]
    ) -> None:
        self._database = database
        self._load = load
        self._waiting: dict[str, asyncio.Future[T | Exception | None]] = {}
        self._reader: asyncio.Task[None] | None = None

    async def get(self, key: str) -> T | None:
        if key not in self._waiting:
            self._waiting[key] = asyncio.get_running_loop().create_future()
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._read_all())
        # Others may be waiting for the same key.
        answer = await asyncio.shield(self._waiting[key])
        if isinstance(answer, Unavailable):
            # One of its own for each caller: a shared one would collect all their tracebacks.
            raise Unavailable
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def _read_all(self) -> None:
        while keys := list(itertools.islice(self._waiting, _KEYS_A_READ)):
            answers = {key: self._waiting.pop(key) for key in keys}
            try:
                found = await self._database.read(partial(self._load_keys, keys))
            except Exception as error:
                for answer in [*answers.values(), *self._waiting.values()]:
                    answer.set_result(error)
                self._waiting.clear()
            else:
                for key, answer in answers.items():
                    answer.set_result(found.get(key))

    def _load_keys(self, keys: Sequence[str], connection: Connection) -> Mapping[str, T]:
        return self._load(connection, keys)
