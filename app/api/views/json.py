from typing import Any

import msgspec

Json = dict[str, Any]

_encode = msgspec.json.Encoder().encode


def present(**fields: Any) -> Json:
    """The fields that have a value. Lichess's clients take a missing field better than a null."""
    return {name: value for name, value in fields.items() if value is not None}


def text(value: object) -> str:
    return _encode(value).decode()


def plain(number: float) -> float:
    """3 rather than 3.0."""
    return int(number) if number == int(number) else number
