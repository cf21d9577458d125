"""One real server, and the ways in which it and its Redis stop."""

import json
import os
import signal
import socket
import time

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.club import Club
from tests.support.servers import Server, wait_until
from tests.unit.arena.game.table import quiet_moves

OUTAGE_S = 1.5


@pytest.fixture(scope="module")
def fragile():
    with Server() as running:
        yield running


@pytest.fixture
def club(fragile):
    if not fragile.is_running:
        fragile.start()
    with Club(fragile) as opened:
        yield opened
    fragile.check_output()


def last_for(seconds):
    """An outage has to last, and only time can make it."""
    time.sleep(seconds)


@pytest.mark.parametrize("how", ["kill the server", "kill both", "SIGTERM"])
def test_a_restart_loses_no_move_and_costs_neither_clock_nor_arena_any_time(fragile, club, how):
    game = club.game()
    arena = f"/api/tournament/{game.tournament}"
    ends_ms = game.organiser.get(arena)["finishesAt"]
    began = time.monotonic()
    game.play("e2e4 e7e5 g1f3")
    if how == "SIGTERM":
        fragile.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            game.black.expect("never")
        assert closed.value.rcvd.code == 1012
    else:
        fragile.kill(redis=how == "kill both")
    stopped = time.monotonic()
    assert fragile.process.wait() == (0 if how == "SIGTERM" else -signal.SIGKILL)
    last_for(OUTAGE_S)
    fragile.start()

    back = time.monotonic()
    black = game.black_person.socket()
    start = black.expect("gameStart", game=game.id, moves=["e2e4", "e7e5", "g1f3"])
    own_ms = 1000 * (stopped - began + time.monotonic() - back)
    assert start["btime"] >= 180_000 - own_ms - 200
    black.send("resign", game=game.id)
    black.expect("rating", game=game.id)
    wait_until(
        lambda: game.organiser.get(arena)["finishesAt"] >= ends_ms + 1000 * OUTAGE_S,
        "the arena to be extended",
    )
    assert [row["score"] for row in game.organiser.get(arena)["standing"]["players"]] == [2, 0]
    assert game.organiser.get(f"/api/user/{game.white_person.name}")["perfs"]["blitz"]["games"] == 1


def test_while_redis_is_away_a_move_is_told_to_try_again_and_no_countdown_runs(fragile, club):
    game = club.game(firstMoveSeconds=3)
    os.kill(fragile.redis_pid, signal.SIGSTOP)
    try:
        frozen = time.monotonic()
        while time.monotonic() < frozen + 3:
            refusal = game.white.refused("move", game=game.id, uci="e2e4", ply=1)
            assert refusal["code"] == "tryAgain"
        assert game.organiser.http.get("/health").status_code == 503
    finally:
        fragile.kill_redis()
    wait_until(lambda: game.organiser.http.get("/health").is_success, "Redis to be restarted")
    game.play("e2e4 e7e5")


def test_sigterm_drains_although_a_reader_has_stalled(fragile, club):
    game = club.game()
    game.play(" ".join(quiet_moves(120)))
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", fragile.port))
    with connect(fragile.ws_url, sock=narrow, max_queue=1, close_timeout=0) as ws:
        for _ in range(300):
            ws.send(json.dumps({"type": "watch", "game": game.id, "since": 0}))
        # Each answer is a turn of the server's loop, in which it writes more to the stalled.
        for _ in range(200):
            game.organiser.http.get("/health")
        assert fragile.stop() == 0
    assert "did not close" in fragile.output
    with pytest.raises(ConnectionClosed) as closed:
        game.black.expect("never")
    assert closed.value.rcvd.code == 1012
