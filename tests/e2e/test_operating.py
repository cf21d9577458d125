"""Metrics, logs and the proxy's headers, from a real server of two workers."""

import json
import logging
import os
import signal
import sys

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosedError

from app.main.processes.log_format import JsonFormat, TextFormat
from tests.support.club import Club, metric
from tests.support.servers import Server, wait_until

SECRETS = [
    "redis://:{}@127.0.0.1/0",
    "postgresql://me:a@{}@127.0.0.1/db",
    "unix:///redis.sock?password={}&db=1",
    "flp_{}",
    "GET /sign-in/{}?next=/",
    "Authorization: Bearer {}",
    "flambeau_session={}",
]


@pytest.fixture(scope="module")
def pair_of_workers():
    env = {"FLAMBEAU_LOG_FORMAT": "json", "FLAMBEAU_TRUSTED_PROXIES": "127.0.0.2"}
    with Server("--workers", 2, env=env) as running:
        yield running


def logged(server):
    """All that follows the announcement must be JSON."""
    lines = server.output.partition("open this link once")[2].split("\n")[1:-1]
    return [json.loads(line) for line in lines]


def events(server, event):
    return [line for line in logged(server) if line.get("event") == event]


def record(message, *arguments):
    try:
        raise ValueError(message % arguments)
    except ValueError:
        return logging.LogRecord("app", logging.ERROR, "", 0, message, arguments, sys.exc_info())


@pytest.mark.parametrize("formatter", [TextFormat(), JsonFormat()], ids=["text", "json"])
class TestLogLines:
    def test_secrets_are_masked_in_messages_and_tracebacks(self, formatter):
        for secret in SECRETS:
            line = formatter.format(record("Failed: %s", secret.format("c0ffee00")))
            assert "***" in line and "c0ffee00" not in line

    def test_a_name_cannot_forge_a_line_or_command_a_terminal(self, formatter):
        first, *rest = formatter.format(record("%s", "a\nERROR b\x1b[2J\u2028c")).splitlines()
        assert "a\\nERROR b" in first
        assert all(line.startswith("  ") for line in rest)
        assert all(line.isprintable() for line in [first, *rest])


def test_any_worker_reports_for_all_and_a_dead_ones_moves_stay_counted(pair_of_workers):
    server = pair_of_workers
    with Club(server) as club:
        game = club.game(name='Cup "A"', password="open sesame")
        for _ in range(8):
            club.visitor().socket()
        game.play("e2e4 e7e5 g1f3")
        wanted = {"workers": 2, "nodes": 2, "games": 1, "tournaments": 1, "moves_total": 3}
        wanted |= {'connections{kind="user"}': 2, 'connections{kind="visitor"}': 8}
        wait_until(lambda: all(metric(server, name) == wanted[name] for name in wanted), "counts")
        assert {metric(server, "moves_total") for _ in range(8)} == {3}
        assert metric(server, "append_seconds_count") and metric(server, "loop_lag_seconds_count")
        families = text_string_to_metric_families(club.person(admin=True).http.get("/metrics").text)
        labels = {label for f in families for sample in f.samples for label in sample.labels}
        assert labels <= {"kind", "code", "reason", "le"}

        (started,) = events(server, "tournamentStarted")
        assert started["tournament"] == game.tournament and 'Cup "A"' in started["message"]
        os.kill(started["pid"], signal.SIGKILL)
        (takeover,) = wait_until(lambda: events(server, "takeover"), "the takeover")
        assert takeover["pid"] != started["pid"]
    wait_until(lambda: not metric(server, 'connections{kind="visitor"}'), "its sockets to go")
    assert metric(server, "moves_total") == 3
    with Club(server) as club:
        club.person(admin=True).post(f"/api/tournament/{game.tournament}/terminate")
    assert wait_until(lambda: events(server, "tournamentFinished"), "the finish")[0]["games"] == 1

    server.freeze()
    with pytest.raises(httpx.TimeoutException):
        httpx.get(f"{server.url}/health", timeout=1.5, verify=False)
    server.thaw()
    wait_until(lambda: events(server, "outage") and metric(server, "outages"), "the outage")
    for secret in ("open sesame", game.white_person.token, game.organiser.token):
        assert secret not in server.output


def test_a_token_revoked_at_one_worker_loses_its_sockets_at_all(pair_of_workers):
    with Club(pair_of_workers) as club:
        ann = club.person()
        sockets = [ann.socket() for _ in range(12)]
        (token,) = ann.get("/api/account/tokens")
        assert ann.http.delete(f"/api/account/tokens/{token['id']}").is_success
        for socket in sockets:
            with pytest.raises(ConnectionClosedError, match="revoked"):
                socket.expect("nothing")


def test_only_a_trusted_proxy_can_say_that_a_request_came_over_tls(pair_of_workers):
    for name, address, is_secure in (("Ann", "127.0.0.2", True), ("Bob", "127.0.0.1", False)):
        transport = httpx.HTTPTransport(local_address=address, verify=False)
        with httpx.Client(base_url=pair_of_workers.url, transport=transport, timeout=30) as client:
            form = {"username": name, "password": "tell nobody"}
            answer = client.post(
                "/api/account/signup", data=form, headers={"X-Forwarded-Proto": "https"}
            )
            client.post("/sign-in/tell-nobody")
        assert ("; Secure" in answer.headers["set-cookie"]) is is_secure
        for secret in ("nobody", answer.cookies["flambeau_session"]):
            assert secret not in pair_of_workers.output
