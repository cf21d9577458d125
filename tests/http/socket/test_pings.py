import pytest

from app.transport.socket.pings import next_ping_ms


@pytest.mark.parametrize(
    ("connections", "wait_ms"),
    [(1, 1_000), (1_500, 1_000), (3_000, 2_000), (15_000, 10_000), (100_000, 10_000)],
)
def test_a_larger_crowd_is_asked_to_ping_less_often(connections, wait_ms):
    assert next_ping_ms(connections) == wait_ms


def test_a_pong_says_when_to_ping_again(club):
    socket = club.visitor().socket()
    socket.send("ping")
    assert socket.expect("pong")["againMs"] == 1_000
