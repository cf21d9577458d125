"""A player's commands in a game, whether they come by the socket or by HTTP.

`now_ms` is when the command arrived, so that no wait on our side is charged to a clock.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from app.engine.log.replica import LiveGame
from app.engine.play.games import Games
from app.engine.tournament.hosts import Hosts
from app.features.games.policy import require_player
from app.features.tournaments.service import Finder
from app.platform.errors import Forbidden
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import PLAY_SCOPES, SEE_SCOPES
from app.platform.tasks import Done, Tasks
from arena.errors import Refused
from arena.game.events import GameEnded, GameEvent, Moved
from arena.game.game import Game, refuse_late_move
from arena.host import Host
from arena.tournament.ids import tournament_of
from clocks.color import Color

Events = Sequence[GameEvent]


class Play:
    def __init__(self, games: Games, hosts: Hosts, finder: Finder, background: Tasks) -> None:
        self._games, self._hosts, self._finder = games, hosts, finder
        self._background = background

    def move(
        self,
        caller: Caller,
        id: str,
        uci: str,
        now_ms: int,
        done: Done[bool],
        *,
        ply: int | None = None,
        think_ms: int | None = None,
        lag_ms: int = 0,
        ping_ms: int | None = None,
        with_draw: bool = False,
        takebacks: int | None = None,
        left_tab: bool = False,
    ) -> None:
        """`done` is given False if the move of this `ply` was already stored."""

        def command(game: Game, color: Color) -> Events:
            if takebacks is not None:
                game.require_takebacks(takebacks)
            late_ms = lag_ms if think_ms is None else now_ms - game.charged_from_ms - think_ms
            moved = game.move(color, uci, now_ms, ply=ply, lag_ms=late_ms, ping_ms=ping_ms)
            if left_tab:
                moved = [replace(e, left_tab=True) if type(e) is Moved else e for e in moved]
            return _with_draw(game, color, now_ms, moved) if with_draw and moved else moved

        # As `_submit`, but with no task when the mover's game is at hand, as it nearly always is.
        live = self._games.live.get(id)
        if live and (color := live.state.color_of(caller.user.name)) and caller.has(*PLAY_SCOPES):
            self._games.give(live, now_ms, partial(command, color=color), partial(_moved, done))
        else:
            self._background.report(self._play(caller, id, now_ms, command), partial(_moved, done))

    async def resign(self, caller: Caller, id: str, now_ms: int) -> None:
        await self._submit(caller, id, now_ms, Game.resign)

    async def draw(self, caller: Caller, id: str, now_ms: int) -> None:
        """Offer a draw, or accept one."""
        await self._submit(caller, id, now_ms, Game.draw)

    async def decline_draw(self, caller: Caller, id: str, now_ms: int) -> None:
        await self._submit(caller, id, now_ms, Game.decline_draw)

    async def takeback(self, caller: Caller, id: str, now_ms: int) -> None:
        """Ask for a takeback, or grant one."""
        await self._submit(caller, id, now_ms, Game.takeback)

    async def decline_takeback(self, caller: Caller, id: str, now_ms: int) -> None:
        await self._submit(caller, id, now_ms, Game.decline_takeback)

    async def berserk(self, caller: Caller, id: str, now_ms: int) -> None:
        await self._submit(caller, id, now_ms, Game.berserk)

    async def abort(self, caller: Caller, id: str, now_ms: int) -> None:
        await self._submit(caller, id, now_ms, Game.abort)

    async def board_late(self, caller: Caller, id: str, late_ms: int, now_ms: int) -> None:
        await self._submit(
            caller, id, now_ms, lambda game, color, at_ms: game.board_late(color, late_ms, at_ms)
        )

    async def evaluate(
        self, caller: Caller, id: str, now_ms: int, *, cp: int | None, mate: int | None
    ) -> None:
        await self._submit(caller, id, now_ms, partial(Game.evaluate, cp=cp, mate=mate))

    async def claim(self, caller: Caller, id: str, now_ms: int, *, draw: bool) -> None:
        """Take the win, or a draw, from an opponent who has been gone long enough."""

        def command(game: Game, color: Color, at_ms: int) -> Events:
            absent_ms = self._games.absent_ms(game, color.other, at_ms)
            return game.claim(color, at_ms, absent_ms=absent_ms, draw=draw)

        await self._submit(caller, id, now_ms, command)

    async def own_game(self, caller: Caller, id: str) -> LiveGame:
        """One of the caller's, in play or over."""
        caller.require(*PLAY_SCOPES)
        if id not in self._hosts.playing.get(caller.user.name, ()):
            await self._require_visible(caller, id)
        live = await self._games.get(id)
        require_player(caller, live.state.created)
        return live

    async def own_games(self, caller: Caller) -> list[tuple[Game, Host]]:
        """Those in play, each with its tournament or challenge."""
        caller.require("challenge:read", *SEE_SCOPES)
        found = []
        for id in list(self._hosts.playing.get(caller.user.name, ())):
            host = await self._hosts.find(tournament_of(id))
            if host and not (game := (await self._games.get(id)).state).ended:
                found.append((game, host.state))
        return found

    async def _submit(
        self, caller: Caller, id: str, now_ms: int, command: Callable[[Game, Color, int], Events]
    ) -> None:
        await self._play(caller, id, now_ms, lambda game, color: command(game, color, now_ms))

    async def _play(
        self, caller: Caller, id: str, now_ms: int, command: Callable[[Game, Color], Events]
    ) -> Events:
        caller.require(*PLAY_SCOPES)
        try:
            return (await self._games.play(id, caller.user.name, now_ms, command))[1]
        except Forbidden:
            await self._require_visible(caller, id)
            raise

    async def _require_visible(self, caller: Caller, id: str) -> None:
        """To say "not your game" of a private one would be to say that it exists."""
        await self._finder.host_of_game(caller, id)


def _moved(done: Done[bool], outcome: Events | Exception) -> None:
    if isinstance(outcome, Exception):
        return done(outcome)
    try:
        refuse_late_move(outcome[0] if outcome else None)
    except Refused as refusal:
        return done(refusal)
    return done(bool(outcome))


def _with_draw(game: Game, color: Color, now_ms: int, moved: Events) -> Events:
    """Offer a draw along with a move, or accept one in its place. A last move stands as it is."""
    if isinstance(moved[-1], Moved):
        with suppress(Refused):
            drawn = game.draw(color, now_ms)
            return drawn if drawn and isinstance(drawn[-1], GameEnded) else [*drawn, *moved]
    return moved
