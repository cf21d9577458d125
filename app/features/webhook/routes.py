from typing import Annotated

from pydantic import Field

from app.features.webhook.messages import Language
from app.features.webhook.service import Webhook, WebhookSettings
from app.transport.auth import SignedIn
from app.transport.fields import Group
from app.transport.params import params
from app.transport.routing import Use, router_for
from app.transport.wire import OK, Ok

router = router_for("The site")


class WebhookForm(Group):
    url: str | None = Field(None, max_length=500, description="Empty to remove the webhook")
    language: Language | None = None
    every_event: bool | None = Field(None, description="Not only the events of the site's staff")


@router.get("/api/site/webhook")
async def get_webhook(caller: SignedIn, webhook: Use[Webhook]) -> WebhookSettings:
    """For admins."""
    return await webhook.shown(caller)


@router.post("/api/site/webhook")
async def set_webhook(
    caller: SignedIn, form: Annotated[WebhookForm, params(WebhookForm)], webhook: Use[Webhook]
) -> WebhookSettings:
    """For admins: a Discord or Slack channel that hears of public events' starts and winners."""
    changes = form.model_dump(exclude_none=True)
    await webhook.change(caller, changes | ({"url": form.url.strip()} if form.url else {}))
    return await webhook.shown(caller)


@router.post("/api/site/webhook/test")
async def test_webhook(caller: SignedIn, webhook: Use[Webhook]) -> Ok:
    """For admins: post one line now. It is refused unless the channel takes it."""
    await webhook.test(caller)
    return OK
