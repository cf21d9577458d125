from fastapi import APIRouter, WebSocket

from app.api.auth import identify
from app.api.refusals import refusal_response
from app.api.socket.session import Session
from arena.errors import Refused

router = APIRouter()


@router.websocket("/ws")
async def socket(websocket: WebSocket) -> None:
    try:
        caller = await identify(websocket)
    except Refused as refusal:
        await websocket.send_denial_response(refusal_response(refusal))
        return
    await websocket.accept()
    await Session(websocket.app.state.hub, websocket, caller).run()
