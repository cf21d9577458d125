"""Results and games, to download."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Header, Response
from pydantic import BaseModel, Field

from app.api import exports
from app.api.access import Seen, Visible, tournament_of_game
from app.api.auth import NodeDep, Visitor
from app.api.exports import ExportOptions
from app.api.params import params
from app.api.streaming import NDJSON, PGN, stream
from app.api.views import formats, gameless, standings
from app.api.views.json import Json, text
from app.api.views.sight import Sight
from app.errors import Unavailable
from arena.tournament.tournament import Tournament

router = APIRouter(tags=["Exports"])

Accept = Annotated[str, Header(include_in_schema=False)]

_ROWS_AT_ONCE = 200
_CSV_COLUMNS = {name: name.lower() for name in ("Rank", "Title", "Username", "Rating", "Score")}


class Results(BaseModel):
    nb: int | None = Field(None, ge=0)
    sheet: bool = False


class TournamentGames(ExportOptions):
    player: str | None = None


@router.get("/api/tournament/{id}/results")
async def results(
    live: Visible, sight: Seen, query: Annotated[Results, params(Results)], accept: Accept = ""
) -> Response:
    """The standings as ndjson, best first."""
    if "text/csv" in accept:
        return await results_csv(live, sight)
    rows = await _result_rows(live.state, sight, query.nb, sheet=query.sheet)
    return Response("".join(text(row) + "\n" for row in rows), media_type=NDJSON)


@router.get("/api/tournament/{id}/results.csv")
async def results_csv(live: Visible, sight: Seen) -> Response:
    """The standings for a spreadsheet."""
    tournament = live.state
    rows = [
        {column: row.get(field) for column, field in _CSV_COLUMNS.items()}
        | formats.csv_cells(tournament, row["username"])
        | {"Name": row.get("displayName")}
        for row in await _result_rows(tournament, sight, None, sheet=False)
        if row["username"] in tournament.entrants
    ]
    columns = list(rows[0] if rows else _CSV_COLUMNS)
    cells = [[row.get(column) for column in columns] for row in rows]
    return Response(
        exports.csv_text([columns, *cells]),
        media_type="text/csv",
        headers={"Content-Disposition": f'attachment; filename="flambeau-{live.id}.csv"'},
    )


@router.get("/api/tournament/{id}/games")
async def tournament_games(
    node: NodeDep,
    caller: Visitor,
    live: Visible,
    sight: Seen,
    query: Annotated[TournamentGames, params(TournamentGames)],
    accept: Accept = "",
) -> Response:
    """Every game, newest first: PGN, or ndjson if `Accept` asks for it."""
    tournament, as_json = live.state, exports.wants_json(accept)
    ids = [
        game.id
        for game in (record.created for record in reversed(tournament.games.values()))
        if not query.player
        or query.player.lower() in (game.white.name.lower(), game.black.name.lower())
    ]
    site = f"{node.settings.base_url}/tournament/{live.id}"

    async def lines() -> AsyncIterator[str]:
        async for game in exports.load_games(node, live.id, ids):
            yield exports.game_line(node, caller, tournament, game, query, as_json=as_json)
        for line in gameless.lines(tournament, site, query.player, sight, query, as_json=as_json):
            yield line

    filename = f"flambeau-{live.id}.{'ndjson' if as_json else 'pgn'}"
    return await stream(lines(), NDJSON if as_json else PGN, filename=filename)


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


async def _result_rows(
    tournament: Tournament, sight: Sight, limit: int | None, *, sheet: bool
) -> list[Json]:
    rows = []
    names = tournament.ranked(0, len(tournament.entrants))[:limit]
    for rank, name in enumerate(names, 1):
        if name in tournament.entrants:
            rows.append(standings.result_row(tournament, name, sight, sheet=sheet))
        if rank % _ROWS_AT_ONCE == 0:
            await asyncio.sleep(0)
    return rows
