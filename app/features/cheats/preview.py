"""What a ruling would do, found by making it in a copy of the tournament."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from app.engine.archive.archive import Archive
from app.engine.archive.ledger import follow_results
from app.engine.log import codec
from app.engine.log.logs import Logs
from app.features.cheats.schemas import ChangedGame, EventPreview, Placing
from app.platform.machine import Machine
from app.platform.sql.database import Database
from app.transport.wire import plain
from arena.tournament.events import Decision, Fact, NewRating
from arena.tournament.fixtures.fixtures import Fixtures
from arena.tournament.rated import RatedResult
from arena.tournament.steps import Lobby, Work
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict


class _TakenBack(Exception):
    pass


class Previews:
    def __init__(self, logs: Logs, archive: Archive, database: Database, machine: Machine) -> None:
        self._logs, self._archive, self._database, self._machine = logs, archive, database, machine

    async def of(self, id: str, name: str, facts: Sequence[Fact], now_ms: int) -> EventPreview:
        entries = await self._logs.read(id) or codec.unpack(await self._archive.log(id) or b"")
        copy = await asyncio.to_thread(_fold, entries)
        results, podium = _results(copy, name), _podium(copy)
        for fact in facts:
            await asyncio.to_thread(copy.apply, fact)
        await self._break_ties(copy, now_ms)
        games = [
            ChangedGame(game_id=game, white=white, black=black, was=was, result=result)
            for place, (game, white, black, result) in _results(copy, name).items()
            if result and result != (was := results[place][-1] if place in results else result)
        ]
        ratings = await self._rating_changes(copy, copy.rated.since(len(entries)))
        return EventPreview(id, copy.settings.name, games, podium, _podium(copy), ratings)

    async def _break_ties(self, copy: Tournament, now_ms: int) -> None:
        """A finished event's first decision after a ruling is its new ranking."""
        lobby = Lobby(now_ms, self._machine.random())
        if copy.was_reopened and isinstance(work := copy.decide(lobby), Work):
            for step in work.then(await self._machine.compute(work), lobby):
                if isinstance(step, Decision):
                    copy.apply(step)

    async def _rating_changes(
        self, copy: Tournament, results: Sequence[RatedResult]
    ) -> dict[str, int]:
        news: list[NewRating] = []

        def try_out(connection: Connection) -> None:
            news.extend(follow_results(connection, copy.id, results))
            raise _TakenBack

        with suppress(_TakenBack):
            await self._database.write(try_out)
        changes = Counter[str]()
        for new in news:
            changes[new.name] += new.diff - (copy.rated.take(new, copy.games.get(new.game)) or 0)
        return {name: change for name, change in changes.most_common() if change}


def _fold(entries: Sequence[str]) -> Tournament:
    copy = codec.open_host(entries[0])
    assert isinstance(copy, Tournament)
    for entry in entries[1:]:
        copy.apply(codec.decode(entry))
    return copy


def _results(
    tournament: Tournament, name: str
) -> dict[str, tuple[str | None, str, str, Verdict | None]]:
    """Of each game and each board of the player."""
    found: dict[str, tuple[str | None, str, str, Verdict | None]] = {}
    for record in (tournament.entrants.get(name) or tournament.former[name]).games:
        game, ruled = record.created, tournament.ruled_in_play.get(record.created.id)
        played = Verdict.of(record.result) if record.result else ruled and ruled[0]
        found[game.id] = game.id, game.white.name, game.black.name, record.ruling or played
    for part in tournament.format.parts:
        for id, board in part.by_slot.items() if isinstance(part, Fixtures) else ():
            if not board.record and name in (board.slot.white, board.slot.black):
                found[id] = None, board.slot.white, board.slot.black, board.verdict
    return found


def _podium(tournament: Tournament) -> list[Placing]:
    return [
        Placing(name, tournament.rank(name), plain(tournament.score(name)))
        for name in tournament.ranked(0, 3)
    ]
