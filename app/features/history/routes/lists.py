from typing import Annotated

from fastapi import Response
from pydantic import BaseModel, Field

from app.features.history.fields import TournamentFilter
from app.features.history.listings import Listings
from app.features.history.schemas import PlayedTournament, TournamentLists, Trophies
from app.features.tournaments.schemas import Listing
from app.transport.auth import Visitor
from app.transport.documents import listed
from app.transport.params import params
from app.transport.routing import Sends, Use, router_for
from app.transport.streaming import NDJSON
from app.transport.wire import text

router = router_for("Tournaments")

Lines = Annotated[Response, Sends(lines=Listing)]
Wanted = Annotated[TournamentFilter, params(TournamentFilter)]


class ListPage(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000, description="200 to come and 200 in play a page")


class HowMany(BaseModel):
    nb: int = Field(1_000, ge=1, description="Only the first so many")


class Created(HowMany):
    status: list[int] | None = Field(None, description="10 to come, 20 in play, 30 finished")


@router.get("/api/tournament")
async def list_tournaments(
    caller: Visitor, query: Annotated[ListPage, params(ListPage)], listings: Use[Listings]
) -> Annotated[Response, Sends(json=TournamentLists)]:
    """The tournaments to come, those in play, and the latest to finish."""

    async def build() -> str:
        return text(await listings.home(caller, query.page))

    return await listed(caller, ("home", query.page), build)


@router.get("/api/trophies")
async def list_trophies(
    caller: Visitor, listings: Use[Listings]
) -> Annotated[Response, Sends(json=Trophies)]:
    """Admins share the club's trophies. Anyone else is the keeper of their own."""

    async def build() -> str:
        return text(await listings.trophies(caller))

    return await listed(caller, "trophies", build)


@router.get("/api/user/{name}/tournament/created")
async def created_tournaments(
    name: str, caller: Visitor, query: Annotated[Created, params(Created)], listings: Use[Listings]
) -> Lines:
    """The tournaments that a user created, the latest to start first."""
    lines = await listings.created_by(caller, name, query.status or (), query.nb)
    return Response(lines, media_type=NDJSON)


@router.get("/api/user/{name}/tournament/played")
async def played_tournaments(
    name: str, caller: Visitor, query: Annotated[HowMany, params(HowMany)], listings: Use[Listings]
) -> Annotated[Response, Sends(lines=PlayedTournament)]:
    """The tournaments in which a user has played, each with their result, the latest first."""
    return Response(await listings.played_by(caller, name, query.nb), media_type=NDJSON)


@router.get("/api/team/{id}/arena")
async def list_team_arenas(
    id: str, caller: Visitor, query: Wanted, listings: Use[Listings]
) -> Lines:
    """A team's battles and the arenas kept for its members, the latest to start first."""
    return Response(await listings.of_team(caller, id, query, "arena"), media_type=NDJSON)


@router.get("/api/team/{id}/tournaments")
async def list_team_tournaments(
    id: str, caller: Visitor, query: Wanted, listings: Use[Listings]
) -> Lines:
    """A team's tournaments of every system, the latest to start first."""
    return Response(await listings.of_team(caller, id, query), media_type=NDJSON)
