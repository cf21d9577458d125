"""Finds the tournament or game that a request names, if the policy allows."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from fastapi import Depends, Path

from app.accounts.caller import Caller
from app.api.auth import NodeDep, SignedIn, Visitor
from app.api.views.sight import Sight
from app.errors import Forbidden, NotFound, Unavailable
from app.live.followed import LiveTournament
from app.node import Node
from app.policy import may_organise, may_see, may_see_game
from arena.tournament.ids import is_game_id, tournament_of
from arena.tournament.tournament import Tournament

_DIRECTOR_PATIENCE_S = 8


async def visible_tournament(node: Node, tournament: str, caller: Caller | None) -> LiveTournament:
    live = await node.tournaments.get(tournament)
    # Another node may have let the caller in a moment ago.
    if not may_see(caller, live.state):
        await node.logs.catch_up(live)
    if not (live.state.is_listed and may_see(caller, live.state)):
        raise NotFound("No such tournament", code="noSuchTournament")
    return live


async def joinable(node: Node, tournament: str, caller: Caller) -> LiveTournament:
    """A private tournament's door can be tried by anyone, if it has an entry code."""
    live = await node.tournaments.get(tournament)
    settings = live.state.settings
    if settings.entry.password and not (live.state.finished or settings.hidden):
        return live
    return await visible_tournament(node, tournament, caller)


async def tournament_of_game(node: Node, game: str, caller: Caller | None) -> LiveTournament:
    """The tournament that holds a game, if the caller may see that game."""
    with suppress(NotFound):
        live = await node.tournaments.get(tournament_of(game) if is_game_id(game) else "")
        if game not in live.state.games:
            await node.logs.catch_up(live)
        if game in live.state.games and may_see_game(caller, live.state, game):
            return live
    raise NotFound("No such game", code="noSuchGame")


async def until(live: LiveTournament, is_done: Callable[[Tournament], bool]) -> None:
    """Wait for the director to act on a fact, so that the caller's next read shows it."""
    try:
        async with asyncio.timeout(_DIRECTOR_PATIENCE_S):
            while not is_done(live.state):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
    except TimeoutError:
        raise Unavailable("This is recorded, and will take effect in a moment") from None


async def _visible(id: Annotated[str, Path()], node: NodeDep, caller: Visitor) -> LiveTournament:
    live = await visible_tournament(node, id, caller)
    if node.pulse.heard_ms and node.pulse.is_fresh and id in node.tournaments.live:
        with suppress(Unavailable):
            await node.logs.catch_up(live)
    return live


Visible = Annotated[LiveTournament, Depends(_visible)]


async def _sight(node: NodeDep, caller: Visitor, live: Visible) -> Sight:
    return Sight.of(caller, live.state, node.roster)


Seen = Annotated[Sight, Depends(_sight)]


async def _organised(caller: SignedIn, live: Visible) -> LiveTournament:
    caller.require("tournament:write")
    if not may_organise(caller, live.state):
        raise Forbidden("Only the organiser may do this", code="notOrganiser")
    return live


Organised = Annotated[LiveTournament, Depends(_organised)]
