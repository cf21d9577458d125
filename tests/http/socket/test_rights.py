"""Whose cookie or token counts, and what an open socket loses when that changes."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.club import Person, Socket

PASSWORD = "a long password"
ELSEWHERE = ["https://other.example", "http://127.0.0.1:1", "null"]


def browser(club):
    person = club.visitor()
    person.name = "B" + secrets.token_hex(5)
    person.post("/api/account/signup", username=person.name, password=PASSWORD)
    return person


def cookie_socket(club, person, origin):
    cookie = {"Cookie": f"flambeau_session={person.http.cookies['flambeau_session']}"}
    opening = connect(club.server.ws_url, origin=origin, additional_headers=cookie)
    return Socket(club.enter_context(opening))


def is_ended_as_signed_out(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.expect("nothing")
    return closed.value.rcvd.code == 1008


def test_a_cookie_works_from_our_pages_and_from_no_other_site(club):
    ann, form = browser(club), {"clockTime": 3, "minutes": 10}
    for origin in ELSEWHERE:
        foreign = ann.http.post("/api/tournament", data=form, headers={"Origin": origin})
        assert (foreign.status_code, foreign.json()["code"]) == (403, "crossOrigin")
        read = ann.http.get("/api/account", headers={"Origin": origin})
        assert "access-control-allow-origin" not in read.headers
        with pytest.raises(InvalidStatus, match="403"):
            cookie_socket(club, ann, origin)
    own = ann.http.post("/api/tournament", data=form, headers={"Origin": club.server.url})
    socket = cookie_socket(club, ann, club.server.url)
    socket.send("join", tournament=own.json()["id"])
    assert socket.expect("joined")


def test_a_revoked_token_loses_its_socket_and_other_tokens_keep_theirs(club):
    ann = club.person()
    made = ann.post("/api/account/tokens", scopes=["board:play"])
    kept, lost = ann.socket(), Person(club.server, club, ann.name, made["token"]).socket()
    assert ann.http.delete(f"/api/account/tokens/{made['id']}").is_success
    assert is_ended_as_signed_out(lost)
    assert kept.settled() == []


def test_signing_out_ends_the_browsers_socket(club):
    ann = browser(club)
    socket = cookie_socket(club, ann, club.server.url)
    ann.post("/api/account/logout")
    assert is_ended_as_signed_out(socket)


def test_a_watcher_hears_no_more_of_a_game_once_its_tournament_is_hidden(club):
    game = club.game()
    stranger, organiser = club.visitor().socket(), game.organiser.socket()
    for watcher in (stranger, organiser):
        watcher.send("watch", game=game.id)
        watcher.send("watch", tournament=game.tournament)
        watcher.expect("standings")
    game.organiser.post(f"/api/tournament/{game.tournament}", private=True)
    stranger.expect("error", code="noSuchTournament")
    stranger.settled()
    game.play("e2e4")
    game.black.send("resign", game=game.id)
    organiser.expect("gameEnd")
    organiser.expect("standings", lambda frame: frame["players"][0]["sheet"]["scores"])
    assert stranger.settled() == []


def test_nobody_in_a_classroom_is_locked_out_by_a_neighbour(club):
    def log_in(name, password):
        form = {"username": name, "password": password}
        return club.visitor().http.post("/api/account/login", json=form).status_code

    def with_a_typo(name):
        return log_in(name, "a typo"), log_in(name, PASSWORD)

    with ThreadPoolExecutor(4) as pool:
        clumsy, *pupils = pool.map(lambda _: browser(club).name, range(30))
        assert [log_in(clumsy, "a guess") for _ in range(11)] == [401] * 10 + [429]
        assert set(pool.map(with_a_typo, pupils)) == {(401, 200)}
