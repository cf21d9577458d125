"""Ends the games that the arbiter has decided.

A ruling is one write, to the tournament's log. Whoever finds its game still in play ends it: the
node that took the ruling, or else the director.
"""

from collections.abc import Sequence
from functools import partial

from app.engine.cluster.time import ServerTime
from app.engine.play.games import Games
from arena.game.events import GameEvent
from arena.game.game import Game
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict


async def end_ruled_games(games: Games, time: ServerTime, tournament: Tournament) -> None:
    for game, (verdict, trusted) in tuple(tournament.ruled_in_play.items()):
        live, now_ms = await games.get(game), time.now_ms()
        await games.submit(live, now_ms, partial(_end, verdict, trusted, now_ms))


def _end(verdict: Verdict, trusted: bool, now_ms: int, game: Game) -> Sequence[GameEvent]:
    if game.ended:
        return []
    if verdict.is_forfeit:
        return game.cancel(now_ms)
    return game.adjudicate(verdict.color, now_ms, trusted=trusted)
