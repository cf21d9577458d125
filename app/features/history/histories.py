"""A player's games across tournaments, as far as the caller may see them."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from operator import gt, lt
from typing import Annotated, Literal

from pydantic import Field, field_validator

from app.engine.log import codec
from app.features.history.exports import ExportOptions
from app.features.tournaments.service import Finder
from app.main.node import Node
from app.platform.errors import NotFound, Unavailable
from app.platform.identity.caller import Caller
from app.transport.fields import OnlyFalse
from arena.game.events import GameCreated
from arena.game.game import Game
from arena.host import Host
from arena.tournament.ids import tournament_of
from arena.tournament.records import GameRecord
from clocks.color import Color
from clocks.time_control import Speed

Found = tuple[Host, Game]
Instant = Annotated[int, Field(ge=0, description="Milliseconds since 1970")]
#: Lichess's other kinds of game. A filter may name them, and they match nothing.
_UNPLAYED = {
    "correspondence",
    "chess960",
    "crazyhouse",
    "antichess",
    "atomic",
    "horde",
    "kingOfTheHill",
    "racingKings",
    "threeCheck",
}


class History(ExportOptions):
    since: Instant | None = None
    until: Instant | None = None
    most: int | None = Field(None, alias="max", ge=0)
    vs: str | None = None
    rated: bool | None = None
    kinds: list[str] | None = Field(None, alias="perfType")
    color: Color | None = None
    analysed: OnlyFalse = False
    ongoing: bool = False
    finished: bool = True
    sort: Literal["dateDesc", "dateAsc"] = "dateDesc"

    @field_validator("kinds")
    @classmethod
    def _require_known(cls, kinds: list[str] | None) -> list[str] | None:
        if set(kinds or ()) - {*Speed, *_UNPLAYED}:
            raise ValueError(f"should be among {', '.join(Speed)}")
        return kinds

    @property
    def speeds(self) -> list[Speed]:
        return [speed for speed in Speed if not self.kinds or speed in self.kinds]

    def admits(self, record: GameRecord, name: str) -> bool:
        """What the archive's query asks of a stored game, asked of a live one."""
        game = record.created
        is_rated = game.rated and not (record.result and record.result.unrated)
        color = Color.WHITE if game.white.name == name else Color.BLACK
        return (
            (self.since is None or game.at_ms >= self.since)
            and (self.until is None or game.at_ms < self.until)
            and (not self.vs or game.player(color.other).name.lower() == self.vs.lower())
            and self.rated in (None, is_rated)
            and game.time_control.speed in self.speeds
            and self.color in (None, color)
        )


async def games_by_id(
    node: Node, ids: Iterable[str], caller: Caller | None
) -> AsyncIterator[Found]:
    """A game that does not exist, or not for this caller, is left out."""
    for game in ids:
        with suppress(NotFound):
            tournament = await node.parts.get(Finder).host_of_game(caller, game)
            yield tournament.state, (await node.games.get(game)).state
        await asyncio.sleep(0)


async def games_of(
    node: Node, name: str, wanted: History, caller: Caller | None
) -> AsyncIterator[Found]:
    records = [r for r in await _live_records(node, name) if wanted.admits(r, name)]
    newest_first = wanted.sort == "dateDesc"
    records.sort(key=lambda record: _place(record.created), reverse=newest_first)
    in_play = [r.created.id for r in records if wanted.ongoing and not r.result]
    sources = [games_by_id(node, in_play, caller)]
    if wanted.finished:
        ended = [record.created for record in records if record.result]
        sources.insert(newest_first, _finished(node, name, wanted, caller, ended, besides=in_play))
    if wanted.most == 0 or not wanted.speeds:
        return
    count = 0
    for source in sources:
        async for found in source:
            yield found
            count += 1
            if count == wanted.most:
                return


async def _live_records(node: Node, name: str) -> list[GameRecord]:
    """A player's games in the tournaments that the archive does not yet have in full."""
    # A player can hear that their game has ended before its tournament does.
    for tournament in {tournament_of(game) for game in node.hosts.playing.get(name, ())}:
        if live := node.hosts.live.get(tournament):
            with suppress(Unavailable):
                await node.logs.catch_up(live)
    entrants = (live.state.entrants.get(name) for live in node.tournaments.live.values())
    challenges = (c for c in node.challenges.listed() if name in c.players)
    challenged = [record for challenge in challenges for record in challenge.games.values()]
    return challenged + [record for entrant in entrants if entrant for record in entrant.games]


async def _finished(
    node: Node,
    name: str,
    wanted: History,
    caller: Caller | None,
    ended: list[GameCreated],
    *,
    besides: list[str],
) -> AsyncIterator[Found]:
    """The archive's games, with those of `ended`, which it may not have yet, in their places."""
    oldest_first = wanted.sort == "dateAsc"
    is_before = lt if oldest_first else gt
    known, waiting = {*besides, *(game.id for game in ended)}, deque(ended)
    # Whether an event is private is asked of the event itself: it may have changed since.
    stored_games = node.archive.games_of_user(
        name,
        since_ms=wanted.since,
        until_ms=wanted.until,
        vs=wanted.vs,
        rated=wanted.rated,
        speeds=wanted.speeds,
        color=wanted.color,
        oldest_first=oldest_first,
        include_private=True,
    )
    async for stored in stored_games:
        game = Game.replay(map(codec.decode, codec.unpack(stored.log)))
        while waiting and is_before(_place(waiting[0]), _place(game.created)):
            async for found in games_by_id(node, [waiting.popleft().id], caller):
                yield found
        if stored.id not in known:
            with suppress(NotFound):
                yield (await node.parts.get(Finder).host_of_game(caller, stored.id)).state, game
        await asyncio.sleep(0)
    async for found in games_by_id(node, [game.id for game in waiting], caller):
        yield found


def _place(game: GameCreated) -> tuple[int, str]:
    return game.at_ms, game.id
