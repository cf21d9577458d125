import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clocks import lag
from clocks.clock import Clock
from clocks.color import BLACK, WHITE
from clocks.time_control import ARMAGEDDON, TimeControl

BLITZ = TimeControl(180_000, 2_000)
quick = settings(max_examples=60)
controls = st.builds(TimeControl, st.integers(15_000, 600_000), st.integers(0, 5_000))
pings = st.none() | st.integers(0, 5_000)


def punched(clock, now_ms, **options):
    return clock.moved(*clock.punch(now_ms, **options), now_ms)


def after_plies(plies, control=BLITZ):
    clock = Clock.start(control, first_move_ms=20_000, now_ms=0)
    for _ in range(plies):
        clock = punched(clock, 0)
    return clock


def test_first_moves_cost_nothing_and_earn_nothing():
    clock = punched(punched(after_plies(0), 19_999), 39_998)
    assert (clock.white.time_ms, clock.black.time_ms) == (180_000, 180_000)


def test_each_side_has_a_whole_countdown():
    clock = after_plies(0)
    assert clock.countdown_ms(5_000) == 15_000
    assert clock.punch(20_000) is None
    clock = punched(clock, 5_000)
    assert clock.flag_at_ms(ping_ms=300) == 25_000
    assert punched(clock, 6_000).countdown_ms(6_000) is None


def test_only_the_side_to_move_loses_time_and_a_move_earns_the_increment():
    clock = after_plies(2)
    assert (clock.remaining_ms(WHITE, 7_000), clock.remaining_ms(BLACK, 7_000)) == (
        173_000,
        180_000,
    )
    assert clock.punch(7_000).time_ms == 175_000
    assert clock.punch(7_000, is_last=True).time_ms == 173_000


def test_a_move_at_zero_is_too_late():
    assert after_plies(2).punch(179_999).time_ms == 2_001
    assert after_plies(2).punch(180_000) is None


@pytest.mark.parametrize(
    ("plies", "white_ms", "black_ms"),
    [
        (120, 300_000, 240_000),
        (121, 303_000, 240_000),
        (122, 303_000, 243_000),
        (123, 306_000, 243_000),
    ],
)
def test_armageddon_pays_from_each_sides_61st_move(plies, white_ms, black_ms):
    clock = after_plies(plies, ARMAGEDDON)
    assert (clock.white.time_ms, clock.black.time_ms) == (white_ms, black_ms)


@pytest.mark.parametrize(("plies", "told"), [(118, (0, 0)), (119, (3000, 0)), (120, (3000, 3000))])
def test_armageddon_shows_an_increment_only_when_the_next_move_earns_it(plies, told):
    clock = after_plies(plies, ARMAGEDDON)
    assert (clock.increment_ms(WHITE), clock.increment_ms(BLACK)) == told


@pytest.mark.parametrize(
    ("base_s", "increment_s", "gain_ms"),
    [(15, 0, 210), (60, 0, 390), (120, 1, 790), (180, 0, 870), (212, 0, 990), (213, 0, 1000)],
)
def test_the_lag_quota_starts_at_three_gains_and_stops_at_seven(base_s, increment_s, gain_ms):
    control = TimeControl(base_s * 1000, increment_s * 1000)
    assert after_plies(2, control).white.quota_ms == 3 * gain_ms
    assert after_plies(20, control).white.quota_ms == 7 * gain_ms


@pytest.mark.parametrize(
    ("lag_ms", "ping_ms", "refund_ms"),
    [(80, 100, 80), (9_000, 100, 100), (9_000, 9_000, 3_000), (9_000, None, 0), (-500, 100, 0)],
)
def test_lag_is_refunded_as_far_as_pings_and_quota_bear_it_out(lag_ms, ping_ms, refund_ms):
    punch = after_plies(2).punch(10_000, lag_ms=lag_ms, ping_ms=ping_ms)
    assert punch.time_ms == 172_000 + refund_ms


def test_a_refund_never_exceeds_the_time_taken():
    assert after_plies(2).punch(30, lag_ms=500, ping_ms=500).time_ms == 182_000


def test_a_good_connection_earns_less_quota():
    assert after_plies(2).punch(1_000, lag_ms=50, ping_ms=60).quota_ms == 3_000 - 50 + 200


@pytest.mark.parametrize(
    ("base_ms", "ping_ms", "grace_ms"),
    [(300_000, None, 0), (300_000, 150, 150), (300_000, 9_000, 2_000), (15_000, 9_000, 630)],
)
def test_the_flag_waits_only_for_lag_that_could_be_refunded(base_ms, ping_ms, grace_ms):
    assert after_plies(2, TimeControl(base_ms)).flag_at_ms(ping_ms) == base_ms + grace_ms


@quick
@given(controls, pings, st.integers(-2, 2))
def test_a_move_claiming_all_its_lag_is_late_exactly_from_the_flag(control, ping_ms, offset_ms):
    clock = after_plies(2, control)
    punch = clock.punch(clock.flag_at_ms(ping_ms) + offset_ms, lag_ms=10**9, ping_ms=ping_ms)
    assert (punch is None) == (offset_ms >= 0)


@quick
@given(
    controls,
    st.lists(st.tuples(st.integers(0, 9_000), st.integers(-99, 10**6), pings), min_size=20),
)
def test_no_claims_gain_more_than_the_quota_and_the_pings_allow(control, turns):
    clock, now_ms, gain_ms = after_plies(2, control), 0, lag.gain_ms(control)
    refunds = {WHITE: [], BLACK: []}
    for think_ms, lag_ms, ping_ms in turns:
        color, now_ms = clock.turn, now_ms + think_ms
        punch = clock.punch(now_ms, lag_ms=lag_ms, ping_ms=ping_ms)
        if punch is None:
            assert clock.remaining_ms(color, now_ms) == 0
            break
        refund_ms = punch.time_ms - (clock.side(color).time_ms - think_ms + control.increment_ms)
        assert 0 <= refund_ms <= min(think_ms, ping_ms or 0)
        assert sum(refunds[color]) + refund_ms <= (3 + len(refunds[color])) * gain_ms
        assert 0 < punch.quota_ms <= 7 * gain_ms
        refunds[color].append(refund_ms)
        clock = clock.moved(*punch, now_ms)


@quick
@given(st.lists(st.tuples(st.integers(0, 9_000), st.integers(1, 10**6)), max_size=10))
def test_a_player_is_charged_for_everything_but_outages(spells):
    clock, now_ms = after_plies(2), 0
    for think_ms, outage_ms in spells:
        clock = clock.excused(now_ms + think_ms, now_ms + think_ms + outage_ms)
        now_ms += think_ms + outage_ms
    left_ms = 180_000 - sum(think_ms for think_ms, _ in spells)
    assert clock.remaining_ms(WHITE, now_ms) == left_ms
    assert clock.flag_at_ms() == now_ms + left_ms
