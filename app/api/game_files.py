"""A tournament's games as one file, sent in parts that its readers share."""

import copy
from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from functools import partial

from app.api import exports
from app.api.documents import key_of, shelf
from app.api.exports import ExportOptions
from app.api.turns import in_slices
from app.api.views import gameless
from app.api.views.sight import Sight
from app.api.views.steps import Steps
from app.node import Node
from arena.formats.fixed import FixedGames
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament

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
        return key_of(tournament, sight, ("games", part, options.model_dump_json(), as_json))

    async def played(records: Sequence[GameRecord]) -> str:
        games = exports.load_games(node, tournament.id, [r.created.id for r in reversed(records)])
        line = partial(exports.seen_line, node, sight, tournament, as_json=as_json)
        return "".join([line(game, options) async for game in games])

    records = await in_slices(partial(_games_of, tournament, player))
    for start in reversed(range(0, len(records), _GAMES_A_PART)):
        part = records[start : start + _GAMES_A_PART]
        ends = (part[0].created.id, part[-1].created.id)
        yield await shelf.get(key(ends), partial(played, part), partial(_stamp, tournament, part))
    if isinstance(tournament, FixedGames):
        site = f"{node.settings.base_url}/tournament/{tournament.id}"

        def lines(some: Tournament) -> list[str]:
            return gameless.lines(some, site, player, sight, options, as_json=as_json)

        build = partial(in_slices, partial(_by_fixture, tournament, lines))
        yield await shelf.get(key("gameless"), build, lambda: tournament.length)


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


def _by_fixture(tournament: FixedGames, lines: Callable[[Tournament], list[str]]) -> Steps[str]:
    """A step for each fixture, shown through a copy of the tournament that has no other."""
    some, made = copy.copy(tournament), []
    for slot, fixture in reversed(list(tournament.fixtures.items())):
        some.fixtures = {slot: fixture}
        made += lines(some)
        yield
    return "".join(made)
