"""The types of all that the server sends. OpenAPI and the web app's types are made from them."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict


class Wire(Struct, rename="camel", omit_defaults=True):
    """A field that has its default value is left out: clients take that better than a null."""


W = TypeVar("W", bound=Wire)

#: For each type, those whose fields `extend` may add to it and to its subclasses.
PARTS: dict[type[Wire], list[type[Wire]]] = defaultdict(list)

encode = msgspec.json.Encoder().encode


def text(value: object) -> str:
    return encode(value).decode()


def doc(description: str) -> Meta:
    return Meta(description=description)


Instant = Annotated[int, doc("Milliseconds since 1970")]


class Ok(Wire):
    ok: bool


OK = Ok(True)


def plain(number: float) -> float:
    """3 rather than 3.0."""
    return int(number) if number == int(number) else number


def adds_to(*wholes: type[Wire]) -> Callable[[type[W]], type[W]]:
    """Declares fields that one format adds to types that all formats share."""

    def register(part: type[W]) -> type[W]:
        for whole in wholes:
            PARTS[whole].append(part)
        return part

    return register


def extend(whole: W, part: Wire | None) -> W:
    """`whole`, with the fields of `part` beside its own."""
    if part is None:
        return whole
    extended: W = with_fields(type(whole), type(part))(**asdict(whole) | asdict(part))
    return extended


@cache
def with_fields(whole: type[W], part: type[Wire]) -> type[W]:
    fields: list[Any] = [
        (f.name, f.type, msgspec.field(default=f.default, name=f.encode_name))
        for f in msgspec.structs.fields(part)
    ]
    made: Any = msgspec.defstruct(whole.__name__, fields, bases=(whole,), kw_only=True)
    return made  # type: ignore[no-any-return]
