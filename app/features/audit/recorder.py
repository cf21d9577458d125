"""Writes a line for each command that used a power and succeeded, before it is answered."""

from enum import Enum

from pydantic import BaseModel
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine.cluster.time import ServerTime
from app.features.audit.service import Audit
from app.features.audit.store import AuditLine
from app.platform.identity.powers import Power, power_used
from app.transport.routing import part_of

#: Any other text may be a secret or a real name, so only the fact that it was sent is kept.
_KEPT_TEXTS = frozenset({"reason", "game", "result", "color", "label", "issuer", "domain"})


class RecordsPowers:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") not in ("POST", "DELETE") or "/move/" in scope["path"]:
            return await self._app(scope, receive, send)
        used: dict[str, str] = {}

        async def send_recorded(message: Message) -> None:
            if used and message["type"] == "http.response.start" and message["status"] < 400:
                connection = HTTPConnection(scope)
                await part_of(connection, Audit).record(_line(connection, dict(used)))
            await send(message)

        token = power_used.set(used)
        try:
            return await self._app(scope, receive, send_recorded)
        finally:
            power_used.reset(token)


def _line(connection: HTTPConnection, used: dict[str, str]) -> AuditLine:
    path, scope = connection.path_params, connection.scope
    by, power = used.pop("by"), Power(used.pop("power"))
    subject = used.pop("subject", None) or path.get("name") or path.get("username")
    details = _fields(getattr(connection.state, "form", None)) | used
    return AuditLine(
        at=part_of(connection, ServerTime).now_ms(),
        by=by,
        power=power,
        action=f"{scope['method']} {scope['route'].path}",
        user=subject and subject.lower(),
        target=details.pop("target", None) or path.get("id"),
        reason=details.pop("reason", ""),
        details=details,
    )


def _fields(form: BaseModel | None) -> dict[str, str]:
    sent = form.model_dump(by_alias=True, exclude_none=True) if form else {}
    return {name: _shown(name, value) for name, value in sent.items() if value not in ("", [])}


def _shown(name: str, value: object) -> str:
    if isinstance(value, Enum):
        return str(value.value)
    if isinstance(value, bool | int | float):
        return str(value).lower().removesuffix(".0")
    return str(value) if name in _KEPT_TEXTS else "…"
