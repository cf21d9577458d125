"""The fields that a format adds to a shared type, as the read model stores them."""

from functools import cache
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, fields

from app.features.tournaments.formats import views
from app.transport.wire import PARTS, Wire, text, with_fields

W = TypeVar("W", bound=Wire)

#: Values go out as they went in, so that 10 does not become 10.0.
_read = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def beyond(shared: type[Wire], whole: Wire) -> str:
    """The fields of `whole` that the type `shared` lacks."""
    known = shared.__struct_encode_fields__
    return text({name: v for name, v in msgspec.to_builtins(whole).items() if name not in known})


def added_to(shared: W, stored: str) -> W:
    values = _read(stored)
    kind, names = _extended(type(shared), frozenset(values))
    whole: W = kind(**asdict(shared), **{name: values[sent] for sent, name in names.items()})
    return whole


@cache
def _extended(shared: type[W], present: frozenset[str]) -> tuple[type[W], dict[str, str]]:
    """The type with the parts that have these fields, and each field's name in Python."""
    views()  # Formats declare their parts as they are imported.
    kind, names = shared, dict[str, str]()
    for part in (part for base in shared.__mro__ for part in PARTS.get(base, ())):
        own = {f.encode_name: f.name for f in fields(part) if f.encode_name in present}
        if own and all(f.encode_name in own for f in fields(part) if f.required):
            kind, names = with_fields(kind, part), names | own
    return kind, names
