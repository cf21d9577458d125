from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.features.history.home import home_text
from app.transport.auth import NodeDep, Visitor
from app.transport.documents import listed
from app.transport.params import params

router = APIRouter(tags=["Tournaments"])


class Page(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000)


@router.get("/api/tournament")
async def list_tournaments(
    node: NodeDep, caller: Visitor, query: Annotated[Page, params(Page)]
) -> Response:
    """The tournaments to come, those in play, and the latest to finish. See `nextPage` for more."""
    return await listed(caller, ("home", query.page), lambda: home_text(node, caller, query.page))
