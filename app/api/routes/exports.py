"""Results and games, to download."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Header, Response
from pydantic import BaseModel, Field

from app.api import exports
from app.api.access import Seen, Visible, tournament_of_game
from app.api.auth import NodeDep, Visitor
from app.api.documents import document
from app.api.exports import ExportOptions
from app.api.game_files import game_file
from app.api.params import params
from app.api.streaming import NDJSON, PGN, stream
from app.api.views.results import csv_steps, ndjson_steps
from app.errors import Unavailable

router = APIRouter(tags=["Exports"])

Accept = Annotated[str, Header(include_in_schema=False)]


class Results(BaseModel):
    nb: int | None = Field(None, ge=0)
    sheet: bool = False


class TournamentGames(ExportOptions):
    player: str | None = Field(None, max_length=80)


@router.get("/api/tournament/{id}/results")
async def results(
    live: Visible, sight: Seen, query: Annotated[Results, params(Results)], accept: Accept = ""
) -> Response:
    """The standings as ndjson, best first."""
    if "text/csv" in accept:
        return await results_csv(live, sight)
    make = partial(ndjson_steps, live.state, sight, query.nb, query.sheet)
    return await document(live.state, sight, ("results", query.nb, query.sheet), make, NDJSON)


@router.get("/api/tournament/{id}/results.csv")
async def results_csv(live: Visible, sight: Seen) -> Response:
    """The standings for a spreadsheet."""
    make, filename = partial(csv_steps, live.state, sight), f"flambeau-{live.id}.csv"
    return await document(live.state, sight, "csv", make, "text/csv", filename=filename)


@router.get("/api/tournament/{id}/games")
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
    tournament, game = await tournament_of_game(node, id, caller), await node.games.get(id)
    if node.pulse.is_fresh and not (game.state.ended and tournament.state.games[id].result):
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
