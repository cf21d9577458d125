"""How much network lag a player is excused.

`ping_ms` is a round trip that the server measured itself, or None when it has no measure.
"""

from clocks.time_control import TimeControl

_STARTING_GAINS = 3
_MOST_GAINS = 7
_GAIN_OVER_PING_MS = 140
_LONGEST_GRACE_MS = 2_000


def gain_ms(control: TimeControl) -> int:
    """What a move adds to the quota: 150 ms and 0.4% of the game, in centiseconds, up to 1 s."""
    return 10 * min(100, control.estimated_ms // 2_500 + 15)


def starting_quota_ms(control: TimeControl) -> int:
    return _STARTING_GAINS * gain_ms(control)


def refund_ms(claimed_ms: int, quota_ms: int, ping_ms: int | None) -> int:
    """The part of a client's claim that its quota and the server's pings bear out."""
    return min(claimed_ms, quota_ms, ping_ms) if ping_ms and claimed_ms > 0 else 0


def next_quota_ms(left_ms: int, full_gain_ms: int, ping_ms: int | None) -> int:
    """The quota for the next move, when `left_ms` remains after this move's refund."""
    earned_ms = full_gain_ms if ping_ms is None else min(full_gain_ms, ping_ms + _GAIN_OVER_PING_MS)
    return min(_MOST_GAINS * full_gain_ms, left_ms + earned_ms)


def grace_ms(quota_ms: int, ping_ms: int | None) -> int:
    """How long past zero a move made in time may still be on its way."""
    return refund_ms(_LONGEST_GRACE_MS, quota_ms, ping_ms)
