"""A player who always moves in good time, and keeps a record of all that the server said."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import chess
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

THINK_S = (0.1, 0.5)
#: A player resigns rather than go below this, so that no flag is of their own making.
RESERVE_MS = 4_000
PING_S = 0.7
SILENCE_S = 2


@dataclass
class Record:
    """One game as one player was told it. `thought_ms` is by ply, on the player's own watch."""

    color: str
    resigns_at: int
    board: chess.Board = field(default_factory=chess.Board)
    moves: list[str] = field(default_factory=list)
    seq: int = 0
    clock_ms: int = 0
    end: dict | None = None
    thought_ms: dict[int, float] = field(default_factory=dict)
    sent_at: dict[int, float] = field(default_factory=dict)

    @property
    def is_my_turn(self):
        return not self.end and (len(self.moves) % 2 == 0) == (self.color == "white")


class Witness:
    def __init__(self, name, token, urls, arenas, seed):
        self.name, self.token = name, token
        self.games: dict[str, Record] = {}
        self.complaints: list[str] = []
        self.reconnections = 0
        self.is_leaving = False
        self._urls, self._arenas, self._rng = urls, arenas, Random(f"{seed} {name}")
        self._socket = None
        self._unanswered: dict[str, dict] = {}
        self._turns: dict[tuple[str, int], asyncio.Task] = {}

    async def run(self):
        """Until cancelled. It tries the nodes in turn, and changes node now and then."""
        node = self._rng.randrange(len(self._urls))
        headers = {"Authorization": f"Bearer {self.token}"}
        try:
            while True:
                node = (node + 1) % len(self._urls)
                with suppress(OSError, WebSocketException):
                    self._socket = await connect(
                        self._urls[node],
                        additional_headers=headers,
                        open_timeout=SILENCE_S,
                        ping_interval=None,
                        proxy=None,
                    )
                    try:
                        await self._attend()
                    finally:
                        self._socket.transport.abort()
                self.reconnections += 1
                await asyncio.sleep(0.2)
        finally:
            for turn in self._turns.values():
                turn.cancel()

    async def _attend(self):
        for game, record in self.games.items():
            if not record.end:
                await self._send({"type": "watch", "game": game, "since": record.seq})
        for frame in list(self._unanswered.values()):
            await self._send(frame)
        await self._be_ready()
        heard = time.monotonic()
        while time.monotonic() - heard < SILENCE_S:
            try:
                async with asyncio.timeout(PING_S):
                    frame = json.loads(await self._socket.recv())
            except TimeoutError:
                await self._send({"type": "ping"})
                continue
            heard = time.monotonic()
            await self._hear(frame)
            if frame["type"] == "gameEnd" and self._rng.random() < 0.3:
                return

    async def _hear(self, frame):
        kind, game = frame["type"], frame.get("game")
        if kind == "error":
            return await self._hear_error(frame)
        if kind == "gameStart":
            self.games.setdefault(game, Record(frame["color"], self._rng.randrange(6, 40)))
        if not (record := self.games.get(game)) or "seq" not in frame:
            return None
        if kind == "gameStart":
            for ply, uci in enumerate(frame["moves"], 1):
                self._note(game, record, ply, uci)
        elif kind == "move":
            self._note(game, record, frame["ply"], frame["uci"])
        if frame["seq"] >= record.seq:
            record.seq, record.clock_ms = frame["seq"], frame[record.color[0] + "time"]
        if kind == "gameEnd" and not record.end:
            record.end = frame
            self._unanswered.pop(game, None)
            await self._be_ready()
        turn = (game, len(record.moves) + 1)
        if record.is_my_turn and turn not in self._turns:
            self._turns[turn] = asyncio.create_task(self._think(*turn))
        return None

    def _note(self, game, record, ply, uci):
        if ply == len(record.moves) + 1:
            record.moves.append(uci)
            record.board.push_uci(uci)
            self._unanswered.pop(game, None)
        elif record.moves[ply - 1 : ply] != [uci]:
            self.complaints.append(f"{game}: told ply {ply} is {uci}, after {record.moves}")

    async def _hear_error(self, error):
        game, code = error.get("game"), error.get("code")
        if code != "tryAgain":
            if code not in ("gameOver", "tournamentOver"):
                self.complaints.append(f"refused: {error}")
        elif error["request"] == "watch":
            await asyncio.sleep(0.1)
            await self._send({"type": "watch", "game": game, "since": self.games[game].seq})
        elif game in self._unanswered:
            await self._send(self._unanswered[game])
        elif error["request"] == "ready":
            await self._be_ready()

    async def _think(self, game, ply):
        record, began = self.games[game], time.monotonic()
        await asyncio.sleep(self._rng.uniform(*THINK_S))
        if record.end or len(record.moves) + 1 != ply or record.board.is_game_over():
            return
        if ply > 2 and (self.is_leaving or ply > record.resigns_at or record.clock_ms < RESERVE_MS):
            frame = {"type": "resign", "game": game}
        else:
            move = self._rng.choice(list(record.board.legal_moves))
            frame = {"type": "move", "game": game, "uci": move.uci(), "ply": ply}
        record.thought_ms[ply] = 1000 * (time.monotonic() - began)
        record.sent_at[ply] = time.monotonic()
        self._unanswered[game] = frame
        await self._send(frame)

    async def _be_ready(self):
        if not self.is_leaving and all(record.end for record in self.games.values()):
            await self._send({"type": "ready", "tournament": self._rng.choice(self._arenas)})

    async def _send(self, frame):
        with suppress(OSError, WebSocketException):
            await self._socket.send(json.dumps(frame))
