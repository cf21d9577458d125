"""What the fields of requests share."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel
from pydantic_core import PydanticCustomError

from arena.errors import bad

T = TypeVar("T")

YEAR_MINUTES = 366 * 24 * 60


def _refuse_if_asked(value: object) -> object:
    if value:
        raise PydanticCustomError("unsupported", "not supported")
    return value


_UNSUPPORTED = AfterValidator(_refuse_if_asked)

#: Lichess's parameters that we lack. A value that asks for nothing passes; another is refused.
OnlyFalse = Annotated[bool, _UNSUPPORTED, Field(description="Only `false`")]
OnlyZero = Annotated[int, _UNSUPPORTED, Field(description="Only 0")]
OnlyEmpty = Annotated[str, _UNSUPPORTED, Field(description="Not supported")]


class Group(BaseModel):
    """Fields that belong together. One left out is None, and keeps its value."""

    model_config = ConfigDict(alias_generator=to_camel, extra="forbid")


def given(value: T | None, otherwise: T) -> T:
    return otherwise if value is None else value


def ms(seconds: float) -> int:
    return round(seconds * 1000)


def one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def refuse_unknown(form: type[BaseModel], values: dict[str, Any]) -> dict[str, Any]:
    """A setting that we lack is refused by name, unless it was left empty."""
    known = {field.alias or name for name, field in form.model_fields.items()}
    for name in sorted(values.keys() - known):
        if values.pop(name) != "":
            raise bad(name[:60], "this setting is not supported", code="badField.unsupported")
    return values
