"""A tournament's games as one file, sent in parts that its readers share."""

from collections.abc import AsyncIterator, Hashable, Sequence
from functools import partial

from app.features.history import exports
from app.features.history.exports import ExportOptions
from app.features.tournaments.documents import key_of
from app.features.tournaments.formats import view_of
from app.features.tournaments.sight import Sight
from app.main.node import Node
from app.transport.documents import shelf
from app.transport.steps import Steps
from app.transport.turns import in_slices
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament
from clocks.color import Color

_GAMES_A_PART = 50


async def game_file(
    node: Node,
    tournament: Tournament,
    sight: Sight,
    player: str | None,
    options: ExportOptions,
    *,
    as_json: bool,
) -> AsyncIterator[bytes]:
    """Newest first. Parts are counted from the oldest game, so a new one changes only the last."""

    def key(part: Hashable) -> Hashable:
        return key_of(
            tournament, sight, ("games", part, player, options.model_dump_json(), as_json)
        )

    async def played(records: Sequence[GameRecord]) -> str:
        games = exports.load_games(node, tournament.id, [r.created.id for r in reversed(records)])
        line = partial(exports.seen_line, node, sight, tournament, as_json=as_json)
        return "".join([line(game, options) async for game in games])

    records = await in_slices(partial(_games_of, tournament, player))
    for start in reversed(range(0, len(records), _GAMES_A_PART)):
        part = records[start : start + _GAMES_A_PART]
        ends = (part[0].created.id, part[-1].created.id)
        yield await shelf.get(key(ends), partial(played, part), partial(_stamp, tournament, part))
    site = f"{node.settings.base_url}/tournament/{tournament.id}"

    def unplayed() -> Steps[str]:
        lines = []
        for each in view_of(tournament).unplayed(tournament.format, sight):
            if not player or player.lower() in (
                each.game.created.player(c).name.lower() for c in Color
            ):
                lines.append(
                    exports.unplayed_line(tournament, each, site, options, as_json=as_json)
                )
            yield
        return "".join(lines)

    yield await shelf.get(key("unplayed"), partial(in_slices, unplayed), lambda: tournament.length)


def _games_of(tournament: Tournament, player: str | None) -> Steps[list[GameRecord]]:
    records = list(tournament.games.values())
    if not player:
        return records
    own = []
    for record in records:
        if player.lower() in (record.created.white.name.lower(), record.created.black.name.lower()):
            own.append(record)
        yield
    return own


def _stamp(tournament: Tournament, records: Sequence[GameRecord]) -> object:
    """Only these can change the text of games that are over. One in play changes at any moment."""
    if any(record.result is None for record in records):
        return None
    games = [(r.result, r.ruling, r.counted, r.white_diff, r.black_diff) for r in records]
    return tournament.settings, tournament.finished, len(tournament.rulings), games
