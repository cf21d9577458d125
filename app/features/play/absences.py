"""Tells a player that their opponent has gone, and when the game can be claimed."""

from collections.abc import Callable

from app.engine.cluster.time import ServerTime
from app.engine.play.games import Games
from app.features.play.frames import OpponentGoneFrame
from app.platform.tasks import Duties, repeat, unhurried
from arena.game.game import Game

_CHECK_S = 1
#: Shorter absences, such as a page being reloaded, go unmentioned.
_NOTICED_MS = 5_000
_REMINDER_MS = 5_000


class Absences:
    def __init__(self, games: Games, time: ServerTime, duties: Duties) -> None:
        self._games, self._time = games, time
        #: Each is called with a player's name and what they are to be told.
        self.listeners: list[Callable[[str, OpponentGoneFrame], None]] = []
        #: When each player, by game and name, was last told that the other is gone.
        self._told_ms: dict[tuple[str, str], int] = {}
        duties.spawn(repeat(self._check, _CHECK_S))

    async def _check(self) -> None:
        now_ms = self._time.now_ms()
        told_ms = {}
        async for live in unhurried(self._games.live.values()):
            game = live.state
            if game.ended or (left_ms := self._claim_in_ms(game, now_ms)) is None:
                continue
            seat = (live.id, game.created.player(game.turn.other).name)
            told_ms[seat] = self._told_ms.pop(seat, 0)
            if now_ms - told_ms[seat] >= _REMINDER_MS:
                told_ms[seat] = now_ms
                self._tell(seat[1], OpponentGoneFrame(live.id, True, -(-left_ms // 1000)))
        for game_id, name in self._told_ms:
            if game_id in self._games.live:
                self._tell(name, OpponentGoneFrame(game_id, gone=False))
        self._told_ms = told_ms

    def _claim_in_ms(self, game: Game, now_ms: int) -> int | None:
        """None unless the side to move has been gone a while, with the clocks running."""
        absent_ms = self._games.absent_ms(game, game.turn, now_ms)
        if absent_ms < _NOTICED_MS or game.countdown_ms(now_ms) is not None:
            return None
        return max(0, game.claim_wait_ms(game.turn) - absent_ms)

    def _tell(self, name: str, frame: OpponentGoneFrame) -> None:
        for listener in self.listeners:
            listener(name, frame)
