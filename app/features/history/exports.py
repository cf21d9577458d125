"""Games as files: PGN and ndjson."""

import copy
from collections.abc import AsyncIterator, Sequence
from dataclasses import asdict

from msgspec import to_builtins
from pydantic import BaseModel, Field

from app.engine.log import codec
from app.features.games.views import export_json, origin_json
from app.features.history.openings import opening_of
from app.features.tournaments import standings
from app.features.tournaments.formats import Unplayed, view_of
from app.features.tournaments.schemas import Worth
from app.features.tournaments.sight import Sight
from app.main.node import Node
from app.platform.identity.caller import Caller
from app.transport import turns
from app.transport.fields import OnlyEmpty, OnlyFalse
from app.transport.json import Json
from app.transport.wire import text
from arena.game.game import Game
from arena.host import Host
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


def game_pgn(node: Node, sight: Sight, tournament: Host, game: Game, options: ExportOptions) -> str:
    record = tournament.games[game.created.id]
    created, tags, is_counted = game.created, dict[str, str](), True
    event = f"{'Rated' if created.rated else 'Casual'} {created.time_control.speed} game"
    if isinstance(tournament, Tournament):
        event, tags = (
            tournament.settings.name,
            view_of(tournament).pgn_tags(tournament.format, record, sight),
        )
        tags["Date"] = f"{tournament.settings.local_time(created.at_ms):%Y.%m.%d}"
        is_counted = record.counted or not (record.result or tournament.finished)
    for color in Color:
        if (diff := record.rating_diff(color)) is not None:
            tags[f"{color.title()}RatingDiff"] = f"{diff:+}"
    if options.opening and (opening := opening_of(game.moves)):
        tags |= {"ECO": opening.eco, "Opening": opening.name}
    if options.last_fen:
        tags["LastFEN"] = game.fen
    pgn = write_pgn(
        _as_ruled(game, record),
        event=event,
        site=f"{node.settings.base_url}/game/{game.created.id}",
        counted=is_counted,
        tags=tags,
        clocks=options.clocks,
        moves=options.moves,
    )
    return options.trimmed(pgn)


def game_json(
    node: Node, sight: Sight, tournament: Host, game: Game, options: ExportOptions
) -> Json:
    record = tournament.games[game.created.id]
    fields = export_json(_as_ruled(game, record), moves=options.moves, clocks=options.clocks)
    fields |= origin_json(tournament)
    if isinstance(tournament, Tournament) and record.result:
        fields["counted"] = record.counted
    if options.opening and (opening := opening_of(game.moves)):
        fields["opening"] = asdict(opening)
    if options.last_fen:
        fields["lastFen"] = game.fen
    for color in Color:
        worth = Worth(rating_diff=record.rating_diff(color))
        if isinstance(tournament, Tournament):
            worth = standings.worth(tournament, record, color)
        fields["players"][color.value] |= to_builtins(worth)
    if options.pgn_in_json:
        fields["pgn"] = game_pgn(node, sight, tournament, game, options)
    return fields


def game_line(
    node: Node,
    caller: Caller | None,
    tournament: Host,
    game: Game,
    options: ExportOptions,
    *,
    as_json: bool,
) -> str:
    sight = (
        Sight.of(caller, tournament, node.roster) if isinstance(tournament, Tournament) else Sight()
    )
    return seen_line(node, sight, tournament, game, options, as_json=as_json)


def seen_line(
    node: Node,
    sight: Sight,
    tournament: Host,
    game: Game,
    options: ExportOptions,
    *,
    as_json: bool,
) -> str:
    if as_json:
        return text(game_json(node, sight, tournament, game, options)) + "\n"
    return game_pgn(node, sight, tournament, game, options)


def unplayed_line(
    tournament: Tournament, unplayed: Unplayed, site: str, options: ExportOptions, *, as_json: bool
) -> str:
    game, settings = unplayed.game, tournament.settings
    tags = unplayed.tags | {"Date": f"{settings.local_time(game.created.at_ms):%Y.%m.%d}"}
    pgn = options.trimmed(write_pgn(game, event=settings.name, site=site, tags=tags))
    if not as_json:
        return pgn
    fields = export_json(game, moves=options.moves, clocks=False) | origin_json(tournament)
    return (
        text(fields | {"slot": unplayed.slot} | ({"pgn": pgn} if options.pgn_in_json else {}))
        + "\n"
    )


def _as_ruled(game: Game, record: GameRecord) -> Game:
    """The game, with the result that the arbiter gave it."""
    if not (game.ended and record.ruling):
        return game
    ruled = copy.copy(game)
    ruled.ended = record.ruling.ending(game.ended)
    return ruled
