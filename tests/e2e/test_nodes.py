"""Separate servers on one Redis and one PostgreSQL, and the workers of one server."""

import os
import signal
import time

import pytest

from app.engine.log import codec
from app.platform.redis import keys
from arena.game.events import Credited, Moved
from bench.chaos.site import Site
from tests.support.club import Club, Person
from tests.support.servers import Server, wait_until


@pytest.fixture(scope="module")
def site(postgres):
    with Site(postgres) as running:
        yield running


@pytest.fixture
def club(site):
    with Club(site.nodes[0]) as opened:
        yield opened
    for node in site.nodes:
        node.check_output()


def through(node, club, person):
    return Person(node, club, person.name, person.token)


def test_opponents_and_spectators_may_be_on_either_node(site, club):
    game = club.game()
    game.black.close()
    game.black = through(site.nodes[1], club, game.black_person).socket()
    game.black.expect("gameStart", game=game.id)
    spectator = Person(site.nodes[1], club).socket()
    spectator.send("watch", game=game.id)
    spectator.send("watch", tournament=game.tournament)
    spectator.expect("game")
    game.play("f2f3 e7e5 g2g4 d8h4")
    spectator.expect("gameEnd", status="mate", winner="black")
    spectator.expect("standings", lambda frame: frame["players"][0]["score"] == 2)


def test_a_frozen_director_is_replaced_and_does_no_harm_when_it_wakes(site, club):
    director, other = site.nodes
    organiser, *people = (club.person() for _ in range(3))
    other.freeze()
    try:
        game = club.game()
    finally:
        other.thaw()
    game.play("e2e4 e7e5")
    sockets = [through(other, club, person).socket() for person in people]
    lease = keys.prefix(game.tournament) + "lease"
    wait_until(lambda: site.clients[1].get("/health").is_success, "the other node to wake")

    director.freeze()
    try:
        assert 0 < site.redis.client.pttl(lease) <= 3_000
        for socket in sockets:
            socket.send("join", tournament=game.tournament)
        assert len({socket.expect("gameStart")["game"] for socket in sockets}) == 1
        game.white, game.black = (
            through(other, club, person).socket()
            for person in (game.white_person, game.black_person)
        )
        game.black.expect("gameStart")
        seq = game.play("g1f3")["seq"]
        # Where a player is reaches the other nodes with a heartbeat.
        moved_ms = codec.decode(site.redis.client.lindex(keys.log(game.id), seq)).at_ms
        wait_until(
            lambda: int(site.redis.client.get(keys.NODES + "last")) > moved_ms + 1_000, "a beat"
        )
    finally:
        director.thaw()

    woken = club.visitor().socket()
    wait_until(lambda: site.clients[0].get("/health").is_success, "the director to wake")
    woken.send("watch", game=game.id, since=seq - 1)
    woken.expect("move", ply=3)
    game.play("b8c6")
    log = [codec.decode(entry) for entry in site.redis.client.lrange(keys.log(game.id), 0, -1)]
    # Black was on a sound node from the start of this turn, and is given nothing for it.
    began_ms = [event for event in log if isinstance(event, Moved)][2].at_ms
    assert began_ms not in [e.until_ms - e.credit_ms for e in log if isinstance(e, Credited)]
    assert organiser.http.get(f"/api/tournament/{game.tournament}/games").text.count("[Event ") == 2


def test_a_join_that_waits_for_sql_holds_up_no_move(club, postgres):
    game = club.game()
    later = game.organiser.create(waitMinutes=60)
    with postgres.frozen():
        game.white.send("join", tournament=later)
        game.play("e2e4")
    game.white.expect("joined", tournament=later)


def test_while_sql_is_away_games_go_on_and_the_archive_catches_up(site, club, postgres):
    game, spectator = club.game(), Person(site.nodes[1], club).socket()
    game.play("f2f3 e7e5")
    # The other node hears of White's token before this line of chat, and reads tokens in turn.
    spectator.send("watch", tournament=game.tournament)
    spectator.expect("standings")
    game.organiser.post(f"/api/tournament/{game.tournament}/chat", text="Hello")
    spectator.expect("chat")
    through(site.nodes[1], club, club.person()).get("/api/account")
    postgres.stop()
    try:
        game.white.close()
        game.white = through(site.nodes[1], club, game.white_person).socket()
        game.white.expect("gameStart", game=game.id)
        game.play("g2g4 d8h4")
        game.black.expect("score", points=2)
        for player in (game.white, game.black):
            player.send("ready", tournament=game.tournament)
        game.black.expect("gameStart", lambda frame: frame["game"] != game.id)
    finally:
        postgres.start()
    assert game.black.expect("rating", game=game.id)["ratingDiff"] > 0
    assert game.organiser.get(f"/api/user/{game.black_person.name}")["perfs"]["blitz"]["games"] == 1


def test_the_players_of_a_killed_worker_go_on_with_another():
    with Server("--workers", 2) as server, Club(server) as club:
        game = club.game()
        game.play("e2e4")
        began = time.monotonic()
        game.play("e7e5")
        os.kill(min(server.worker_pids), signal.SIGKILL)
        game.white, game.black = game.white_person.socket(), game.black_person.socket()
        for player in (game.white, game.black):
            player.expect("gameStart", game=game.id, moves=["e2e4", "e7e5"])
        assert game.play("g1f3")["wtime"] >= 180_000 - 1000 * (time.monotonic() - began)
        game.black.send("resign", game=game.id)
        game.white.expect("rating", game=game.id)
