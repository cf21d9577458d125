from typing import Annotated

from fastapi import Request, Response
from pydantic import BaseModel, Field

from app.engine.cluster.time import ServerTime
from app.features.series import files, schemas
from app.features.series.fields import SeriesForm, series_form
from app.features.series.seasons import Seasons
from app.features.series.service import SeriesDesk
from app.platform.settings import Settings
from app.transport.auth import SignedIn, Visitor
from app.transport.documents import listed, sent
from app.transport.links import shared_url
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Sends, Use, router_for
from app.transport.wire import OK, Ok, text

router = router_for("Series")

Form = Annotated[SeriesForm, params(series_form())]
_CALENDAR_DATES = 52


class DateChange(BaseModel):
    date: str = Field(max_length=40, description="Its name in `schedule`, or only its day")
    skip: bool = False
    start: str | None = Field(None, max_length=40, description="The local time to move it to")


@router.post("/api/series")
async def create_series(
    caller: SignedIn, form: Form, once: Once, desk: Use[SeriesDesk], seasons: Use[Seasons]
) -> schemas.SeriesPage:
    """Without `repeat` it needs only a name, and is a table that events join with `series`."""
    return await seasons.page(caller, await desk.create(caller, form, once))


@router.get("/api/series")
async def list_series(caller: Visitor, seasons: Use[Seasons]) -> schemas.SeriesList:
    """Your own, and then the latest 200."""
    return await seasons.listed(caller)


@router.get("/api/series/{id}")
async def get_series(
    id: str, caller: Visitor, seasons: Use[Seasons]
) -> Annotated[Response, Sends(json=schemas.SeriesPage)]:
    """Its dates, its events and its table."""

    async def build() -> str:
        return text(await seasons.page(caller, id))

    return await listed(caller, ("series", id), build)


@router.post("/api/series/{id}")
async def edit_series(
    id: str, caller: SignedIn, form: Form, desk: Use[SeriesDesk], seasons: Use[Seasons]
) -> schemas.SeriesPage:
    """For its organiser. It changes every event of its dates that has not started."""
    await desk.edit(caller, id, form)
    return await seasons.page(caller, id)


@router.delete("/api/series/{id}")
async def delete_series(id: str, caller: SignedIn, desk: Use[SeriesDesk]) -> Ok:
    """For its organiser or a moderator. Its dates to come are called off; other events stay."""
    await desk.remove(caller, id)
    return OK


@router.post("/api/series/{id}/date")
async def change_series_date(
    id: str,
    caller: SignedIn,
    form: Annotated[DateChange, params(DateChange)],
    desk: Use[SeriesDesk],
) -> Ok:
    """For its organiser: skip or move one date. With neither, it is put back."""
    await desk.change_date(caller, id, form.date, skip=form.skip, start=form.start)
    return OK


@router.get("/api/series/{id}/standing.csv")
async def get_series_csv(
    id: str, caller: Visitor, seasons: Use[Seasons]
) -> Annotated[Response, Sends(text=("text/csv",))]:
    """Its table, with a column for each event."""
    sheet = files.table_csv(await seasons.page(caller, id))
    return sent(sheet.encode(), "text/csv", filename=f"flambeau-season-{id}.csv")


@router.get("/api/series/{id}/calendar.ics")
async def get_series_calendar(
    id: str,
    request: Request,
    caller: Visitor,
    seasons: Use[Seasons],
    settings: Use[Settings],
    time: Use[ServerTime],
) -> Annotated[Response, Sends(text=("text/calendar",))]:
    """Its events and its next 52 dates, for a calendar to subscribe to."""
    page, site = await seasons.page(caller, id, _CALENDAR_DATES), shared_url(settings, request)
    return sent(files.calendar_feed(page, site, time.now_ms()), "text/calendar")
