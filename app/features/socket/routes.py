from contextlib import ExitStack

from fastapi import APIRouter, WebSocket

from app.features.socket.service import Sockets
from app.transport.auth import identify
from app.transport.capacity import Capacity
from app.transport.refusals import refusal_response
from app.transport.routing import part_of
from arena.errors import Refused

router = APIRouter()


@router.websocket("/ws")
async def socket(websocket: WebSocket) -> None:
    with ExitStack() as stack:
        try:
            caller = await identify(websocket)
            stack.enter_context(part_of(websocket, Capacity).socket(websocket, caller))
        except Refused as refusal:
            await websocket.send_denial_response(refusal_response(refusal))
            return
        await websocket.accept()
        await part_of(websocket, Sockets).serve(websocket, caller)
