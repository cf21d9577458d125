"""How much network lag a player is excused.

`ping_ms` is a round trip that the server measured itself, or None when it has no measure.
"""

from clocks.time_control import TimeControl

_STARTING_GAINS = 3
_MOST_GAINS = 7
_GAIN_OVER_PING_MS = 140
_LONGEST_GRACE_MS = 2_000


def _gain_ms(control: TimeControl) -> int:
    """Two fifths of a centisecond for each second of the game, plus 15, and 1 s at most."""
    return 10 * min(100, control.estimated_ms // 2_500 + 15)


def starting_quota_ms(control: TimeControl) -> int:
    return _STARTING_GAINS * _gain_ms(control)


def refund_ms(claimed_ms: int, quota_ms: int, ping_ms: int | None) -> int:
    """The part of a client's claim that its quota and the server's pings bear out."""
    return max(0, min(claimed_ms, quota_ms, ping_ms or 0))


def next_quota_ms(control: TimeControl, left_ms: int, ping_ms: int | None) -> int:
    """The quota for the next move, when `left_ms` remains after this move's refund."""
    gain_ms = _gain_ms(control)
    earned_ms = gain_ms if ping_ms is None else min(gain_ms, ping_ms + _GAIN_OVER_PING_MS)
    return min(_MOST_GAINS * gain_ms, left_ms + earned_ms)


def grace_ms(quota_ms: int, ping_ms: int | None) -> int:
    """How long past zero a move made in time may still be on its way."""
    return refund_ms(_LONGEST_GRACE_MS, quota_ms, ping_ms)
