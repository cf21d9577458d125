from contextlib import ExitStack

from fastapi import APIRouter, WebSocket

from app.features.socket.service import Sockets
from app.transport.auth import identify
from app.transport.capacity import Capacity
from app.transport.refusals import refusal_response
from app.transport.routing import part_of
from app.transport.socket.handshake import accept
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
        if connection := await accept(websocket):
            part_of(websocket, Sockets).serve(connection, websocket, caller, stack.pop_all())
