"""A client of the public socket. It knows nothing of the server but the protocol."""

from app.client.connection import Connection, Frame
from app.client.game import GameView
from app.client.player import Player
from app.client.strategy import Strategy

__all__ = ["Connection", "Frame", "GameView", "Player", "Strategy"]
