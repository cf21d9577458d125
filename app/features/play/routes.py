from contextlib import ExitStack

from fastapi import APIRouter, WebSocket

from app.transport.auth import identify
from app.transport.capacity import capacity_of
from app.transport.refusals import refusal_response
from app.transport.socket.session import Session
from arena.errors import Refused

router = APIRouter()


@router.websocket("/ws")
async def socket(websocket: WebSocket) -> None:
    with ExitStack() as stack:
        try:
            caller = await identify(websocket)
            stack.enter_context(capacity_of(websocket).socket(websocket, caller))
        except Refused as refusal:
            await websocket.send_denial_response(refusal_response(refusal))
            return
        await websocket.accept()
        await Session(websocket.app.state.hub, websocket, caller).run()
