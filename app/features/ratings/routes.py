from typing import Annotated, Literal

from fastapi import Path, Response
from pydantic import BaseModel, Field, StringConstraints

from app.features.ratings import schemas
from app.features.ratings.ledgers import Ledgers
from app.features.ratings.lists import RatingLists, as_csv
from app.transport.auth import SignedIn, Visitor
from app.transport.documents import listed, sent
from app.transport.params import params
from app.transport.routing import Sends, Use, router_for
from app.transport.wire import OK, Ok, text
from arena.game.perf_type import PerfType
from arena.rating import CEILING, FLOOR

router = router_for("Ratings")


class LedgerPage(BaseModel):
    nb: int = Field(100, ge=1, le=500)
    before: int | None = Field(None, ge=1, le=2**31 - 1, description="The last page's `next`")


class Adjustment(BaseModel):
    rating: int = Field(ge=FLOOR, le=CEILING)
    reason: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]


class Whose(BaseModel):
    roster: bool = Field(False, description="The club's list, for its members")
    team: str = Field("", description="A team's list")
    bots: bool = Field(False, description="The site's bots, in place of its people")
    nb: int = Field(200, ge=1, le=1_000, description="How many of the site's best")
    format: Literal["json", "csv"] = "json"


@router.get("/api/user/{name}/rating-history")
async def get_rating_history(name: str, ledgers: Use[Ledgers]) -> list[schemas.RatingHistory]:
    """A user's rating at each speed, at the end of each day (in UTC) on which it changed."""
    return await ledgers.history(name)


@router.get("/api/user/{name}/rating/{speed}")
async def get_rating_ledger(
    name: str,
    speed: PerfType,
    caller: Visitor,
    query: Annotated[LedgerPage, params(LedgerPage)],
    ledgers: Use[Ledgers],
) -> schemas.RatingLedger:
    """Every change of one rating, with its cause."""
    return await ledgers.page(caller, name, speed, query.before, query.nb)


@router.post("/api/user/{name}/rating/{speed}")
async def adjust_rating(
    name: str,
    speed: PerfType,
    caller: SignedIn,
    form: Annotated[Adjustment, params(Adjustment)],
    ledgers: Use[Ledgers],
) -> Ok:
    """For an admin: set a rating, by an entry in its ledger."""
    await ledgers.adjust(caller, name, speed, form.rating, form.reason)
    return OK


@router.get("/api/ratings/{speed}")
async def get_rating_list(
    speed: PerfType,
    caller: Visitor,
    query: Annotated[Whose, params(Whose)],
    lists: Use[RatingLists],
) -> Annotated[Response, Sends(json=schemas.RatingList, text=("text/csv",))]:
    """The rating list of the site, the roster or a team."""

    async def lines() -> list[schemas.ListedRating]:
        if query.roster:
            return await lists.of_roster(caller, speed)
        if query.team:
            return await lists.of_team(caller, query.team, speed)
        return await lists.of_site(caller, speed, query.nb, bots=query.bots)

    async def build() -> str:
        return text(schemas.RatingList(speed, await lines()))

    if query.format == "csv":
        return sent(as_csv(await lines()).encode(), "text/csv", filename=f"ratings-{speed}.csv")
    return await listed(caller, ("ratings", speed, query.model_dump_json()), build)


@router.get("/api/player/top/{nb}/{perfType}")
async def get_leaderboard(
    nb: Annotated[int, Path(ge=1, le=200)],
    speed: Annotated[PerfType, Path(alias="perfType")],
    lists: Use[RatingLists],
) -> schemas.TopUsers:
    """The best people at one speed."""
    return schemas.TopUsers(
        [
            schemas.TopUser(
                line.username.lower(),
                line.username,
                {speed.value: schemas.TopPerf(line.rating or 0, line.progress)},
            )
            for line in await lists.of_site(None, speed, nb)
        ]
    )
