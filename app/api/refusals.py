"""Every refusal leaves as `{"error": …}`, with a `code` where it has one."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from app import metrics
from app.api.views.json import Json, present
from app.errors import Forbidden, NotFound, TooLarge, TooMany, Unauthenticated, Unavailable
from arena.errors import Refused

_STATUSES = {
    Unauthenticated: 401,
    Forbidden: 403,
    NotFound: 404,
    TooLarge: 413,
    TooMany: 429,
    Unavailable: 503,
}


def refusal_json(refusal: Refused) -> Json:
    if isinstance(refusal, TooMany | TooLarge):
        metrics.LIMITED.labels(refusal.code or "other").inc()
    return present(error=str(refusal), code=refusal.code)


def refusal_response(refusal: Refused) -> JSONResponse:
    status = next((code for kind, code in _STATUSES.items() if isinstance(refusal, kind)), 400)
    headers = {"Retry-After": "1"} if isinstance(refusal, Unavailable) else None
    return JSONResponse(refusal_json(refusal), status, headers)


def answer_refusals(app: FastAPI) -> None:
    @app.exception_handler(Refused)
    async def refused(request: Request, refusal: Refused) -> JSONResponse:
        return refusal_response(refusal)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return refusal_response(Refused(f"{first['loc'][-1]}: {first['msg']}", code="badField"))
