"""Players and spectators light enough that thousands leave the cores to the server."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from random import Random
from typing import Any, TypeVar

import msgspec
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from bench.load.plans import Pace, Plan

C = TypeVar("C", bound="Client")

_CONNECTING_AT_ONCE = 100
_RETRY_S = 1
_encode, _decode = msgspec.json.encode, msgspec.json.decode


@dataclass
class Tally:
    """What the players saw. Times are on the machine's monotonic clock, in seconds."""

    moves: int = 0
    latencies: list[float] = field(default_factory=list)
    flag_delays: list[float] = field(default_factory=list)
    first_games: list[float] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    #: When each game's latest move left its mover.
    sent: dict[str, float] = field(default_factory=dict)
    #: While this is a list, moves are put off into it.
    held: list[Callable[[], None]] | None = None
    #: When each player saw their nth game end.
    ended: dict[tuple[str, int], float] = field(default_factory=dict)


class Client(WSListener):
    transport: WSTransport

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.transport = transport

    def send(self, kind: str, **fields: object) -> None:
        if not self.transport.is_disconnected:
            self.transport.send(WSMsgType.TEXT, _encode({"type": kind, **fields}))


class Player(Client):
    """Plays its plans, and between games watches the leaderboard as a person would."""

    def __init__(self, name: str, pace: Pace, tally: Tally) -> None:
        super().__init__()
        self.name, self.pace, self.tally = name, pace, tally
        self.tournament = self.game = ""
        self.plan: Plan
        self._rng, self._loop = Random(name), asyncio.get_running_loop()
        self._parity = self._games = 0
        self._flags_at: float | None = None

    def join(self, tournament: str) -> None:
        if self.tournament:
            self.send("unwatch", tournament=self.tournament)
        self.tournament, self._games = tournament, 0
        self.send("join", tournament=tournament)
        self.send("watch", tournament=tournament)

    def start_pinging(self) -> None:
        """As the web app does, to notice a lost connection and to have its lag measured."""
        self._loop.call_later(self._rng.random(), self.send, "ping")

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type != WSMsgType.TEXT:
            return
        text = frame.get_payload_as_bytes()
        if text.startswith((b'{"type":"standings"', b'{"type":"tournament"', b'{"type":"me"')):
            return
        heard: dict[str, Any] = _decode(text)
        kind = heard["type"]
        if kind == "move":
            self._moved(heard)
        elif kind == "pong":
            self.send("echo", id=heard["id"])
            self._loop.call_later(heard["againMs"] / 1000, self.send, "ping")
        elif kind == "gameStart":
            self._started(heard)
        elif kind == "gameEnd":
            self._ended(heard)
        elif kind == "error":
            self._refused(heard)
        else:
            self.tally.counts[kind] += 1

    def _refused(self, heard: dict[str, Any]) -> None:
        """What the server could not store is sent again. A move's delay runs on meanwhile."""
        self.tally.counts[f"error {heard.get('code')}"] += 1
        if heard.get("code") != "tryAgain":
            return
        about = {name: heard[name] for name in ("game", "tournament", "ply") if name in heard}
        if heard["request"] == "move":
            if heard["game"] != self.game:
                return
            about["uci"] = self.plan.moves[heard["ply"] - 1]
        self._loop.call_later(_RETRY_S, partial(self.send, heard["request"], **about))

    def _started(self, heard: dict[str, Any]) -> None:
        self.game, self.plan = heard["game"], self.pace.plan(heard["game"])
        ply = len(heard.get("moves", ()))
        self._parity, self._flags_at = heard["color"] == "black", None
        if not self._games:
            self.tally.first_games.append(time.monotonic())
        self._games += 1
        self.send("unwatch", tournament=self.tournament)
        if ply & 1 == self._parity:
            self._think(ply, heard)

    def _moved(self, heard: dict[str, Any]) -> None:
        if heard["ply"] & 1 == self._parity:
            self.tally.moves += 1
            self.tally.latencies.append(time.monotonic() - self.tally.sent[self.game])
            self._think(heard["ply"], heard)

    def _think(self, ply: int, heard: dict[str, Any]) -> None:
        left_s = heard.get("btime" if self._parity else "wtime", 1e9) / 1000
        if ply >= self.plan.plies and self.plan.flags:
            # Counted from when the opponent sent their move, so that every delay is the server's.
            self._flags_at = self.tally.sent[self.game] + left_s
        elif think_s := self.pace.think(ply, left_s, self._rng):
            self._loop.call_later(think_s, self._play, self.game, ply)
        else:
            self._play(self.game, ply)

    def _play(self, game: str, ply: int) -> None:
        if game != self.game:
            return
        if self.tally.held is not None:
            self.tally.held.append(partial(self._think, ply, {}))
        elif ply >= self.plan.plies:
            self.send("resign", game=game)
        else:
            self.tally.sent[game] = time.monotonic()
            self.send("move", game=game, uci=self.plan.moves[ply], ply=ply + 1)

    def _ended(self, heard: dict[str, Any]) -> None:
        tally, now = self.tally, time.monotonic()
        tally.ended[self.name, self._games] = now
        if self._flags_at is not None:
            tally.flag_delays.append(now - self._flags_at)
        if not self._parity:
            status = heard.get("status", "resign")
            tally.counts["results"] += 1
            tally.counts["forfeits"] += status != ("outoftime" if self.plan.flags else "resign")
        self.game = ""
        self.send("ready", tournament=self.tournament)
        self.send("watch", tournament=self.tournament)


