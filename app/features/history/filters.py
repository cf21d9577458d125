"""Which of a team's tournaments a list is to hold."""

from typing import Literal

from pydantic import BaseModel, Field

from app.features.tournaments.schemas import Stage
from app.transport.json import Json

_STATUSES = {"created": Stage.CREATED, "started": Stage.STARTED, "finished": Stage.FINISHED}


class TournamentFilter(BaseModel):
    most: int = Field(100, alias="max", ge=0)
    status: Literal["created", "started", "finished"] | None = None
    created_by: str = Field("", alias="createdBy")
    name: str = Field("", description="The whole name, in any case")

    def admits(self, listing: Json) -> bool:
        return (
            (self.status is None or listing["status"] == _STATUSES[self.status])
            and self.created_by.lower() in ("", listing["createdBy"].lower())
            and self.name.casefold() in ("", listing["fullName"].casefold())
        )
