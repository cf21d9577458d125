from datetime import UTC, datetime
from itertools import islice

import pytest

from app.features.series.schedule import Schedule, tidy_rule
from arena.errors import Refused


def starts(rule, first, zone="America/Toronto", most=3):
    schedule = Schedule(tidy_rule(rule), first, zone)
    schedule.check()
    dates = islice(schedule.dates(1_700_000_000_000), most)
    return [f"{datetime.fromtimestamp(ms / 1000, UTC):%m-%d %H:%M}" for _, ms in dates]


@pytest.mark.parametrize(
    ("rule", "first", "utc"),
    [
        ("FREQ=WEEKLY;BYDAY=TH", "2027-03-04T19:00", "03-05 00:00,03-12 00:00,03-18 23:00"),
        (
            "rrule:freq=monthly; byday=1TU",
            "2027-10-01T19:00",
            "10-05 23:00,11-02 23:00,12-08 00:00",
        ),
        ("FREQ=DAILY", "2027-03-13T02:30", "03-13 07:30,03-14 07:30,03-15 06:30"),
        ("FREQ=DAILY", "2027-11-06T01:30", "11-06 05:30,11-07 05:30,11-08 06:30"),
        ("FREQ=HOURLY", "2027-03-14T01:00", "03-14 06:00,03-14 07:00,03-14 08:00"),
        ("FREQ=DAILY;UNTIL=20270302", "2027-03-01T19:00", "03-02 00:00,03-03 00:00"),
        ("FREQ=DAILY;UNTIL=20270302T120000Z", "2027-03-01T19:00", "03-02 00:00"),
        ("FREQ=YEARLY;COUNT=1", "2028-03-01T12:00", "03-01 17:00"),
    ],
)
def test_a_rule_follows_the_wall_clock(rule, first, utc):
    assert starts(rule, first) == utc.split(",")


@pytest.mark.parametrize(
    "rule",
    [
        *("every Thursday", "FREQ=SECONDLY", "BYDAY=TH", "FREQ=DAILY;INTERVAL=0"),
        *("FREQ=HOURLY;BYMONTH=2;BYMONTHDAY=30", "FREQ=DAILY;INTERVAL=7;BYDAY=MO"),
        *("FREQ=DAILY;BYHOUR=25", "FREQ=DAILY;UNTIL=20271340", "FREQ=HOURLY;BYSETPOS=2"),
    ],
)
def test_a_rule_that_cannot_be_followed_is_refused(rule):
    with pytest.raises(Refused, match="repeat"):
        starts(rule, "2027-03-04T19:00")
