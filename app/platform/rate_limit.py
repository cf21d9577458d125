"""A limit on how often something is tried, counted by each server process."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from app.platform.errors import TooMany

_REMEMBERED = 100_000


class RateLimit:
    """At most `limit` attempts a key, in a window that its first attempt opens.

    `sentence` refuses the next one. Its `{minutes}` are those left to wait.
    """

    def __init__(
        self, sentence: str, limit: int, window_ms: int, now_ms: Callable[[], int], *, code: str
    ) -> None:
        self._sentence, self._code = sentence, code
        self._limit = limit
        self._window_ms = window_ms
        self._now_ms = now_ms
        self._windows: OrderedDict[Hashable, tuple[int, int]] = OrderedDict()

    def count(self, key: Hashable) -> None:
        now_ms = self._now_ms()
        used, closes_ms = self._windows.get(key, (0, now_ms))
        if closes_ms <= now_ms:
            self.forget(key)
            used, closes_ms = 0, now_ms + self._window_ms
        if used >= self._limit:
            raise self.refusal(closes_ms - now_ms)
        self._windows[key] = (used + 1, closes_ms)
        if len(self._windows) > _REMEMBERED:
            self._windows.popitem(last=False)

    def refusal(self, left_ms: int) -> TooMany:
        return TooMany(self._sentence, code=self._code, minutes=-(-left_ms // 60_000))

    def forget(self, key: Hashable) -> None:
        self._windows.pop(key, None)
