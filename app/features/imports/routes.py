from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from pydantic.alias_generators import to_camel

from app.features.imports.schemas import FilePreview
from app.features.imports.service import Imports, ReportFile, require_importer
from app.features.tournaments.pages import Pages
from app.features.tournaments.schemas import TournamentPage
from app.transport.auth import SignedIn
from app.transport.params import read_body
from app.transport.resends import Once
from app.transport.routing import Use, router_for

router = router_for("Importing a tournament")

_OWN = {"encoding", "nb_rounds", "player"}


class Options(BaseModel):
    """Each goes before what the file says."""

    model_config = ConfigDict(alias_generator=to_camel)

    encoding: str | None = Field(None, max_length=40, description="If it is misread")
    nb_rounds: int | None = Field(None, ge=1, le=30, description="By default, all that it has")
    player: list[Annotated[str, StringConstraints(pattern=r"^[0-9]{1,4}=.{0,30}$")]] = Field(
        [], description="Who a number is, as in `3=ann`. `3=` makes a new account"
    )
    name: str | None = None
    clock_time: float | None = None
    clock_increment: float | None = None
    time_zone: str | None = None
    series: str | None = None
    private: bool | None = None
    rated: bool | None = Field(None, description="For the games still to be played")


async def _upload(
    request: Request, caller: SignedIn, options: Annotated[Options, Query()]
) -> ReportFile:
    # Nobody else's upload is worth reading.
    require_importer(caller)
    told = {int(number): name.strip() for number, name in (p.split("=", 1) for p in options.player)}
    fields = options.model_dump(by_alias=True, exclude_none=True, exclude=_OWN)
    return ReportFile(await read_body(request), options.encoding, options.nb_rounds, fields, told)


Upload = Annotated[ReportFile, Depends(_upload)]


@router.post("/api/tournament/import/preview")
async def preview_import(caller: SignedIn, file: Upload, imports: Use[Imports]) -> FilePreview:
    """The body is a TRF file. What importing it would make, and who its players would be."""
    return await imports.preview(caller, file)


@router.post("/api/tournament/import")
async def import_tournament(
    caller: SignedIn, file: Upload, once: Once, imports: Use[Imports], pages: Use[Pages]
) -> TournamentPage:
    """For an admin or a trusted arbiter. The body is a TRF file, finished or half-played."""
    return pages.page_of(caller, await imports.create(caller, file, once))
