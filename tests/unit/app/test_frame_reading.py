"""However a client's bytes are cut up, the wire hears what the library's own parser would."""

from itertools import pairwise
from random import Random
from unittest.mock import Mock

import pytest
import uvicorn
from websockets.frames import Frame, Opcode
from websockets.protocol import CLIENT, Protocol

from app.transport.socket.connection import Connection

CONFIG = uvicorn.Config(None, log_config=None)


def masked(opcode, body, fin=True):
    return Frame(opcode, body, fin).serialize(mask=True)


def text(body):
    return masked(Opcode.TEXT, body.encode())


async def hear(*reads):
    """The frames heard, and the close code if the server has closed."""
    heard, transport = [], Mock()
    transport.is_closing = lambda: transport.close.called
    wire = Connection(transport, CONFIG, set())
    wire.on_frame = heard.append
    for read in reads:
        wire.data_received(read)
    assert transport.close.call_count <= 1
    wire.connection_lost(None)
    client = Protocol(CLIENT)
    client.receive_data(b"".join(call.args[0] for call in transport.write.call_args_list))
    assert bool(client.close_rcvd) == transport.close.called
    return heard, client.close_rcvd and client.close_rcvd.code


async def test_any_mix_of_frames_cut_anywhere_is_heard_whole_and_in_order():
    rng = Random(1)
    inner = text("not a frame")
    kinds = [
        *((text(body), [body]) for body in ("", "é", "x" * 125, "x" * 126)),
        (masked(Opcode.PING, b"?"), []),
        (masked(Opcode.BINARY, inner), [None]),
        (masked(Opcode.TEXT, b"\xc3", fin=False) + masked(Opcode.CONT, b"\xa9"), ["é"]),
        (masked(Opcode.TEXT, b"a", fin=False) + masked(Opcode.CONT, b"b"), ["ab"]),
    ]
    for _ in range(200):
        sent = rng.choices(kinds, k=6)
        data = b"".join(frames for frames, _ in sent)
        cuts = sorted(rng.sample(range(1, len(data)), rng.randrange(4)))
        reads = [data[start:end] for start, end in pairwise([0, *cuts, len(data)])]
        assert await hear(*reads) == ([each for _, texts in sent for each in texts], None)


async def test_a_body_that_looks_like_a_frame_is_not_taken_for_one():
    inner = text("not a frame")
    assert await hear(bytes([0x82, 0x80 + len(inner), 0, 0, 0, 0]), inner) == ([None], None)


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (Frame(Opcode.TEXT, b"unmasked").serialize(mask=False), 1002),
        (b"\xc1" + text("reserved bit")[1:], 1002),
        (masked(Opcode.CONT, b"of nothing"), 1002),
        (masked(Opcode.TEXT, b"never ended", fin=False), 1002),
        (masked(Opcode.CLOSE, (1000).to_bytes(2)), 1000),
        (masked(Opcode.TEXT, b"\xff"), 1007),
        (masked(Opcode.TEXT, b"\xff" * 200), 1007),
        (masked(Opcode.TEXT, b"a", fin=False) + masked(Opcode.CONT, b"\xc3"), 1007),
        (masked(Opcode.PING, b"") * 2_000, 1008),
        (masked(Opcode.PONG, b"") * 2_000, 1008),
        (masked(Opcode.TEXT, b"", fin=False) + masked(Opcode.CONT, b"", fin=False) * 2_000, 1008),
    ],
    ids=[
        *("unmasked", "reserved", "continuation", "unfinished", "close"),
        *("not UTF-8", "long and not UTF-8", "cut character", "pings", "pongs", "empty pieces"),
    ],
)
async def test_nothing_is_heard_after_a_close_or_a_breach_of_the_protocol(frame, code):
    assert await hear(text("before"), frame + text("after") + text("more")) == (["before"], code)
