"""The choices that a `Player` leaves to its owner."""

from abc import ABC, abstractmethod

import chess

from app.client.connection import Frame
from app.client.game import GameView


class Strategy(ABC):
    @abstractmethod
    async def choose_move(self, game: GameView) -> chess.Move | None:
        """A legal move, or None to resign. Search a copy of `game.board`.

        It is cancelled if the game ends first, and several games may be asked at once.
        """

    def wants_berserk(self, game: GameView) -> bool:
        return False

    async def accepts_draw(self, game: GameView) -> bool:
        return False

    def hear(self, frame: Frame) -> None:  # noqa: B027
        """Every frame, after the player has acted on it; `connected` and `disconnected` too."""
