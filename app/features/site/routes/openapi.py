"""The OpenAPI document. It takes a second or more to make, so that is done once, off the loop."""

import asyncio
from functools import cache

import msgspec
from fastapi import APIRouter, FastAPI, Request, Response

router = APIRouter()


@router.get("/openapi.json", include_in_schema=False)
async def document(request: Request) -> Response:
    return Response(await asyncio.shield(_making(request.app)), media_type="application/json")


@cache
def _making(app: FastAPI) -> asyncio.Task[bytes]:
    return asyncio.create_task(asyncio.to_thread(lambda: msgspec.json.encode(app.openapi())))
