"""Every refusal leaves as `{"error": …}`, with a `code` where it has one."""

from typing import Annotated

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from msgspec import field
from starlette.exceptions import HTTPException

from app.platform import metrics
from app.platform.errors import Forbidden, NotFound, TooLarge, TooMany, Unauthenticated, Unavailable
from app.transport.invalid import invalid_field
from app.transport.wire import Wire, doc, encode
from arena.errors import Refused

_STATUSES = {
    Unauthenticated: 401,
    Forbidden: 403,
    NotFound: 404,
    TooLarge: 413,
    TooMany: 429,
    Unavailable: 503,
}


class Refusal(Wire):
    """Nothing was changed. With the code `tryAgain`, send the same request again."""

    error: Annotated[str, doc("The cause, in English")]
    code: Annotated[str, doc("A stable word for programs")]
    case: Annotated[str, doc("Tells apart the sentences of one code, for translation")] = ""
    values: Annotated[dict[str, str], doc("What fills the sentence's gaps")] = {}  # noqa: RUF012
    description: Annotated[str, doc("From `POST /api/token`, where `error` is OAuth's word")] = (
        field(default="", name="error_description")
    )


def told(refusal: Refused) -> Refusal:
    code = refusal.code or "refused"
    if isinstance(refusal, TooMany | TooLarge):
        metrics.LIMITED.labels(code).inc()
    return Refusal(str(refusal), code, refusal.case, refusal.values)


def refusal_response(refusal: Refused) -> Response:
    status = next((code for kind, code in _STATUSES.items() if isinstance(refusal, kind)), 400)
    headers = {"Retry-After": "1"} if isinstance(refusal, Unavailable) else None
    return Response(encode(told(refusal)), status, headers, "application/json")


def answer_refusals(app: FastAPI) -> None:
    @app.exception_handler(Refused)
    async def refused(request: Request, refusal: Refused) -> Response:
        return refusal_response(refusal)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        refusal = (
            Refused("This route does not take that method", code="wrongMethod")
            if error.status_code == 405
            else Refused("Not found", code="notFound")
        )
        return Response(encode(told(refusal)), error.status_code, error.headers, "application/json")

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return refusal_response(invalid_field(first | {"loc": first["loc"][-1:]}))
