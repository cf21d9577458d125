"""Crowds that read over HTTP, from a process of their own, and the events that they read."""

import asyncio
import gc
import multiprocessing
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from itertools import cycle
from multiprocessing.connection import Connection
from random import Random

import httptools
import uvloop
from picows import WSFrame, WSMsgType, WSTransport

from bench.load.clients import Client, connect
from bench.load.targets import Target

RESULT_EVERY_S = 3
_RESULTS = ("1-0", "0-1", "1/2-1/2")

#: Starts a crowd. It calls its argument with the status of each answer.
Readers = Callable[[Callable[[int], None]], Awaitable[object]]


class Hall:
    """An event over the board, whose arbiter is the target's organiser."""

    def __init__(self, target: Target, tournament: str) -> None:
        self.target, self.id, self.path = target, tournament, f"/api/tournament/{tournament}"
        self.slots: list[str] = []
        self._rng = Random(0)

    @classmethod
    async def open(cls, target: Target, names: Sequence[str], **settings: object) -> "Hall":
        usual = {"clockTime": 90, "overTheBoard": True, "waitMinutes": 60}
        hall = cls(target, await target.post("/api/tournament", **usual | settings))
        await target.post(f"{hall.path}/players", usernames=names)
        await target.post(f"{hall.path}/start")
        return hall

    async def play(self, rounds: int) -> None:
        """Enter these rounds' results, and leave the next one open."""
        for number in range(1, rounds + 2):
            while (await self.target.get(self.path))["round"] < number:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            [round] = (await self.target.get(f"{self.path}/rounds?round={number}"))["rounds"]
            self.slots = [board["slot"] for board in round["boards"]]
            for slot in self.slots if number <= rounds else ():
                await self._enter(slot)

    async def keep_changing(self) -> None:
        """One board stays open, so that no pairing engine takes a core."""
        for slot in cycle(self.slots[1:]):
            await self._enter(slot)
            await asyncio.sleep(RESULT_EVERY_S)

    async def _enter(self, slot: str) -> None:
        result = self._rng.choice(_RESULTS)
        await self.target.post(f"{self.path}/result", slot=slot, result=result, reason="Signed")


class _Browser(asyncio.Protocol):
    """Asks for one path and drops the answer. With `again`, it then asks anew."""

    def __init__(self, path: str, token: str | None, again: bool, count: Callable[[int], None]):
        header = f"Authorization: Bearer {token}\r\n" if token else ""
        self._request = f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n".encode()
        self._again, self._count = again, count
        self._parser = httptools.HttpResponseParser(self)

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport

    def ask(self) -> None:
        self.transport.write(self._request)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_headers_complete(self) -> None:
        """Counted here, since fifty long downloads that take turns can outlast the measure."""
        self._count(self._parser.get_status_code())

    def on_message_complete(self) -> None:
        if self._again:
            self.ask()


class _Phone(Client):
    """Fetches its documents again whenever the tournament changes, as the web app does."""

    def __init__(self, browsers: list[_Browser]) -> None:
        super().__init__()
        self._browsers = browsers

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        is_text = frame.msg_type == WSMsgType.TEXT
        if is_text and frame.get_payload_as_bytes().startswith(b'{"type":"tournament"'):
            for browser in self._browsers:
                browser.ask()


async def _browser(port: int, *arguments: object) -> _Browser:
    loop = asyncio.get_running_loop()
    return (await loop.create_connection(partial(_Browser, *arguments), "127.0.0.1", port))[1]


async def refreshers(port: int, path: str, tokens: Sequence[str], count: Callable) -> None:
    for token in tokens:
        (await _browser(port, path, token, True, count)).ask()


async def phones(port: int, tournament: str, tokens: Sequence[str], count: Callable) -> None:
    paths = [f"/api/tournament/{tournament}/{route}" for route in ("crosstable", "rounds")]
    for token in tokens:
        browsers = [await _browser(port, path, token, False, count) for path in paths]
        [phone] = await connect([f"ws://127.0.0.1:{port}/ws"], [(partial(_Phone, browsers), token)])
        phone.send("watch", tournament=tournament)


@asynccontextmanager
async def reading(readers: Readers) -> AsyncIterator[list[int]]:
    """On leaving, the list holds the status of every answer."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_read, args=(readers, theirs))
    process.start()
    theirs.close()
    try:
        await asyncio.to_thread(ours.recv)
        statuses: list[int] = []
        yield statuses
        ours.send("stop")
        statuses += await asyncio.to_thread(ours.recv)
    finally:
        process.kill()
        process.join()


def _read(readers: Readers, pipe: Connection) -> None:
    async def read() -> None:
        statuses: list[int] = []
        pipe.send("starting")
        await readers(statuses.append)
        await asyncio.to_thread(pipe.recv)
        pipe.send(statuses)

    gc.disable()
    uvloop.run(read())
