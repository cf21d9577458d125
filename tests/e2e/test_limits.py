"""The limits, met through a real server whose settings bring them within reach."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from app.platform import limits
from app.platform.errors import TooMany
from app.platform.settings import Settings
from arena.errors import Refused
from tests.support.club import Club, metric
from tests.support.servers import Server, wait_until
from tests.unit.arena.game.table import quiet_moves

SMALL = {
    "FLAMBEAU_CONNECTIONS_PER_USER": "2",
    "FLAMBEAU_VISITORS_PER_ADDRESS": "2",
    "FLAMBEAU_VISITORS_PER_PROCESS": "3",
    "FLAMBEAU_DOWNLOADS_PER_USER": "1",
    "FLAMBEAU_TOURNAMENTS_PER_USER": "2",
    "FLAMBEAU_SIGN_UPS_PER_HOUR": "1",
    "FLAMBEAU_STALL_SECONDS": "2",
}


@pytest.fixture(scope="module")
def small_server():
    with Server(env=SMALL) as running:
        yield running


@pytest.fixture
def small(small_server):
    with Club(small_server) as club:
        yield club
    wait_until(lambda: not metric(small_server, 'connections{kind="visitor"}'), "visitors to go")


def refusal(response):
    return response.status_code, response.json()["code"]


def denial(opening):
    with pytest.raises(InvalidStatus) as denied:
        opening()
    return denied.value.response.status_code, json.loads(denied.value.response.body)["code"]


def close_code(player):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            player.connection.recv(30)
    return closed.value.rcvd.code


def next_of(player, *types):
    while (frame := json.loads(player.connection.recv(30)))["type"] not in types:
        pass
    return frame


def status_line(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as raw:
        raw.sendall(request.encode())
        return raw.recv(12).decode()


class TestSizes:
    def test_a_large_body_is_refused_before_it_is_sent(self, server):
        head = "POST /api/account/login HTTP/1.1\r\nHost: x\r\nContent-Length: 2000000\r\n\r\n"
        assert status_line(server, head) == "HTTP/1.1 413"

    def test_a_large_body_of_no_stated_length_is_refused_before_its_end(self, server):
        head = "POST /api/account/login HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
        size = limits.MAX_BODY_BYTES + 1
        assert status_line(server, f"{head}{size:x}\r\n{'a' * size}") == "HTTP/1.1 413"

    def test_a_long_header_is_refused_before_its_end(self, server):
        head = "GET /health HTTP/1.1\r\nHost: x\r\nCookie: " + "a" * limits.MAX_HEAD_BYTES
        assert status_line(server, head) == "HTTP/1.1 400"

    def test_a_large_frame_closes_its_socket(self, club):
        visitor = club.visitor().socket()
        visitor.send("ping", padding="a" * limits.MAX_FRAME_BYTES)
        assert close_code(visitor) == 1009

    def test_a_deeply_nested_frame_does_no_harm(self, club):
        visitor = club.visitor().socket()
        visitor.connection.send('{"type":"ping","x":' + "[" * 16_000)
        assert visitor.expect("error")["code"] == "badFrame"
        assert visitor.settled() == []


class TestFrames:
    def test_the_allowance_refills_with_time(self):
        allowance = limits.Allowance()
        for _ in range(limits.COSTLY_FRAMES_AT_ONCE):
            allowance.require(5_000)
            allowance.spend(5_000)
        with pytest.raises(TooMany):
            allowance.require(5_000)
        for number in range(1, 10_000):
            now_ms = 5_000 + number * 1000 // limits.COSTLY_FRAMES_A_SECOND
            allowance.require(now_ms)
            allowance.spend(now_ms)
        assert not allowance.is_flooded(now_ms)

    def test_a_player_who_is_refused_costly_frames_can_still_move_ping_and_be_ready(self, club):
        game = club.game()
        answer = {}
        while answer.get("code") != "tooManyFrames":
            game.white.send("watch", game=game.id)
            answer = next_of(game.white, "game", "error")
        for _ in range(500):
            game.white.send("ready", tournament=game.tournament)
            game.white.send("echo", id=0)
            game.white.send("ping")
        assert game.play(" ".join(quiet_moves(40)))["ply"] == 40
        assert game.white.expect("pong", id=500)

    def test_a_flood_of_refused_frames_ends_the_socket(self, club):
        visitor = club.visitor().socket()
        with suppress(ConnectionClosed):
            for _ in range(2_000):
                visitor.send("nonsense")
        assert close_code(visitor) == 1008


class TestPlaces:
    def test_sockets_and_event_streams_of_one_account_are_counted_together(self, small):
        ann, bob = small.person(), small.person()
        first = ann.socket()
        with ann.http.stream("GET", "/api/stream/event") as events:
            assert events.status_code == 200
            assert denial(ann.socket) == (429, "tooManyConnections")
            assert refusal(ann.http.get("/api/stream/event")) == (429, "tooManyConnections")
            assert bob.socket().settled() == []
            first.close()
            wait_until(lambda: metric(small.server, 'connections{kind="user"}') == 1, "a place")
            assert ann.socket().settled() == []

    def test_visitors_are_limited_by_address_and_in_all_but_never_keep_users_out(self, small):
        def visit(address):
            forwarded = {"X-Forwarded-For": address}
            return small.enter_context(connect(small.server.ws_url, additional_headers=forwarded))

        visit("127.0.0.1"), visit("127.0.0.1")
        assert denial(lambda: visit("127.0.0.1")) == (429, "tooManyConnections")
        visit("127.0.0.2")
        assert denial(lambda: visit("127.0.0.3")) == (429, "tooManyConnections")
        assert small.person().socket().settled() == []

    def test_tournaments_are_limited_even_when_asked_for_together(self, small):
        ann, form = small.person(), {"clockTime": 3, "minutes": 10}
        with ThreadPoolExecutor(6) as pool:
            answers = list(
                pool.map(lambda _: ann.http.post("/api/tournament", json=form), range(6))
            )
        made = [answer.json()["id"] for answer in answers if answer.is_success]
        assert 1 <= len(made) <= 2
        made += [ann.create() for _ in range(2 - len(made))]
        assert refusal(ann.http.post("/api/tournament", json=form)) == (429, "tooManyTournaments")
        ann.post(f"/api/tournament/{made[0]}/terminate")
        assert ann.create()

    def test_sign_ups_are_counted_by_the_address_that_a_trusted_proxy_gives(self, small):
        def sign_up(name, address):
            form, forwarded = {"username": name, "password": "a" * 8}, {"X-Forwarded-For": address}
            return small.visitor().http.post("/api/account/signup", json=form, headers=forwarded)

        assert sign_up("Ann", "127.0.0.7").is_success
        assert refusal(sign_up("Bob", "127.0.0.9, 127.0.0.7")) == (429, "tooManyAttempts")
        assert sign_up("Bob", "127.0.0.9").is_success

    def test_guessing_an_entry_code_stops_only_the_guesser(self, club):
        path, guesser = f"/api/tournament/{club.person().create(password='x')}/join", club.person()
        for _ in range(limits.ENTRY_CODE_GUESSES):
            assert refusal(guesser.http.post(path, json={"password": "y"}))[1] == "wrongPassword"
        assert refusal(guesser.http.post(path, json={"password": "x"})) == (429, "tooManyAttempts")
        assert club.person().post(path, password="x")

    def test_a_bad_limit_is_refused_by_its_variable(self, monkeypatch):
        monkeypatch.setenv("FLAMBEAU_TRUSTED_PROXIES", "nginx")
        with pytest.raises(Refused, match=r"^Bad FLAMBEAU_TRUSTED_PROXIES: 'nginx'"):
            Settings()


class TestReadersWhoStop:
    def stalled(self, stack, server, request):
        """A connection that asks, and then never reads."""
        raw = stack.enter_context(socket.socket())
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        raw.connect(("127.0.0.1", server.port))
        raw.sendall(request.encode())
        assert raw.recv(12)[-3:] in (b"101", b"200")
        return raw

    def test_a_spectator_costs_bounded_memory_delays_nobody_and_is_cut_off(self, small):
        game, server = small.game(), small.server
        moves = quiet_moves(120)
        game.play(" ".join(moves[:100]))
        handshake = (
            "GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        raw = self.stalled(small, server, handshake)
        memory = psutil.Process(server.process.pid).memory_info
        before = memory().rss
        replay = json.dumps({"type": "watch", "game": game.id, "since": 0}).encode()
        raw.sendall((bytes([0x81, 0x80 | len(replay), 0, 0, 0, 0]) + replay) * 190)
        assert game.play(" ".join(moves[100:]))["ply"] == 120
        wait_until(lambda: metric(server, 'sockets_cut_off_total{reason="behind"}'), "the cut")
        assert metric(server, 'connections{kind="visitor"}') == 0
        assert memory().rss - before < 10 << 20

    def test_a_download_holds_its_owners_place_until_it_is_cut_off(self, small):
        game, ann = small.game(), small.person()
        path = f"/api/tournament/{game.tournament}/games"
        request = f"GET {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ann.token}\r\n\r\n"
        raw = self.stalled(small, small.server, request * 1_000)
        wait_until(lambda: ann.http.get(path).status_code == 429, "the place to be taken")
        assert small.person().http.get(path).is_success
        held = psutil.Process(small.server.process.pid).net_connections
        wait_until(lambda: raw.getsockname() not in [each.raddr for each in held()], "the cut")
        wait_until(lambda: ann.http.get(path).is_success, "the place to be free")
