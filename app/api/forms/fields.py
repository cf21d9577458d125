"""What the groups of a tournament's fields share."""

import re
from typing import ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from arena.errors import Refused
from arena.tournament.settings import System

T = TypeVar("T")

YEAR_MINUTES = 366 * 24 * 60


class Group(BaseModel):
    """Fields that belong together. One left out is None, and keeps its value."""

    model_config = ConfigDict(alias_generator=to_camel, extra="forbid")

    #: The systems that take these fields. The others refuse them by name.
    systems: ClassVar[frozenset[System]] = frozenset(System)


def given(value: T | None, otherwise: T) -> T:
    return otherwise if value is None else value


def ms(seconds: float) -> int:
    return round(seconds * 1000)


def one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def bad(field: str, cause: str) -> Refused:
    return Refused(f"{field}: {cause}", code="badField")
