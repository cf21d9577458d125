from typing import Annotated

from fastapi import Response
from pydantic import BaseModel, Field

from app.features.moderation.schemas import NameChange
from app.features.privacy.deletion import Deletion
from app.features.privacy.export import DataExport, OwnData
from app.transport.auth import SESSION_COOKIE, SignedIn
from app.transport.params import params
from app.transport.routing import JSON, Sends, Use, router_for
from app.transport.streaming import stream

router = router_for("Account")


class Confirmation(BaseModel):
    confirm: str = Field(description="The account's username")


Confirmed = Annotated[Confirmation, params(Confirmation)]


@router.get("/api/account/export")
async def export_account(
    caller: SignedIn, export: Use[DataExport]
) -> Annotated[Response, Sends(json=OwnData)]:
    """All that the site holds on you. A token needs every scope."""
    return await stream(export.parts(caller), JSON, filename=f"flambeau-{caller.user.id}.json")


@router.post("/api/account/delete")
async def delete_account(
    caller: SignedIn, form: Confirmed, deletion: Use[Deletion], response: Response
) -> NameChange:
    """Delete your account and your bots, for good. A token needs every scope.

    Your opponents keep their games, against an anonymous player. Refusal: `lastAdmin`.
    """
    response.delete_cookie(SESSION_COOKIE)
    return NameChange(await deletion.delete_own(caller, form.confirm))


@router.post("/api/user/{name}/delete")
async def delete_user(
    name: str, caller: SignedIn, form: Confirmed, deletion: Use[Deletion]
) -> NameChange:
    """For admins: delete the account of someone who cannot do so. A token needs every scope."""
    return NameChange(await deletion.delete_another(caller, name, form.confirm))
