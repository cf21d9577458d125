"""Who may see and run a tournament. To everyone else a private one does not exist."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from fastapi import Depends, Path

from app.api.auth import Caller, NodeDep, SignedIn, Visitor
from app.errors import Forbidden, NotFound, Unavailable
from app.live.followed import LiveTournament
from app.node import Node
from arena.tournament.ids import is_game_id, tournament_of
from arena.tournament.tournament import Tournament

PLAY_SCOPES = ("board:play", "bot:play")
ENTER_SCOPES = ("tournament:write", *PLAY_SCOPES)

_DIRECTOR_PATIENCE_S = 8


def may_see(tournament: Tournament, caller: Caller | None) -> bool:
    name = caller.user.name if caller else None
    return tournament.is_visible_to(name) or (caller is not None and caller.is_admin)


def may_organise(tournament: Tournament, caller: Caller | None) -> bool:
    return caller is not None and (caller.is_admin or tournament.is_organiser(caller.user.name))


async def visible_tournament(node: Node, tournament: str, caller: Caller | None) -> LiveTournament:
    live = await node.tournaments.get(tournament)
    # Another node may have let the caller in a moment ago.
    if not may_see(live.state, caller):
        await node.logs.catch_up(live)
    if not (live.state.is_listed and may_see(live.state, caller)):
        raise NotFound("No such tournament", code="noSuchTournament")
    return live


async def joinable(node: Node, tournament: str, caller: Caller) -> LiveTournament:
    """A private tournament's door can be tried by anyone, if it has an entry code."""
    live = await node.tournaments.get(tournament)
    if live.state.settings.entry.password and not live.state.finished:
        return live
    return await visible_tournament(node, tournament, caller)


async def tournament_of_game(node: Node, game: str, caller: Caller | None) -> LiveTournament:
    """The tournament that holds a game, if the caller may see that game."""
    with suppress(NotFound):
        live = await node.tournaments.get(tournament_of(game) if is_game_id(game) else "")
        if game not in live.state.games:
            await node.logs.catch_up(live)
        if record := live.state.games.get(game):
            players = (record.created.white.name, record.created.black.name)
            if may_see(live.state, caller) or (caller and caller.user.name in players):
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


async def _organised(caller: SignedIn, live: Visible) -> LiveTournament:
    caller.require("tournament:write")
    if not may_organise(live.state, caller):
        raise Forbidden("Only the organiser may do this", code="notOrganiser")
    return live


Organised = Annotated[LiveTournament, Depends(_organised)]
