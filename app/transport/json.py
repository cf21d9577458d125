from typing import Any

Json = dict[str, Any]


def present(**fields: Any) -> Json:
    """The fields that have a value. Lichess's clients take a missing field better than a null."""
    return {name: value for name, value in fields.items() if value is not None}
