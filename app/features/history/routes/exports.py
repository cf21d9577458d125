from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Header, Response
from pydantic import Field

from app.features.history.exports import Export
from app.features.history.fields import ExportOptions, GameFilter
from app.features.history.game_files import GameFiles
from app.features.history.played_games import PlayedGames
from app.features.history.schemas import ExportedGame
from app.features.history.seen_game import SeenGame
from app.platform.settings import Settings
from app.transport.auth import Visitor
from app.transport.params import RawText, params
from app.transport.routing import JSON, Sends, Use, router_for
from app.transport.streaming import NDJSON, PGN, stream

router = router_for("Exports")

Accept = Annotated[str, Header(include_in_schema=False)]
Options = Annotated[ExportOptions, params(ExportOptions)]
OneGame = Annotated[Response, Sends(json=ExportedGame, text=(PGN,))]
ManyGames = Annotated[Response, Sends(lines=ExportedGame, text=(PGN,))]


class TournamentGames(ExportOptions):
    player: str | None = Field(None, max_length=80, description="Only this player's games")


@router.get("/api/tournament/{id}/games")
@router.get("/api/swiss/{id}/games")
async def tournament_games(
    id: str,
    caller: Visitor,
    query: Annotated[TournamentGames, params(TournamentGames)],
    files: Use[GameFiles],
    settings: Use[Settings],
    accept: Accept = "",
) -> ManyGames:
    """Every game, newest first: PGN, or ndjson if `Accept` asks for it."""
    export = _export(settings, query, accept)
    return await _file(files.parts(caller, id, query.player, export), export, id)


@router.get("/game/export/{id}")
async def one_game(
    id: str,
    caller: Visitor,
    query: Options,
    games: Use[PlayedGames],
    settings: Use[Settings],
    accept: Accept = "",
) -> OneGame:
    """One game, in play or over: PGN, or JSON if `Accept` asks for it."""
    return _one(await games.one(caller, id), _export(settings, query, accept))


@router.get("/api/user/{name}/current-game")
async def current_game(
    name: str,
    caller: Visitor,
    query: Options,
    games: Use[PlayedGames],
    settings: Use[Settings],
    accept: Accept = "",
) -> OneGame:
    """The game that a user is playing, or else their last."""
    return _one(await games.current(caller, name), _export(settings, query, accept))


@router.get("/api/games/user/{name}")
async def user_games(
    name: str,
    caller: Visitor,
    query: Annotated[GameFilter, params(GameFilter)],
    games: Use[PlayedGames],
    settings: Use[Settings],
    accept: Accept = "",
) -> ManyGames:
    """A user's games, newest first: PGN, or ndjson if `Accept` asks for it.

    A private event's games show only to those who may see it.
    """
    user, found = await games.of_user(caller, name, query)
    return await _many(found, _export(settings, query, accept), user.id)


@router.post("/api/games/export/_ids")
async def some_games(
    body: RawText,
    caller: Visitor,
    query: Options,
    games: Use[PlayedGames],
    settings: Use[Settings],
    accept: Accept = "",
) -> ManyGames:
    """The body is up to 300 ids, with commas between. Unknown ids are left out."""
    ids = list(dict.fromkeys(body.replace(",", " ").split()))
    return await _many(games.by_id(caller, ids), _export(settings, query, accept), "games")


def _export(settings: Settings, options: ExportOptions, accept: str) -> Export:
    return Export(settings.base_url, options, as_json="json" in accept and "pgn" not in accept)


def _one(seen: SeenGame, export: Export) -> Response:
    return Response(
        export.line(seen), media_type=JSON if export.as_json else f"{PGN}; charset=utf-8"
    )


async def _many(games: AsyncIterator[SeenGame], export: Export, title: str) -> Response:
    return await _file((export.line(seen) async for seen in games), export, title)


async def _file(chunks: AsyncIterator[str | bytes], export: Export, title: str) -> Response:
    media_type, suffix = (NDJSON, "ndjson") if export.as_json else (PGN, "pgn")
    return await stream(chunks, media_type, filename=f"flambeau-{title}.{suffix}")
