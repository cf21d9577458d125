"""Results and games, to download."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Header, Response
from pydantic import Field

from app.features.history import exports
from app.features.history.exports import ExportOptions
from app.features.history.game_files import game_file
from app.features.tournaments.access import Seen, Visible
from app.features.tournaments.service import Finder
from app.platform.errors import Unavailable
from app.transport.auth import NodeDep, Visitor
from app.transport.params import params
from app.transport.streaming import NDJSON, PGN, stream

router = APIRouter(tags=["Exports"])

Accept = Annotated[str, Header(include_in_schema=False)]


class TournamentGames(ExportOptions):
    player: str | None = Field(None, max_length=80)


@router.get("/api/tournament/{id}/games")
@router.get("/api/swiss/{id}/games")
async def tournament_games(
    node: NodeDep,
    live: Visible,
    sight: Seen,
    query: Annotated[TournamentGames, params(TournamentGames)],
    accept: Accept = "",
) -> Response:
    """Every game, newest first: PGN, or ndjson if `Accept` asks for it."""
    as_json = exports.wants_json(accept)
    parts = game_file(node, live.state, sight, query.player, query, as_json=as_json)
    filename = f"flambeau-{live.id}.{'ndjson' if as_json else 'pgn'}"
    return await stream(parts, NDJSON if as_json else PGN, filename=filename)


@router.get("/game/export/{id}")
async def one_game(
    id: str,
    node: NodeDep,
    caller: Visitor,
    query: Annotated[ExportOptions, params(ExportOptions)],
    accept: Accept = "",
) -> Response:
    """PGN, or JSON if `Accept` asks for it."""
    tournament, game = (
        await node.parts.get(Finder).host_of_game(caller, id),
        await node.games.get(id),
    )
    if node.heartbeat.is_fresh and not (game.state.ended and tournament.state.games[id].result):
        # The caller may have heard of a move or of the end before this node has.
        with suppress(Unavailable):
            if not game.state.ended:
                await node.logs.catch_up(game)
            if game.state.ended:
                await node.logs.catch_up(tournament)
    as_json = exports.wants_json(accept)
    return Response(
        exports.game_line(node, caller, tournament.state, game.state, query, as_json=as_json),
        media_type="application/json" if as_json else f"{PGN}; charset=utf-8",
    )
