"""A document is made once for all who ask for it, and kept for as long as it is true."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from itertools import count
from typing import NamedTuple

from fastapi import Response

from app.platform.identity.caller import Caller
from app.transport import turns

_MOST_BYTES = 32_000_000
#: Allowed for each document's key and stamp, so that small ones are bounded too.
_OVERHEAD_BYTES = 8_000

Build = Callable[[], Awaitable[str]]
#: All that a document depends on besides its key. None if that cannot be told.
Stamp = Callable[[], object]


class _Document(NamedTuple):
    body: bytes
    stamp: object
    began: int


class Shelf:
    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes
        self._kept: OrderedDict[Hashable, _Document] = OrderedDict()
        self._making: dict[Hashable, asyncio.Task[_Document]] = {}
        self._order = count()

    async def get(self, key: Hashable, build: Build, stamp: Stamp = lambda: None) -> bytes:
        """Never older than the request: it has the present stamp, or was begun since."""
        asked, wanted = next(self._order), stamp()
        if (kept := self._kept.get(key)) and kept.stamp == wanted:
            self._kept.move_to_end(key)
            return kept.body
        while True:
            if key not in self._making:
                self._making[key] = asyncio.create_task(self._make(key, build, stamp))
            made = await asyncio.shield(self._making[key])
            if made.began > asked or (wanted is not None and made.stamp == wanted):
                # All who waited wake together.
                await turns.requests.turn()
                return made.body

    async def _make(self, key: Hashable, build: Build, stamp: Stamp) -> _Document:
        try:
            began, before = next(self._order), stamp()
            body = (await build()).encode()
        finally:
            del self._making[key]
        made = _Document(body, before if stamp() == before else None, began)
        self._drop(key)
        if made.stamp is not None:
            self._kept[key] = made
            self._room -= len(body) + _OVERHEAD_BYTES
            while self._room < 0:
                self._drop(next(iter(self._kept)))
        return made

    def _drop(self, key: Hashable) -> None:
        if dropped := self._kept.pop(key, None):
            self._room += len(dropped.body) + _OVERHEAD_BYTES


shelf = Shelf(_MOST_BYTES)


async def listed(caller: Caller | None, query: Hashable, build: Build) -> Response:
    """A list across tournaments has no version, and only visitors all see the same one."""
    body = await build() if caller else await shelf.get(query, build)
    return Response(body, media_type="application/json")


def sent(body: bytes, media_type: str = "application/json", *, filename: str = "") -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'} if filename else None
    return Response(body, media_type=media_type, headers=headers)
