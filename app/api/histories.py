"""A player's games across tournaments, as far as the caller may see them."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from app.api.access import tournament_of_game
from app.api.auth import Caller
from app.api.exports import ExportOptions
from app.errors import NotFound
from app.live import codec
from app.node import Node
from arena.game.events import GameCreated
from arena.game.game import Game
from arena.tournament.tournament import Tournament
from clocks.color import Color
from clocks.time_control import Speed

Found = tuple[Tournament, Game]
Instant = Annotated[int, Field(ge=0, description="Milliseconds since 1970")]


class History(ExportOptions):
    since: Instant | None = None
    until: Instant | None = None
    most: int | None = Field(None, alias="max", ge=0)
    vs: str | None = None
    rated: bool | None = None
    speeds: list[Speed] | None = Field(None, alias="perfType")
    color: Color | None = None
    analysed: bool | None = Field(None, description="No game is")
    ongoing: bool = False
    finished: bool = True
    sort: Literal["dateDesc", "dateAsc"] = "dateDesc"

    def admits(self, game: GameCreated, name: str) -> bool:
        """What the archive's query asks of a stored game, asked of one in play."""
        color = Color.WHITE if game.white.name == name else Color.BLACK
        return (
            (self.since is None or game.at_ms >= self.since)
            and (self.until is None or game.at_ms < self.until)
            and (not self.vs or game.player(color.other).name.lower() == self.vs.lower())
            and self.rated in (None, game.rated)
            and (not self.speeds or game.time_control.speed in self.speeds)
            and self.color in (None, color)
        )


async def games_by_id(
    node: Node, ids: Iterable[str], caller: Caller | None
) -> AsyncIterator[Found]:
    """A game that does not exist, or not for this caller, is left out."""
    for game in ids:
        with suppress(NotFound):
            tournament = await tournament_of_game(node, game, caller)
            yield tournament.state, (await node.games.get(game)).state
        await asyncio.sleep(0)


async def games_of(
    node: Node, name: str, wanted: History, caller: Caller | None
) -> AsyncIterator[Found]:
    records = node.tournaments.playing.get(name, {}) if wanted.ongoing else {}
    in_play = [game for game, record in records.items() if wanted.admits(record.created, name)]
    newest_first = wanted.sort == "dateDesc"
    sources = [games_by_id(node, reversed(in_play) if newest_first else in_play, caller)]
    if wanted.finished:
        sources.insert(newest_first, _archived(node, name, wanted, caller, besides=in_play))
    if wanted.analysed or wanted.most == 0:
        return
    count = 0
    for source in sources:
        async for found in source:
            yield found
            count += 1
            if count == wanted.most:
                return


async def _archived(
    node: Node, name: str, wanted: History, caller: Caller | None, *, besides: list[str]
) -> AsyncIterator[Found]:
    # Whether an event is private is asked of the event itself: it may have changed since.
    stored_games = node.archive.games_of_user(
        name,
        since_ms=wanted.since,
        until_ms=wanted.until,
        vs=wanted.vs,
        rated=wanted.rated,
        speeds=wanted.speeds,
        color=wanted.color,
        oldest_first=wanted.sort == "dateAsc",
        include_private=True,
    )
    async for stored in stored_games:
        if stored.id not in besides:
            with suppress(NotFound):
                tournament = await tournament_of_game(node, stored.id, caller)
                yield tournament.state, Game.replay(map(codec.decode, codec.unpack(stored.log)))
        await asyncio.sleep(0)
