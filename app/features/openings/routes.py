from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, Field

from app.features.games import openings
from app.features.games.schemas import Position
from app.features.games.views import position
from app.features.tournaments.fields.start import StartFields
from app.features.tournaments.service import Finder
from app.transport.auth import SignedIn, Visitor
from app.transport.params import params
from app.transport.routing import Use, router_for
from app.transport.wire import Wire
from arena.game.start import USUAL_SETUP, Start

router = router_for("Openings")

_MOST_FOUND = 20


class Positions(Wire):
    openings: list[Position]


class OpeningSearch(BaseModel):
    term: str = Field("", max_length=100, description="Words of the name, or an ECO code")


@router.get("/api/openings")
async def find_openings(query: Annotated[OpeningSearch, params(OpeningSearch)]) -> Positions:
    """Up to 20 named openings, the broadest first."""
    return _listed(openings.search(query.term, _MOST_FOUND))


@router.post("/api/openings/preview")
async def preview_openings(
    caller: SignedIn, form: Annotated[StartFields, params(StartFields)]
) -> Positions:
    """The starts that these fields would give a tournament, or the same refusal."""
    caller.require("tournament:write", "challenge:write")
    await form.read_book()
    return _listed(form.setup(USUAL_SETUP).book)


@router.get("/api/tournament/{id}/openings")
async def tournament_openings(id: str, caller: Visitor, finder: Use[Finder]) -> Positions:
    """Its book, in order."""
    return _listed((await finder.visible(caller, id)).state.settings.setup.book)


def _listed(starts: Iterable[Start]) -> Positions:
    return Positions([position(start) for start in starts])
