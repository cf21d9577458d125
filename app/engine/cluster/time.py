"""The one time of day that all nodes share: Redis's, counted on our monotonic clock."""

from app.platform.machine import Machine


class ServerTime:
    def __init__(self, machine: Machine = Machine()) -> None:  # noqa: B008
        self._monotonic_ns = machine.monotonic_ns
        self._offset_us = machine.wall_ns() // 1000 - self.monotonic_us()

    def now_ms(self) -> int:
        return (self._monotonic_ns() // 1000 + self._offset_us) // 1000

    def monotonic_us(self) -> int:
        return self._monotonic_ns() // 1000

    def align(self, redis_us: int, asked_us: int, answered_us: int) -> None:
        """Redis read its clock between our question and its answer. Move only as far as needed."""
        self._offset_us = min(max(self._offset_us, redis_us - answered_us), redis_us - asked_us)
