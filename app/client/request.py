"""One call to a server's HTTP API, for a command."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import httpx

from app.client.connection import LOOPBACK, check_token, socket_url
from arena.errors import Refused

_PATIENCE_S = 30


def post(url: str, path: str, token: str, fields: dict[str, Any]) -> Any:
    """The JSON answer. Whatever goes wrong is raised as `Refused`."""
    check_token(token)
    server = "http" + socket_url(url).removeprefix("ws").removesuffix("/ws")
    try:
        response = httpx.post(
            server + path,
            json=fields,
            headers={"Authorization": f"Bearer {token}".strip()},
            timeout=_PATIENCE_S,
            trust_env=urlsplit(server).hostname not in LOOPBACK,
        )
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise Refused(f"Cannot reach a Flambeau server at {server}: {error}") from None
    with suppress(ValueError, KeyError, TypeError):
        answer = response.json()
        if response.is_success:
            return answer
        raise Refused(str(answer["error"]), code=answer.get("code"))
    raise Refused(f"What answers at {server} is not a Flambeau server")
