"""A tournament's games as one file, sent in parts that its readers share."""

from collections.abc import AsyncIterator, Hashable, Sequence
from functools import partial

from app.engine.archive.archive import Archive
from app.engine.cluster.time import ServerTime
from app.engine.log import codec
from app.engine.log.logs import Logs
from app.features.games.policy import shown_at
from app.features.history import seen_game
from app.features.history.exports import Export
from app.features.history.seen_game import Event
from app.features.tournaments import policy
from app.features.tournaments.documents import key_of
from app.features.tournaments.formats import view_of
from app.features.tournaments.service import Finder
from app.features.tournaments.sight import Sight
from app.platform.identity.caller import Caller
from app.transport import turns
from app.transport.documents import shelf
from app.transport.steps import Steps
from app.transport.turns import in_slices
from arena.game.events import GameCreated
from arena.game.game import Game
from arena.tournament.records import GameRecord
from arena.tournament.tournament import Tournament

_GAMES_A_PART = 50


class GameFiles:
    def __init__(self, finder: Finder, logs: Logs, archive: Archive, time: ServerTime) -> None:
        self._time = time
        self._finder, self._logs, self._archive = finder, logs, archive

    async def parts(
        self, caller: Caller | None, id: str, player: str | None, export: Export
    ) -> AsyncIterator[bytes]:
        """Newest first. Parts are counted from the oldest game, so a new one changes only one."""
        tournament, sight = await self._finder.seen(caller, id)
        delay_ms = policy.delay_ms(caller, tournament)

        def key(part: Hashable) -> Hashable:
            asked = (player, export.options.model_dump_json(), export.as_json, delay_ms)
            return key_of(tournament, sight, ("games", part, *asked))

        async def played(records: Sequence[GameRecord]) -> str:
            games = self._load(id, [record.created.id for record in reversed(records)], delay_ms)
            seen = (seen_game.from_memory(tournament, game, sight) async for game in games)
            return "".join([export.line(each) async for each in seen])

        records = await in_slices(partial(_games_of, tournament, player))
        for start in reversed(range(0, len(records), _GAMES_A_PART)):
            part = records[start : start + _GAMES_A_PART]
            ends, stamp = (
                (part[0].created.id, part[-1].created.id),
                partial(_stamp, tournament, part),
            )
            yield await shelf.get(key(ends), partial(played, part), stamp)
        unplayed = partial(in_slices, partial(_unplayed, tournament, sight, player, export))
        yield await shelf.get(key("unplayed"), unplayed, lambda: tournament.length)

    async def _load(
        self, tournament: str, ids: Sequence[str], delay_ms: int
    ) -> AsyncIterator[Game]:
        """From Redis, or else the archive. Moves in play go first: each game waits its turn."""
        logs = dict(zip(ids, await self._logs.read_games(tournament, ids), strict=True))
        if expired := [game for game, log in logs.items() if not log]:
            logs |= {stored.id: stored.log for stored in await self._archive.games(expired)}
        for log in filter(None, logs.values()):
            await turns.slices.turn()
            events = [codec.decode(entry) for entry in codec.unpack(log)]
            yield Game.replay(
                shown_at(events, self._time.now_ms() - delay_ms) if delay_ms else events
            )


def _unplayed(
    tournament: Tournament, sight: Sight, player: str | None, export: Export
) -> Steps[str]:
    lines = []
    for each in view_of(tournament).unplayed(tournament.format, sight):
        if not player or _plays(player, each.game.created):
            lines.append(export.unplayed_line(Event.of(tournament), each))
        yield
    return "".join(lines)


def _plays(player: str, game: GameCreated) -> bool:
    return player.lower() in (game.white.name.lower(), game.black.name.lower())


def _games_of(tournament: Tournament, player: str | None) -> Steps[list[GameRecord]]:
    records = list(tournament.games.values())
    if not player:
        return records
    own = []
    for record in records:
        if _plays(player, record.created):
            own.append(record)
        yield
    return own


def _stamp(tournament: Tournament, records: Sequence[GameRecord]) -> object:
    """Only these can change the text of games that are over. One in play changes at any moment."""
    if any(record.result is None for record in records):
        return None
    games = [(r.result, r.ruling, r.counted, r.white_diff, r.black_diff) for r in records]
    return tournament.settings, tournament.finished, len(tournament.rulings), games
