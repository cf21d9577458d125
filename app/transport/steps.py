"""A long document is made by a generator, which yields wherever its making may pause."""

from collections.abc import Generator, Iterable
from typing import TypeVar

from msgspec import Raw

from app.transport.wire import text

T = TypeVar("T")

Steps = Generator[None, None, T]


def gathered(items: Iterable[T]) -> Steps[list[T]]:
    """A step for each item, so `items` should be lazy."""
    found = []
    for item in items:
        found.append(item)
        yield
    return found


def encoded(values: Iterable[object]) -> Steps[list[Raw]]:
    """Each as JSON already, which leaves next to nothing for the last step."""
    return gathered(Raw(text(value)) for value in values)


def ndjson(values: Iterable[object]) -> Steps[str]:
    return "".join((yield from gathered(text(value) + "\n" for value in values)))


def at_once(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            made: T = end.value
            return made
