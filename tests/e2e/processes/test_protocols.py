"""What ordinary clients, proxies and other sites' pages send to a real server."""

import json
import re
import socket
from importlib.metadata import version

import httpx
import pytest
from websockets.exceptions import ConnectionClosedError

from app.platform.settings import Settings
from tests.support.club import metric
from tests.support.servers import ROOT, Server, flambeau

H2C = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
ELSEWHERE = {"Origin": "https://other.test"}


@pytest.mark.parametrize("framing", ["length", "chunked", "continue"])
def test_a_post_that_offers_http2_keeps_its_body_and_its_connection(club, framing):
    name = club.person().name
    head = f"POST /api/users HTTP/1.1\r\nHost: club\r\n{H2C}"
    sized = f"Content-Length: {len(name)}\r\n"
    first, later = {
        "length": (f"{head}{sized}\r\n{name}", ""),
        "chunked": (f"{head}Transfer-Encoding: chunked\r\n\r\nb\r\n{name}\r\n0\r\n\r\n", ""),
        "continue": (f"{head}{sized}Expect: 100-continue\r\n\r\n", name),
    }[framing]
    with socket.create_connection(("127.0.0.1", club.server.port), 30) as line:
        answers = line.makefile("rb")
        for _ in range(2):
            line.sendall(first.encode())
            if later:
                assert b" 100 " in answers.readline() + answers.readline()
                line.sendall(later.encode())
            lines = b"".join(iter(answers.readline, b"\r\n"))
            body = answers.read(int(re.search(rb"content-length: (\d+)", lines)[1]))
            assert [user["username"] for user in json.loads(body)] == [name]


def test_on_all_ipv6_addresses_a_local_ipv4_proxy_is_trusted_and_no_other():
    with Server("--host", "::") as server:
        for name, address, is_trusted in (("Ann", "127.0.0.1", True), ("Bob", "127.0.0.2", False)):
            transport = httpx.HTTPTransport(local_address=address, verify=False)
            with httpx.Client(base_url=server.url, transport=transport, timeout=30) as proxy:
                answer = proxy.post(
                    "/api/account/signup",
                    data={"username": name, "password": "tell nobody"},
                    headers={"X-Forwarded-Proto": "https"},
                )
            assert ("; Secure" in answer.headers["set-cookie"]) is is_trusted


def test_compose_passes_on_every_setting_that_the_image_does_not_fix():
    compose = (ROOT / "compose.yaml").read_text()
    passed = {name.lower() for name in re.findall(r"FLAMBEAU_(\w+): \$\{FLAMBEAU_\1:-", compose)}
    fixed = {"host", "port", "data_dir", "redis_url", "database_url", "stockfish"}
    assert passed == set(Settings.model_fields) - fixed


def test_a_text_frame_that_is_not_utf8_closes_the_socket_with_1007(club):
    connection = club.visitor().socket().connection
    connection.send(b'{"type": "\xff"}', text=True)
    with pytest.raises(ConnectionClosedError) as closed:
        connection.recv(30)
    assert closed.value.rcvd.code == 1007


def test_control_pings_are_answered_until_they_are_a_flood(club):
    floods = metric(club.server, 'sockets_cut_off_total{reason="flood"}')
    connection = club.visitor().socket().connection
    assert all(connection.ping().wait(30) for _ in range(200))
    connection.socket.sendall(b"\x89\x80\0\0\0\0" * 2_000)
    with pytest.raises(ConnectionClosedError) as closed:
        connection.recv(30)
    assert closed.value.rcvd.code == 1008
    assert metric(club.server, 'sockets_cut_off_total{reason="flood"}') == floods + 1


def test_another_sites_page_may_use_a_token(club):
    ann, page = club.person(), club.visitor().http
    asking = {"Access-Control-Request-Method": "POST"}
    asking["Access-Control-Request-Headers"] = "authorization,content-type"
    preflight = page.options("/api/tournament", headers=ELSEWHERE | asking)
    assert preflight.is_success
    assert "authorization" in preflight.headers["access-control-allow-headers"]
    account = ann.http.get("/api/account", headers=ELSEWHERE)
    assert account.json()["username"] == ann.name
    wrong = page.get(f"/api/user/{ann.name}", headers=ELSEWHERE | {"Authorization": "Bearer no"})
    assert wrong.json()["code"] == "noSuchToken"
    for answer in (preflight, account, wrong):
        assert answer.headers["access-control-allow-origin"] == "*"
        assert "access-control-allow-credentials" not in answer.headers


def test_another_sites_page_reads_nothing_by_a_cookie_or_as_a_visitor(club):
    browser = club.visitor()
    browser.post("/api/account/signup", username=f"C{club.person().name}", password="tell nobody")
    for answer in (
        browser.http.get("/api/account", headers=ELSEWHERE),
        browser.http.get("/api/account", headers=ELSEWHERE | {"Authorization": "Basic eDp5"}),
        browser.http.options(
            "/api/team", headers=ELSEWHERE | {"Access-Control-Request-Method": "POST"}
        ),
        club.visitor().http.get("/api/tournament", headers=ELSEWHERE),
    ):
        assert not [name for name in answer.headers if name.startswith("access-control")]


def test_the_command_tells_its_version():
    done = flambeau("--version")
    assert (done.returncode, done.stdout) == (0, f"flambeau {version('flambeau')}\n")
