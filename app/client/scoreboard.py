"""What a spectator knows of a tournament, kept up to date through the socket."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing

from app.client.connection import Connection, Frame
from arena.errors import Refused

_ROWS = 50
_RETRY_S = 0.5


class Scoreboard:
    def __init__(self, connection: Connection, tournament: str, link: str) -> None:
        self.connection, self.link = connection, link
        self._watch = {"type": "watch", "tournament": tournament, "size": _ROWS}
        #: The latest `tournament` frame.
        self.head: Frame = {}
        self.players: list[Frame] = []
        self.is_connected = False
        self.is_final = False

    async def changes(self) -> AsyncGenerator[None, None]:
        """Yields when there is something new to show, until the standings are final."""
        has_standings = False
        async with aclosing(self.connection.frames()) as frames:
            async for frame in frames:
                match frame["type"]:
                    case "connected":
                        await self.connection.send(self._watch)
                        continue
                    case "error" if frame.get("code") == "tryAgain":
                        await asyncio.sleep(_RETRY_S)
                        await self.connection.send(self._watch)
                    case "error":
                        raise Refused(frame["error"], code=frame.get("code", ""))
                    case "disconnected":
                        self.is_connected = False
                    case "tournament":
                        self.head, self.is_connected = frame, True
                    case "standings":
                        self.players, self.is_final = frame["players"], frame["isFinished"]
                        has_standings = True
                if has_standings:
                    yield
                if self.is_final:
                    return
