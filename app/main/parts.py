"""A node's parts, one of each class."""

from typing import Any, TypeVar, get_type_hints

T = TypeVar("T")


class Parts:
    def __init__(self) -> None:
        self._made: dict[type, Any] = {}

    def add(self, part: T, kind: type | None = None) -> T:
        """For a part that takes more than other parts to make, or stands in for another `kind`."""
        self._made[kind or type(part)] = part
        return part

    def get(self, kind: type[T]) -> T:
        """It is made when first needed, from the parts that its constructor's types name."""
        if kind not in self._made:
            needs = get_type_hints(kind.__init__)
            needs.pop("return", None)
            self._made[kind] = kind(**{name: self.get(need) for name, need in needs.items()})
        part: T = self._made[kind]
        return part
