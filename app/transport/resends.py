"""Makes a command safe to send again."""

import hashlib
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Request

from app.platform.redis.resends import Attempt, Resends
from app.transport.auth import SignedIn
from app.transport.params import read_body
from app.transport.routing import Use


async def _attempt(
    request: Request, resends: Use[Resends], caller: SignedIn
) -> AsyncIterator[Attempt]:
    key, body = request.headers.get("idempotency-key", ""), await read_body(request)
    words = (caller.user.id, key, request.scope["path"], request.scope["query_string"], body)
    fingerprint = hashlib.sha256(repr(words).encode()).hexdigest()[:32]
    async with resends.attempt(fingerprint, keyed=bool(key)) as attempt:
        yield attempt
        attempt.is_unanswered = await request.is_disconnected()


Once = Annotated[Attempt, Depends(_attempt, scope="function")]
