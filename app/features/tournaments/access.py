"""Route parameters for a tournament that the caller may see or run."""

from typing import Annotated

from fastapi import Depends, Path

from app.engine.log.replica import LiveTournament
from app.features.tournaments.service import Finder
from app.features.tournaments.sight import Sight
from app.transport.auth import SignedIn, Visitor
from app.transport.routing import Use


async def _visible(
    id: Annotated[str, Path()], finder: Use[Finder], caller: Visitor
) -> LiveTournament:
    return await finder.visible(caller, id)


Visible = Annotated[LiveTournament, Depends(_visible)]


async def _sight(finder: Use[Finder], caller: Visitor, live: Visible) -> Sight:
    return finder.sight(caller, live.state)


Seen = Annotated[Sight, Depends(_sight)]


async def _organised(
    id: Annotated[str, Path()], finder: Use[Finder], caller: SignedIn
) -> LiveTournament:
    return await finder.organised(caller, id)


Organised = Annotated[LiveTournament, Depends(_organised)]
