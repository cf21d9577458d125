"""The admin's webhook, and posting to it."""

import asyncio
import logging
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any

import httpx
from sqlalchemy import Connection, delete, select

from app.features.community.service import Community
from app.features.webhook import messages
from app.features.webhook.tables import webhook
from app.platform.identity.caller import Caller
from app.platform.settings import Settings
from app.platform.sql.database import Database
from app.platform.sql.dialects import upsert
from app.transport.wire import Wire, doc
from arena.errors import Refused, bad

log = logging.getLogger(__name__)
# It would log each address, which is a secret.
logging.getLogger("httpx").setLevel(logging.WARNING)

_PATIENCE_S = 10
_RETRIES_AFTER_S = (2, 20)


@dataclass(frozen=True, slots=True)
class Hook:
    url: str = field(default="", repr=False)
    language: messages.Language = "en"
    every_event: bool = False


class WebhookSettings(Wire):
    host: Annotated[str, doc("Of its address, whose rest is a secret. Empty if there is none")]
    language: messages.Language
    every_event: Annotated[bool, doc("Also the public events of those who are not staff")]


class Webhook:
    def __init__(self, database: Database, community: Community, settings: Settings) -> None:
        self._database, self._community, self._base_url = database, community, settings.base_url

    async def current(self) -> Hook:
        return await self._database.read(_load)

    async def shown(self, caller: Caller) -> WebhookSettings:
        caller.require_admin()
        hook = await self.current()
        return WebhookSettings(httpx.URL(hook.url).host, hook.language, hook.every_event)

    async def change(self, caller: Caller, changes: dict[str, Any]) -> None:
        caller.require_admin()
        if (url := changes.get("url")) and not _is_web_address(url):
            raise bad("url", "paste the whole address, from https://", code="badField.webhook")

        def work(connection: Connection) -> None:
            if (hook := replace(_load(connection), **changes)).url:
                upsert(connection, webhook, [{"id": "site", **asdict(hook)}])
            else:
                connection.execute(delete(webhook))

        await self._database.write(work)

    async def test(self, caller: Caller) -> None:
        caller.require_admin()
        if not (hook := await self.current()).url:
            raise Refused("This site has no webhook", code="noWebhook")
        name = self._community.settings.name
        status = await _post(hook, messages.body("test", hook.language, self._base_url, event=name))
        if status is None:
            raise Refused("The webhook's address does not answer", code="webhookFailed.silent")
        if not httpx.codes.is_success(status):
            raise Refused("The webhook answered {answer}", code="webhookFailed", answer=status)

    async def post(self, hook: Hook, topic: messages.Topic, path: str, **names: object) -> None:
        """Tries again where that may help."""
        body = messages.body(topic, hook.language, self._base_url + path, **names)
        for wait_s in (0, *_RETRIES_AFTER_S):
            await asyncio.sleep(wait_s)
            status = await _post(hook, body)
            if status and status != httpx.codes.TOO_MANY_REQUESTS and status < 500:
                break
        if not (status and httpx.codes.is_success(status)):
            log.warning("The webhook did not take a message: %s", status or "no answer")


async def _post(hook: Hook, body: dict[str, object]) -> int | None:
    """The answer's status. Its body is not read, and no redirect is followed."""
    # Making a client reads every certificate from disk.
    client = await asyncio.to_thread(httpx.AsyncClient, timeout=_PATIENCE_S)
    try:
        async with (
            asyncio.timeout(_PATIENCE_S),
            client,
            client.stream("POST", hook.url, json=body) as answer,
        ):
            return answer.status_code
    except (httpx.HTTPError, TimeoutError):
        return None


def _is_web_address(text: str) -> bool:
    try:
        url = httpx.URL(text)
        return url.scheme in ("http", "https") and bool(url.host) and (url.port or 0) < 65_536
    except (httpx.InvalidURL, ValueError):
        return False


def _load(connection: Connection) -> Hook:
    row = connection.execute(select(webhook)).first()
    return Hook(row.url, row.language, row.every_event) if row else Hook()
