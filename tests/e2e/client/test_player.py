"""The player against a scripted server, for faults that a real one cannot be made to time."""

import asyncio
import json

import chess
import pytest
from websockets.asyncio.server import serve

from app.client import Player, Strategy
from arena.errors import Refused

START = {"game": "g", "seq": 0, "color": "white", "moves": [], "berserkable": False}
START |= {"white": {}, "black": {}, "wtime": 60_000, "btime": 60_000}


class KingsPawn(Strategy):
    asked = 0

    async def choose_move(self, game):
        self.asked += 1
        return chess.Move.from_uci("e2e4")

    async def accepts_draw(self, game):
        return True


class Line:
    def __init__(self, socket):
        self.socket = socket

    async def send(self, type, **fields):
        await self.socket.send(json.dumps({"type": type, **fields}))

    async def expect(self, type, **fields):
        async with asyncio.timeout(30):
            while True:
                frame = json.loads(await self.socket.recv())
                if frame["type"] == type and fields.items() <= frame.items():
                    return frame


@pytest.fixture
async def table():
    lines, strategy = asyncio.Queue(), KingsPawn()

    async def hold(socket):
        lines.put_nowait(Line(socket))
        await socket.wait_closed()

    async with serve(hold, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        playing = asyncio.create_task(Player(url, "token", "t", strategy).run())
        yield lines, strategy, playing
        playing.cancel()


async def test_a_lost_or_put_off_move_is_sent_again_without_thinking_twice(table):
    lines, strategy, _ = table
    line = await lines.get()
    await line.send("gameStart", **START)
    move = await line.expect("move", uci="e2e4", ply=1)
    await line.send("error", error="Away", code="tryAgain", request="move", game="g", ply=1)
    assert await line.expect("move") == move
    await line.socket.close()
    line = await lines.get()
    await line.send("gameStart", **START)
    assert await line.expect("move") == move
    assert strategy.asked == 1


async def test_a_game_that_ended_while_the_player_was_away_does_not_hold_it(table):
    lines, _, playing = table
    line = await lines.get()
    await line.send("gameStart", **START)
    await line.expect("move")
    await line.socket.close()
    line = await lines.get()
    await line.expect("watch", game="g")
    await line.send("game", **START, status="outoftime")
    await line.expect("ready", tournament="t")
    await line.send("tournament", tournament="t", isFinished=True, winner={"name": "Winner"})
    assert await playing == "Winner"


async def test_a_draw_offer_is_put_to_the_strategy(table):
    line = await table[0].get()
    await line.send("gameStart", **START | {"color": "black"})
    await line.send("drawOffer", game="g", seq=1, color="white", wtime=1, btime=1)
    assert await line.expect("draw") == {"type": "draw", "game": "g"}


async def test_a_refused_entry_is_raised_with_its_cause(club):
    tournament = club.person().create(password="secret")
    player = Player(club.server.url, club.person().token, tournament, KingsPawn(), password="no")
    with pytest.raises(Refused, match="Wrong entry code"):
        await player.run()


async def test_an_entrant_whose_join_is_refused_still_asks_for_a_game(table):
    line = await table[0].get()
    await line.expect("join")
    await line.send("error", error="Entry has closed", request="join", tournament="t")
    await line.send("me", tournament="t", entered=True, withdraw=False)
    assert await line.expect("ready") == {"type": "ready", "tournament": "t"}
