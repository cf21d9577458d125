"""The floor: a bare FastAPI relay that parses a frame and sends it to both players."""

import itertools
import json
import sys
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect

app = FastAPI()
waiting: list[WebSocket] = []
games: dict[str, tuple[WebSocket, WebSocket]] = {}
numbers = itertools.count()


async def seat(websocket: WebSocket) -> None:
    if not waiting:
        waiting.append(websocket)
        return
    game = str(next(numbers))
    games[game] = (waiting.pop(), websocket)
    for color, player in zip(("white", "black"), games[game], strict=True):
        await player.send_text(json.dumps({"type": "gameStart", "game": game, "color": color}))


@app.websocket("/ws")
async def relay(websocket: WebSocket) -> None:
    await websocket.accept()
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            text = await websocket.receive_text()
            frame = json.loads(text)
            if frame["type"] == "move":
                for player in games[frame["game"]]:
                    await player.send_text(text)
            elif frame["type"] == "resign":
                for player in games.pop(frame["game"]):
                    await player.send_text(json.dumps({"type": "gameEnd", "game": frame["game"]}))
            elif frame["type"] in ("join", "ready"):
                await seat(websocket)


if __name__ == "__main__":
    uvicorn.run(
        app,
        port=int(sys.argv[1]),
        loop="uvloop",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        backlog=4096,
        log_level="critical",
    )