class Prober(Client):
    """Pings 2 ms after each answer, so no stop of the server's loop escapes it."""

    def __init__(self) -> None:
        super().__init__()
        self.waits: list[float] = []
        self._sent = 0.0

    def ping(self) -> None:
        self._sent = time.monotonic()
        self.send("ping")

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            self.waits.append(time.monotonic() - self._sent)
            asyncio.get_running_loop().call_later(0.002, self.ping)


class Spectator(Client):
    """Follows the leaderboard and the top game. With `seen`, notes when each result showed."""

    def __init__(self, seen: list[tuple[str, int, float]] | None) -> None:
        super().__init__()
        self.frames = 0
        self._seen, self._game = seen, b""
        self._rows: set[tuple[str, int]] | None = None

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type != WSMsgType.TEXT:
            return
        self.frames += 1
        text = frame.get_payload_as_bytes()
        if text.startswith(b'{"type":"tournament"'):
            self._follow(text.partition(b'"featured":{"id":"')[2].partition(b'"')[0])
        elif self._seen is not None and text.startswith(b'{"type":"standings"'):
            rows = {(row["name"], len(row["sheet"]["scores"])) for row in _decode(text)["players"]}
            now = time.monotonic()
            self._seen += [(*row, now) for row in rows - (self._rows or rows)]
            self._rows = rows

    def _follow(self, game: bytes) -> None:
        if game and game != self._game:
            if self._game:
                self.send("unwatch", game=self._game.decode())
            self._game = game
            self.send("watch", game=game.decode())


async def connect(
    urls: Sequence[str], wanted: Sequence[tuple[Callable[[], C], str | None]]
) -> list[C]:
    """Opens a socket for each (factory, token), on the nodes in turn."""
    turns = cycle(urls)

    async def one(factory: Callable[[], C], token: str | None) -> C:
        headers = {"Authorization": f"Bearer {token}"} if token else None
        _, client = await ws_connect(
            factory,
            next(turns),
            extra_headers=headers,
            websocket_handshake_timeout=60,
            read_buffer_init_size=4096,
            use_aiofastnet=False,
        )
        return client

    clients: list[C] = []
    for start in range(0, len(wanted), _CONNECTING_AT_ONCE):
        some = wanted[start : start + _CONNECTING_AT_ONCE]
        clients += await asyncio.gather(*(one(*pair) for pair in some))
    return clients
