"""Routes that declare what they answer, and ask for the parts that they need."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache, wraps
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

from fastapi import APIRouter, Depends, Response
from fastapi.routing import APIRoute
from starlette.requests import HTTPConnection

from app.transport.wire import encode

T = TypeVar("T")

JSON = "application/json"


@dataclass(frozen=True, slots=True)
class Sends:
    """For a route that makes its own response: `Annotated[Response, Sends(lines=Row)]`.

    `json` is the type of a JSON body, `lines` that of each line of ndjson, and `text` has the
    media types of anything else.
    """

    json: Any = None
    lines: Any = None
    text: tuple[str, ...] = ()


class TypedRoute(APIRoute):
    """Its handler returns the wire type that it is annotated with, or says what it `Sends`."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        answer = get_type_hints(endpoint, include_extras=True)["return"]
        if get_origin(answer) is Annotated and isinstance(sends := get_args(answer)[-1], Sends):
            self.sends = sends
        else:
            self.sends, endpoint = Sends(json=answer), _encoding(endpoint)
        options["response_model"] = None
        super().__init__(path, endpoint, **options)


def router_for(tag: str, **options: Any) -> APIRouter:
    return APIRouter(tags=[tag], route_class=TypedRoute, **options)


def _encoding(handler: Callable[..., Awaitable[object]]) -> Callable[..., Awaitable[Response]]:
    @wraps(handler)
    async def answer(**arguments: Any) -> Response:
        response = Response(encode(await handler(**arguments)), media_type=JSON)
        # A handler sets cookies and headers on a parameter of this name.
        if asked := arguments.get("response"):
            response.raw_headers += asked.raw_headers
        return response

    return answer


def part_of(connection: HTTPConnection, kind: type[T]) -> T:
    found: T = connection.app.state.parts.get(kind)
    return found


@cache
def _provided(kind: type) -> Any:
    async def provide(connection: HTTPConnection) -> object:
        return part_of(connection, kind)

    return Annotated[kind, Depends(provide)]


if TYPE_CHECKING:
    Use = Annotated[T, "the node's one object of this class"]
else:

    class Use:
        """`service: Use[Entries]` gives a route the node's one object of that class."""

        def __class_getitem__(cls, kind):
            return _provided(kind)
