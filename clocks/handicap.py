"""Time odds from a gap in rating."""

from clocks.time_control import TimeControl

POINTS_A_STEP = 100
PERCENT_A_STEP = 10
LEAST_PERCENT = 20


def handicapped(control: TimeControl, white_rating: int, black_rating: int) -> TimeControl:
    """The higher-rated player gives up a share of both time and increment for each full step."""
    gap = white_rating - black_rating
    return TimeControl.at_odds(_shortened(control, gap), _shortened(control, -gap))


def _shortened(control: TimeControl, lead: int) -> TimeControl:
    percent = max(LEAST_PERCENT, 100 - max(0, lead) // POINTS_A_STEP * PERCENT_A_STEP)
    return TimeControl(control.initial_ms * percent // 100, control.increment_ms * percent // 100)
