from typing import Annotated

from pydantic import BaseModel, Field

from app.features.audit.service import Audit
from app.features.audit.store import AuditLine
from app.transport.auth import SignedIn
from app.transport.params import params
from app.transport.routing import Use, router_for

router = router_for("Moderation")


class AuditQuery(BaseModel):
    user: str = Field("", description="Only what this user did, or what was done to them")
    target: str = Field("", description="Only what was done to this tournament or team")
    page: int = Field(1, ge=1, le=1_000_000, description="Of 50 lines")


@router.get("/api/audit")
async def read_audit_log(
    caller: SignedIn, query: Annotated[AuditQuery, params(AuditQuery)], audit: Use[Audit]
) -> list[AuditLine]:
    """For moderators: every use of a power, newest first. No route changes or removes a line."""
    return await audit.read(caller, query.user.strip(), query.target.strip(), query.page)
