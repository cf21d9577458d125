import asyncio

import pytest
import uvicorn
from fastapi import FastAPI, WebSocket
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from app.main.processes.listener import listen
from app.transport.socket.connection import WireOutbox
from app.transport.socket.handshake import Handshake, accept

PING_S = 1
SIZES = (0, 125, 126, 65_535, 65_536, 1)


class Client:
    """It shows control frames, and answers none."""

    def __init__(self, port, reader, writer):
        self.protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/"))
        self._reader, self.writer, self._frames = reader, writer, []

    def write(self):
        self.writer.writelines(self.protocol.data_to_send())

    async def read(self):
        while not self._frames:
            self.protocol.receive_data(await self._reader.read(1 << 20))
            self.protocol.data_to_send()
            self._frames += self.protocol.events_received()
        return self._frames.pop(0)

    def say(self, text):
        self.protocol.send_text(text.encode())
        self.write()


@pytest.fixture
async def client():
    """Of a server that answers a list of sizes with frames of those sizes."""
    app = FastAPI()

    @app.websocket("/")
    async def answer(websocket: WebSocket):
        wire = await accept(websocket)
        outbox = WireOutbox(wire)

        def on_frame(sizes):
            for size in sizes.split():
                outbox.hold("x" * int(size))
            outbox.flush()

        wire.on_frame = on_frame

    config = uvicorn.Config(app, ws=Handshake, ws_ping_interval=PING_S, log_config=None)
    server = uvicorn.Server(config)
    with listen("127.0.0.1", 0) as listener:
        port = listener.getsockname()[1]
        serving = asyncio.create_task(server.serve([listener]))
        client = Client(port, *await asyncio.open_connection("127.0.0.1", port))
        client.protocol.send_request(client.protocol.connect())
        client.write()
        assert (await client.read()).status_code == 101
        yield client
        client.writer.close()
        server.should_exit = True
        await serving


async def test_frames_of_every_length_that_leave_together_arrive_whole(client):
    client.say(" ".join(map(str, SIZES)))
    for size in SIZES:
        assert await client.read() == Frame(Opcode.TEXT, b"x" * size)


async def test_only_a_client_that_has_fallen_silent_is_pinged_and_then_dropped(client):
    for _ in range(70):
        client.say("1")
        assert (await client.read()).opcode is Opcode.TEXT
        await asyncio.sleep(PING_S / 30)
    assert [(await client.read()).opcode for _ in range(2)] == [Opcode.PING, Opcode.CLOSE]
