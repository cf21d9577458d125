"""`flambeau serve` as real processes."""

import os
import re
import signal
import socket
import sys
from contextlib import suppress

import httpx
import pytest
from redis import Redis
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.servers import Server, flambeau, wait_until


def get(server, path, **options):
    # There is no TLS here, and loading certificates is slow.
    return httpx.get(server.url + path, timeout=30, verify=False, **options)


def is_healthy(server):
    with suppress(httpx.TransportError):
        return get(server, "/health").status_code == 200


def assert_serves(server):
    """It answers at once. If the machine has just stalled, it is healthy at its next heartbeat."""
    assert get(server, "/health").status_code in (200, 503)
    wait_until(lambda: is_healthy(server), "health")


def username(server, token):
    reply = get(server, "/api/account", headers={"Authorization": f"Bearer {token}"})
    return reply.json()["username"]


def close_code(websocket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            websocket.recv(timeout=30)
    return closed.value.rcvd and closed.value.rcvd.code


def refusal(*flags, env=None):
    done = flambeau("serve", "--port=0", *flags, env=env)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def test_a_first_start_prints_the_admins_link_on_the_public_url():
    with Server("--public-url", "https://chess.example.org") as server:
        assert_serves(server)
        wait_until(lambda: httpx.head(f"{server.url}/health", timeout=30).is_success, "HEAD")
        wait_until(
            lambda: re.search(r"admin.* https://chess\.example\.org/\S+", server.output), "it"
        )


@pytest.mark.parametrize("redis_too", [False, True], ids=["the server", "both"])
def test_after_kill_9_it_restarts_with_its_data_and_one_redis(tmp_path, redis_too):
    with Server(data_dir=tmp_path / ("échecs? 100% " * 9)) as server:
        token = server.add_users("alice")["alice"]
        with Redis.from_url(server.redis_url) as redis:
            redis.set("before", "the crash")
            earlier = redis.connection_pool.get_connection()
            server.kill(redis=redis_too)
            server.start()
            with pytest.raises(Exception, match="Connection closed"):
                earlier.read_response()
        with Redis.from_url(server.redis_url) as redis:
            assert redis.get("before") == b"the crash"
        assert username(server, token) == "alice"


def test_the_server_recovers_when_its_redis_is_killed(own_server):
    killed = own_server.redis_pid
    own_server.kill_redis()
    wait_until(lambda: own_server.redis_pid != killed and is_healthy(own_server), "health")


@pytest.mark.parametrize(
    ("number", "workers"), [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGHUP, 1)]
)
def test_a_signal_to_the_group_closes_sockets_politely_and_stops_redis_last(number, workers):
    with Server("--workers", workers) as server, connect(server.ws_url) as websocket:
        redis_pid = server.redis_pid
        assert os.getpgid(redis_pid) != server.process.pid
        server.signal_group(number)
        assert close_code(websocket) in (1001, 1012)
        assert server.process.wait(30) == 0
        assert not server.worker_pids
        # A machine that stalls for a second is an outage, and rightly warned of.
        assert not re.search("WARNING(?! Clocks are credited)|ERROR", server.output)
        with pytest.raises(ProcessLookupError):
            os.kill(redis_pid, 0)


def test_workers_are_replaced_when_they_die_and_end_with_their_supervisor():
    with Server("--workers", 2) as server:
        assert server.output.count("admin") == 1
        killed = server.worker_pids
        assert len(killed) == 2
        for pid in killed:
            os.kill(pid, signal.SIGKILL)
        wait_until(lambda: len(server.worker_pids - killed) == 2 and is_healthy(server), "new ones")
        server.kill()
        wait_until(lambda: not server.worker_pids, "the workers to end")
        assert_serves(server.start())


def test_a_socket_is_not_compressed_and_takes_frames_up_to_16_kib(server):
    with connect(server.ws_url) as websocket:
        assert "Sec-WebSocket-Extensions" not in websocket.response.headers
        websocket.send("x" * 16384)
        wait_until(lambda: '"error"' in websocket.recv(timeout=30), "an error frame")
        websocket.send("x" * 16385)
        assert close_code(websocket) == 1009


def test_addresses_that_are_asked_for_are_not_logged(server):
    get(server, "/health?secret=hunter2")
    with connect(f"{server.ws_url}?secret=hunter2"):
        assert "hunter2" not in server.output


def test_a_second_server_on_a_folder_is_refused_and_the_first_goes_on(server, redis_url):
    redis_pid = server.redis_pid
    for flags in ([], ["--redis-url", redis_url]):
        assert "already using the data folder" in refusal("--data-dir", server.data_dir, *flags)
    assert_serves(server)
    assert server.redis_pid == redis_pid


def test_a_port_in_use_is_refused(server, tmp_path):
    line = refusal("--data-dir", tmp_path, "--port", server.port)
    assert f"Port {server.port} on 127.0.0.1 is already in use" in line


def test_a_data_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in refusal("--data-dir", tmp_path / "file" / "data")


def test_a_bad_variable_is_refused():
    assert "FLAMBEAU_WORKERS" in refusal(env={"FLAMBEAU_WORKERS": "many"})


@pytest.mark.parametrize(
    ("flag", "scheme", "named", "workers"),
    [("--redis-url", "redis", "Redis", 1), ("--database-url", "postgresql", "database", 2)],
)
def test_a_store_that_is_away_is_named_without_its_password(
    tmp_path, closed_port, flag, scheme, named, workers
):
    url = f"{scheme}://club:hunter2@127.0.0.1:{closed_port}/0"
    line = refusal("--data-dir", tmp_path, "--workers", workers, flag, url)
    assert named in line
    assert "hunter2" not in line
    assert not (tmp_path / "redis" / "redis.pid").exists()


ALONGSIDE = """
import asyncio, sys, httpx
from app.main.processes.supervisor import serve
from app.platform.settings import Settings

async def health(client):
    # On a slow machine a heartbeat can be late, but a server that is stopping never recovers.
    async with asyncio.timeout(10):
        while (status := (await client.get("/health")).status_code) == 503:
            pass
    return status

async def alongside(settings):
    async with httpx.AsyncClient(base_url=settings.local_url, timeout=30, verify=False) as client:
        try:
            print("began", await health(client))
            await asyncio.Future()
        finally:
            print("ended", await health(client))

serve(Settings(port=0, data_dir=sys.argv[-1].partition("=")[2]), alongside)
"""


def test_work_alongside_has_a_healthy_server_from_its_start_to_its_cancellation():
    with Server(program=(sys.executable, "-c", ALONGSIDE)) as server:
        wait_until(lambda: "began 200" in server.output, "the work to begin")
        assert server.stop() == 0
        assert "ended 200" in server.output
