"""Tells a player that their opponent has gone, and when the game can be claimed."""

from collections.abc import Callable

from app.main.node import Node
from app.platform.tasks import unhurried
from app.transport.json import Json
from arena.game.game import Game

CHECK_S = 1
#: Shorter absences, such as a page being reloaded, go unmentioned.
_NOTICED_MS = 5_000
_REMINDER_MS = 5_000


class Absences:
    def __init__(self, node: Node, tell: Callable[[str, str, Json], None]) -> None:
        self._node, self._tell = node, tell
        #: When each player, by game and name, was last told that the other is gone.
        self._told_ms: dict[tuple[str, str], int] = {}

    async def check(self) -> None:
        node, now_ms = self._node, self._node.time.now_ms()
        told_ms = {}
        async for live in unhurried(node.games.live.values()):
            game = live.state
            if game.ended or (left_ms := self._claim_in_ms(game, now_ms)) is None:
                continue
            seat = (live.id, game.created.player(game.turn.other).name)
            told_ms[seat] = self._told_ms.pop(seat, 0)
            if now_ms - told_ms[seat] >= _REMINDER_MS:
                told_ms[seat] = now_ms
                self._send(*seat, gone=True, claimWinInSeconds=-(-left_ms // 1000))
        for game_id, name in self._told_ms:
            if game_id in node.games.live:
                self._send(game_id, name, gone=False)
        self._told_ms = told_ms

    def _claim_in_ms(self, game: Game, now_ms: int) -> int | None:
        """None unless the side to move has been gone a while, with the clocks running."""
        absent_ms = self._node.games.absent_ms(game, game.turn, now_ms)
        if absent_ms < _NOTICED_MS or game.countdown_ms(now_ms) is not None:
            return None
        return max(0, game.claim_wait_ms(game.turn) - absent_ms)

    def _send(self, game: str, name: str, **fields: object) -> None:
        self._tell(game, name, {"type": "opponentGone", "game": game, **fields})
