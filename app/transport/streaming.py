"""Answers that are sent as they are made."""

import logging
from collections.abc import AsyncIterator

from fastapi.responses import StreamingResponse
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from app.platform.errors import Unavailable
from app.transport import turns
from app.transport.auth import identify
from app.transport.capacity import Capacity
from app.transport.routing import part_of

log = logging.getLogger(__name__)

NDJSON = "application/x-ndjson"
PGN = "application/x-chess-pgn"


async def stream(
    chunks: AsyncIterator[str | bytes], media_type: str, *, filename: str | None = None
) -> StreamingResponse:
    """A refusal raised before the first chunk is answered as any other. Each chunk takes a turn."""
    await turns.slices.turn()
    first = await anext(chunks, "")

    async def all_chunks() -> AsyncIterator[str | bytes]:
        yield first
        await turns.slices.turn()
        async for chunk in chunks:
            yield chunk
            await turns.slices.turn()

    headers = {"X-Accel-Buffering": "no"}
    if filename:
        headers["Content-Disposition"] = f'attachment; filename="{filename}"'
    return _Stream(all_chunks(), media_type=f"{media_type}; charset=utf-8", headers=headers)


class _Stream(StreamingResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        place = part_of(connection, Capacity).download(connection, await identify(connection))
        try:
            with place:
                await super().__call__(scope, receive, send)
        except Unavailable:
            # Left unfinished, the answer breaks the connection and cannot pass for a whole one.
            log.warning("A download was cut short because a store is away")
