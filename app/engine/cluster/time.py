"""The one time of day that all nodes share: Redis's, counted on our monotonic clock."""

import time


class ServerTime:
    def __init__(self) -> None:
        self._offset_us = time.time_ns() // 1000 - monotonic_us()

    def now_ms(self) -> int:
        return (time.monotonic_ns() // 1000 + self._offset_us) // 1000

    def align(self, redis_us: int, asked_us: int, answered_us: int) -> None:
        """Redis read its clock between our question and its answer. Move only as far as needed."""
        self._offset_us = min(max(self._offset_us, redis_us - answered_us), redis_us - asked_us)


def monotonic_us() -> int:
    return time.monotonic_ns() // 1000
