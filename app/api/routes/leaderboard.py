"""Looking through a tournament's standings."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.api.access import Seen, Visible
from app.api.auth import NodeDep
from app.api.params import params
from app.api.views import standings
from app.api.views.json import Json
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Tournaments"])

_CANDIDATES = 200


class Search(BaseModel):
    term: str = Field("", max_length=80)


class Leaders(BaseModel):
    nb: int = Field(5, ge=1, le=20)


@router.get("/api/tournament/{id}/search")
async def search(
    node: NodeDep, live: Visible, sight: Seen, query: Annotated[Search, params(Search)]
) -> Json:
    """Rows of the players whose name holds `term`: an exact match first, then by rank."""
    tournament, term = live.state, query.term.strip().lower()
    exact = [name for name in tournament.entrants if name.lower() == term]
    partial = (name for name in tournament.entrants if term in name.lower() and name not in exact)
    names = exact + sorted(islice(partial, _CANDIDATES), key=tournament.rank)
    return {
        "players": [
            standings.row(tournament, name, node.presence.is_online, sight)
            for name in names[: standings.PAGE_SIZE]
        ]
    }


@router.get("/api/tournament/{id}/history")
async def history(live: Visible, query: Annotated[Leaders, params(Leaders)]) -> Json:
    """The leaders' scores over time, as [milliseconds, score] after each game that counted."""
    names = live.state.ranked(0, query.nb)
    return {"players": [{"name": name, "points": _climb(live.state, name)} for name in names]}


def _climb(tournament: Tournament, name: str) -> list[tuple[int, float]]:
    score, points = 0, [(tournament.started_ms or tournament.settings.starts_ms, 0.0)]
    for record in tournament.entrants[name].games:
        if record.result and record.counted:
            score += standings.worth(tournament, record, record.color_of(name)).get("points", 0)
            points.append((record.result.at_ms, score))
    return points
