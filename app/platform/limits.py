"""The stated limits, each set above real use. Those that an operator may change are in `Settings`.

All nodes count guesses and sign-ups together, and each process counts the rest. Legal moves,
`ready` and the `ping` message have no limit, and nobody who is signed in is limited by their
address: a whole school may be behind it.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from app.platform.errors import TooMany

# One request or frame.
MAX_FRAME_BYTES = 16 << 10
MAX_HEAD_BYTES = 64 << 10
MAX_BODY_BYTES = 1 << 20
MAX_FIELDS = 1_000
MAX_DEPTH = 8

# One socket or stream.
MAX_WATCHED_GAMES = 64
MAX_WATCHED_TOURNAMENTS = 8
COSTLY_FRAMES_AT_ONCE = 200
COSTLY_FRAMES_A_SECOND = 20
#: Above the longest game's log, which a client may ask for all at once.
MAX_WAITING_FRAMES = 2_000
#: Left to itself, the kernel keeps megabytes for a reader who has stopped.
MAX_UNSENT_BYTES = 128 << 10

#: From one address, unless the settings say otherwise.
SIGN_UPS_AN_HOUR = 1_000

# One account.
MAX_STREAMS_OF_A_GAME = 10
MAX_OPEN_CHALLENGES = 10
MAX_TOKENS = 100
MAX_BOTS = 50
GUESSES_FROM_ONE_ADDRESS = 10
GUESSES_FROM_ALL_ADDRESSES = 100
ENTRY_CODE_GUESSES = 100
GUESS_WINDOW_MS = 5 * 60_000


class Places:
    """At most `limit` things at once for each key."""

    def __init__(self, limit: int, refusal: str, *, code: str) -> None:
        """The sentence of the `refusal` has a gap for the `{limit}`."""
        self._limit, self._refusal, self._code = limit, refusal, code
        self._held: Counter[Hashable] = Counter()

    @contextmanager
    def hold(self, key: Hashable = None, *, besides: int = 0) -> Iterator[None]:
        """`besides` is how many the key has that are counted elsewhere."""
        if self._held[key] + besides >= self._limit:
            raise TooMany(self._refusal, code=self._code, limit=self._limit)
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]


class Allowance:
    """What a socket may spend on frames that are costly or refused. It refills with no timer."""

    __slots__ = ("_full_at_ms",)

    _COST_MS = 1000 // COSTLY_FRAMES_A_SECOND
    _WHOLE_MS = COSTLY_FRAMES_AT_ONCE * _COST_MS

    def __init__(self) -> None:
        self._full_at_ms = 0

    def spend(self, now_ms: int) -> None:
        self._full_at_ms = max(self._full_at_ms, now_ms) + self._COST_MS

    def require(self, now_ms: int) -> None:
        if self._full_at_ms - now_ms >= self._WHOLE_MS:
            raise TooMany(
                "Too many frames: send at most {most} of these a second",
                code="tooManyFrames",
                most=COSTLY_FRAMES_A_SECOND,
            )

    def is_flooded(self, now_ms: int) -> bool:
        """Whether it has been spent twice over, by a client that takes no notice of refusals."""
        return self._full_at_ms - now_ms >= 2 * self._WHOLE_MS
