"""A server's HTTP API, with its refusals raised as ours."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

import httpx

from app.client.connection import authorization, is_loopback
from arena.errors import Refused

_TIMEOUT_S = 20
_RETRY_S = 0.5


class Rest:
    """If `patient`, a request that the server asks to have again is sent again."""

    def __init__(self, url: str, token: str | None = None, *, patient: bool = False) -> None:
        self._url, self._patient = url, patient
        self._client = httpx.AsyncClient(
            base_url=url,
            headers=authorization(token),
            timeout=_TIMEOUT_S,
            trust_env=not is_loopback(url),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.aclose()

    async def get(self, path: str) -> dict[str, Any]:
        return await self._ask("GET", path, None)

    async def post(self, path: str, fields: Mapping[str, object]) -> dict[str, Any]:
        return await self._ask("POST", path, fields)

    async def _ask(self, method: str, path: str, fields: object) -> dict[str, Any]:
        while True:
            try:
                response = await self._client.request(method, path, json=fields)
            except httpx.HTTPError as error:
                raise Refused(
                    f"Cannot reach a Flambeau server at {self._url}: {str(error) or 'no answer'}",
                    code="unreachable",
                ) from None
            if not (self._patient and response.status_code == httpx.codes.SERVICE_UNAVAILABLE):
                return self._read(response)
            await asyncio.sleep(_RETRY_S)

    def _read(self, response: httpx.Response) -> dict[str, Any]:
        with suppress(ValueError):
            if isinstance(body := response.json(), dict):
                if response.is_success:
                    return body
                if "error" in body:
                    raise Refused(str(body["error"]), code=body.get("code", ""))
        raise Refused(f"What answers at {self._url} is not a Flambeau server")
