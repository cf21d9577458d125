"""Makes a command safe to send again."""

import hashlib
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Request

from app.platform.identity.caller import Caller
from app.platform.redis.resends import Attempt, Resends
from app.transport.auth import SignedIn
from app.transport.params import read_body
from app.transport.routing import Use


async def _attempt(
    request: Request, resends: Use[Resends], caller: SignedIn
) -> AsyncIterator[Attempt]:
    keyed = bool(request.headers.get("idempotency-key"))
    async with resends.attempt(await _fingerprint(request, caller), keyed=keyed) as attempt:
        yield attempt
        attempt.is_unanswered = await request.is_disconnected()


Once = Annotated[Attempt, Depends(_attempt, scope="function")]


async def _keyed(
    request: Request, resends: Use[Resends], caller: SignedIn
) -> AsyncIterator[Attempt | None]:
    if not request.headers.get("idempotency-key"):
        yield None
        return
    async with resends.attempt(await _fingerprint(request, caller), keyed=True) as attempt:
        yield attempt


#: For a command that does no harm twice in a row. With a key, it undoes nothing done since either.
OnceIfKeyed = Annotated[Attempt | None, Depends(_keyed, scope="function")]


async def _fingerprint(request: Request, caller: Caller) -> str:
    key, body = request.headers.get("idempotency-key", ""), await read_body(request)
    words = (caller.user.id, key, request.scope["path"], request.scope["query_string"], body)
    return hashlib.sha256(repr(words).encode()).hexdigest()[:32]
