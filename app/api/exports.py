"""Games as files: PGN and ndjson."""

import copy
from collections.abc import AsyncIterator, Sequence
from dataclasses import asdict

from pydantic import BaseModel, Field

from app.accounts.caller import Caller
from app.api import turns
from app.api.forms.fields import OnlyEmpty, OnlyFalse
from app.api.openings import opening_of
from app.api.views import formats, standings
from app.api.views.game import export_json, origin_json
from app.api.views.json import Json, text
from app.api.views.sight import Sight
from app.live import codec
from app.node import Node
from arena.game.game import Game
from arena.pgn.write import write_pgn
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament
from clocks.color import Color

_READ_AT_ONCE = 50


class ExportOptions(BaseModel):
    moves: bool = True
    clocks: bool = True
    tags: bool = True
    pgn_in_json: bool = Field(False, alias="pgnInJson")
    opening: bool = False
    last_fen: bool = Field(False, alias="lastFen")
    evals: bool = Field(False, description="Of analysed games, and no game is")
    accuracy: bool = Field(False, description="Of analysed games, and no game is")
    division: OnlyFalse = False
    literate: OnlyFalse = False
    with_bookmarked: OnlyFalse = Field(False, alias="withBookmarked")
    players: OnlyEmpty = ""

    def trimmed(self, pgn: str) -> str:
        return pgn if self.tags else pgn.partition("\n\n")[2]


def wants_json(accept: str) -> bool:
    return "json" in accept and "pgn" not in accept


async def load_games(node: Node, tournament: str, ids: Sequence[str]) -> AsyncIterator[Game]:
    """From Redis, or else the archive. Moves in play go first: each game waits its turn."""
    for start in range(0, len(ids), _READ_AT_ONCE):
        some = ids[start : start + _READ_AT_ONCE]
        logs = dict(zip(some, await node.logs.read_games(tournament, some), strict=True))
        if expired := [game for game, log in logs.items() if not log]:
            logs |= {stored.id: stored.log for stored in await node.archive.games(expired)}
        for log in filter(None, logs.values()):
            await turns.slices.turn()
            yield Game.replay(map(codec.decode, codec.unpack(log)))


def game_pgn(
    node: Node, sight: Sight, tournament: Tournament, game: Game, options: ExportOptions
) -> str:
    record = tournament.games[game.created.id]
    tags = formats.pgn_tags(tournament, record, sight)
    tags["Date"] = f"{tournament.settings.local_time(game.created.at_ms):%Y.%m.%d}"
    for color in Color:
        if (diff := record.rating_diff(color)) is not None:
            tags[f"{color.title()}RatingDiff"] = f"{diff:+}"
    if options.opening and (opening := opening_of(game.moves)):
        tags |= {"ECO": opening.eco, "Opening": opening.name}
    if options.last_fen:
        tags["LastFEN"] = game.fen
    pgn = write_pgn(
        _as_ruled(game, record),
        event=tournament.settings.name,
        site=f"{node.settings.base_url}/game/{game.created.id}",
        counted=record.counted or not (record.result or tournament.finished),
        tags=tags,
        clocks=options.clocks,
        moves=options.moves,
    )
    return options.trimmed(pgn)


def game_json(
    node: Node, sight: Sight, tournament: Tournament, game: Game, options: ExportOptions
) -> Json:
    record = tournament.games[game.created.id]
    fields = export_json(_as_ruled(game, record), moves=options.moves, clocks=options.clocks)
    fields |= origin_json(tournament)
    if tournament.is_listed and record.result:
        fields["counted"] = record.counted
    if options.opening and (opening := opening_of(game.moves)):
        fields["opening"] = asdict(opening)
    if options.last_fen:
        fields["lastFen"] = game.fen
    for color in Color:
        fields["players"][color.value] |= standings.worth(tournament, record, color)
    if options.pgn_in_json:
        fields["pgn"] = game_pgn(node, sight, tournament, game, options)
    return fields


def game_line(
    node: Node,
    caller: Caller | None,
    tournament: Tournament,
    game: Game,
    options: ExportOptions,
    *,
    as_json: bool,
) -> str:
    sight = Sight.of(caller, tournament, node.roster)
    return seen_line(node, sight, tournament, game, options, as_json=as_json)


def seen_line(
    node: Node,
    sight: Sight,
    tournament: Tournament,
    game: Game,
    options: ExportOptions,
    *,
    as_json: bool,
) -> str:
    if as_json:
        return text(game_json(node, sight, tournament, game, options)) + "\n"
    return game_pgn(node, sight, tournament, game, options)


def _as_ruled(game: Game, record: GameRecord) -> Game:
    """The game, with the result that the arbiter gave it."""
    if not (game.ended and record.ruling):
        return game
    ruled = copy.copy(game)
    ruled.ended = record.ruling.ending(game.ended)
    return ruled
