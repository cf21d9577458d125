import pytest

from clocks.color import BLACK, WHITE
from clocks.time_control import ARMAGEDDON, TimeControl


@pytest.mark.parametrize(
    ("seconds", "speed", "countdown_s"),
    [
        (29, "ultraBullet", 11),
        (30, "bullet", 16),
        (179, "bullet", 16),
        (180, "blitz", 21),
        (479, "blitz", 21),
        (480, "rapid", 25),
        (1499, "rapid", 25),
        (1500, "classical", 30),
    ],
)
def test_the_length_of_a_game_sets_its_speed_and_countdown(seconds, speed, countdown_s):
    control = TimeControl(seconds * 1000)
    assert (control.speed, control.first_move_ms) == (speed, countdown_s * 1000)


@pytest.mark.parametrize(
    ("base_s", "increment_s", "left_s"),
    [(180, 0, 90), (180, 2, 90), (60, 1, 30), (60, 2, 60), (30, 1, 30), (80, 2, 40)],
)
def test_berserk_halves_the_time_unless_increment_is_most_of_it(base_s, increment_s, left_s):
    control = TimeControl(base_s * 1000, increment_s * 1000)
    assert control.allows_berserk
    assert control.starting_ms(WHITE, berserk=True) == left_s * 1000


@pytest.mark.parametrize("control", [TimeControl(0, 1000), TimeControl(60_000, 3000), ARMAGEDDON])
def test_some_controls_have_no_berserk(control):
    assert not control.allows_berserk


def test_a_clock_with_no_base_time_starts_with_the_increment_or_three_seconds():
    assert TimeControl(0, 1000).starting_ms(WHITE) == 3000
    assert TimeControl(0, 5000).starting_ms(BLACK) == 5000
