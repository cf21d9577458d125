from typing import Annotated

from fastapi import Header, Response
from pydantic import BaseModel, Field

from app.features.tournaments import schemas
from app.features.tournaments.fields.form import TournamentForm, whole_form
from app.features.tournaments.organisers import CoOrganisers
from app.features.tournaments.pages import Pages
from app.features.tournaments.service import Organising
from app.transport.auth import SignedIn, Visitor
from app.transport.documents import sent
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Sends, Use, router_for
from app.transport.streaming import NDJSON
from app.transport.wire import OK, Ok

router = router_for("Tournaments")

Form = Annotated[TournamentForm, params(whole_form())]


class Page(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000, description="Of the standings, ten rows each")


class Ending(BaseModel):
    counts: bool | None = Field(
        None, description="Whether there is a winner. By default there is, unless rounds are left"
    )
    reason: str = Field("", max_length=500)


class Appointing(BaseModel):
    appointed: bool = True


class Search(BaseModel):
    term: str = Field("", max_length=80)


class Leaders(BaseModel):
    nb: int = Field(5, ge=1, le=20)


class Results(BaseModel):
    nb: int | None = Field(None, ge=0, description="Only the first so many")
    sheet: bool = Field(False, description="With each player's scores, game by game")


@router.post("/api/tournament")
async def create_tournament(
    caller: SignedIn, form: Form, once: Once, organising: Use[Organising], pages: Use[Pages]
) -> schemas.TournamentPage:
    """Its creator is its organiser, and is not entered."""
    return pages.page_of(caller, await organising.create(caller, form, once))


@router.get("/api/tournament/{id}")
async def get_tournament(
    id: str, caller: Visitor, query: Annotated[Page, params(Page)], pages: Use[Pages]
) -> schemas.TournamentPage:
    """Its settings, a page of its standings and its top games."""
    return await pages.page(caller, id, query.page)


@router.post("/api/tournament/{id}")
async def edit_tournament(
    id: str,
    caller: SignedIn,
    form: Form,
    once: Once,
    organising: Use[Organising],
    pages: Use[Pages],
) -> schemas.TournamentPage:
    """For the organiser. A field that is left out keeps its value.

    The start, the clock and the scoring are fixed once it has started. After the finish, an admin
    can still change its name and who sees it.
    """
    return pages.page_of(caller, await organising.edit(caller, id, form, once))


@router.post("/api/tournament/{id}/duplicate")
async def duplicate_tournament(
    id: str,
    caller: SignedIn,
    form: Form,
    once: Once,
    organising: Use[Organising],
    pages: Use[Pages],
) -> schemas.TournamentPage:
    """Create a tournament of your own, which takes from this one each field that is left out."""
    return pages.page_of(caller, await organising.duplicate(caller, id, form, once))


@router.post("/api/tournament/{id}/organiser/{name}")
async def appoint_co_organiser(
    id: str,
    name: str,
    caller: SignedIn,
    form: Annotated[Appointing, params(Appointing)],
    organisers: Use[CoOrganisers],
) -> Ok:
    """For the organiser: let someone run it too or, with `appointed=false`, no longer.

    A co-organiser can step down, but cannot appoint or dismiss another.
    """
    await organisers.appoint(caller, id, name, appointed=form.appointed)
    return OK


@router.post("/api/tournament/{id}/start")
async def start_tournament(
    id: str, caller: SignedIn, once: Once, organising: Use[Organising]
) -> Ok:
    """For the organiser: start now."""
    await organising.start(caller, id, once)
    return OK


@router.post("/api/tournament/{id}/terminate")
@router.post("/api/swiss/{id}/terminate")
async def end_tournament(
    id: str,
    caller: SignedIn,
    form: Annotated[Ending, params(Ending)],
    once: Once,
    organising: Use[Organising],
) -> Ok:
    """For the organiser: end now. Sent again with `counts`, it changes that answer."""
    await organising.end(caller, id, once, counts=form.counts, reason=form.reason)
    return OK


@router.post("/api/tournament/{id}/cancel")
async def cancel_tournament(
    id: str, caller: SignedIn, once: Once, organising: Use[Organising]
) -> Ok:
    """For the organiser: call off a tournament in which nothing has been played."""
    await organising.cancel(caller, id, once)
    return OK


@router.get("/api/tournament/{id}/player/{name}")
async def get_player(id: str, name: str, caller: Visitor, pages: Use[Pages]) -> schemas.PlayerPage:
    """A player's rank and games, each with what it scored and why."""
    return await pages.player(caller, id, name)


@router.get("/api/tournament/{id}/search")
async def search_players(
    id: str, caller: Visitor, query: Annotated[Search, params(Search)], pages: Use[Pages]
) -> schemas.FoundPlayers:
    """Rows of the players whose username holds `term`: an exact match first, then by rank."""
    return await pages.search(caller, id, query.term)


@router.get("/api/tournament/{id}/history")
async def get_history(
    id: str, caller: Visitor, query: Annotated[Leaders, params(Leaders)], pages: Use[Pages]
) -> schemas.Climbs:
    """The leaders' scores over time."""
    return await pages.climbs(caller, id, query.nb)


@router.get("/api/tournament/{id}/results")
async def get_results(
    id: str,
    caller: Visitor,
    query: Annotated[Results, params(Results)],
    pages: Use[Pages],
    accept: Annotated[str, Header(include_in_schema=False)] = "",
) -> Annotated[Response, Sends(lines=schemas.ResultRow, text=("text/csv",))]:
    """The standings, best first. `Accept: text/csv` gives them for a spreadsheet."""
    if "text/csv" in accept:
        return _csv(id, await pages.csv(caller, id))
    return sent(await pages.results(caller, id, query.nb, query.sheet), NDJSON)


@router.get("/api/tournament/{id}/results.csv")
async def get_results_csv(
    id: str, caller: Visitor, pages: Use[Pages]
) -> Annotated[Response, Sends(text=("text/csv",))]:
    """The standings for a spreadsheet. In a round, `3w1` is a win with White against rank 3."""
    return _csv(id, await pages.csv(caller, id))


def _csv(id: str, body: bytes) -> Response:
    return sent(body, "text/csv", filename=f"flambeau-{id}.csv")
