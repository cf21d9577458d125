"""A command that met `tryAgain`, or a crash, takes effect once and whole."""

import pytest
import redis

from app.engine.log import codec
from app.platform.redis import keys
from arena.tournament.events import Ruled
from arena.tournament.verdict import Verdict
from tests.support.club import Club
from tests.support.redis_servers import LossyRelay, RedisServer
from tests.support.servers import Server, wait_until

ARENA = {"clockTime": 3, "minutes": 10, "name": "Resent"}


@pytest.fixture(scope="module")
def site():
    with (
        RedisServer() as store,
        LossyRelay(store.url) as relay,
        Server("--redis-url", relay.url) as server,
    ):
        yield server, relay


def send_twice(person, relay, path, marker, **fields):
    """Redis stores the append that holds `marker`, and the server never hears that it did."""
    with relay.losing_answers_to(marker):
        assert person.http.post(path, json=fields).json()["code"] == "tryAgain"
    return wait_until(
        lambda: (answer := person.http.post(path, json=fields)).is_success and answer.json(),
        "the resend to be taken",
    )


def created(person):
    return person.http.get(f"/api/user/{person.name}/tournament/created").text.count("Resent")


def test_a_resent_creation_makes_one_event_and_a_new_request_makes_another(site):
    server, relay = site
    with Club(server) as club:
        organiser = club.person()
        send_twice(organiser, relay, "/api/tournament", b"Resent", **ARENA)
        assert created(organiser) == 1
        organiser.post("/api/tournament", **ARENA)
        assert created(organiser) == 2


def test_resent_time_is_added_once_and_a_resent_removal_succeeds(site):
    server, relay = site
    with Club(server) as club:
        game = club.game()
        path, arbiter = f"/api/tournament/{game.tournament}", game.organiser
        more = {"game": game.id, "color": "black", "seconds": 60, "reason": "Noise"}
        send_twice(arbiter, relay, f"{path}/add-time", b"Noise", **more)
        watcher = arbiter.socket()
        watcher.send("watch", game=game.id)
        assert watcher.expect("game")["btime"] == 240_000
        remove = f"{path}/player/{game.black_person.name}/remove"
        send_twice(arbiter, relay, remove, b"Rude", reason="Rude")
        assert game.white.expect("gameEnd")["winner"] == "white"
        assert [r["type"] for r in arbiter.get(f"{path}/rulings")["rulings"]] == ["time", "removal"]


def test_a_command_with_a_key_is_applied_once_even_after_its_answer(club):
    organiser = club.person()
    ids = [
        organiser.http.post("/api/tournament", json=ARENA, headers={"Idempotency-Key": key}).json()[
            "id"
        ]
        for key in "aab"
    ]
    assert ids[0] == ids[1] != ids[2]


def test_a_ruling_that_a_dying_node_stored_still_ends_its_game(club, server):
    game = club.game()
    names = game.white_person.name, game.black_person.name
    ruling = Ruled(game.id, "", *names, Verdict.BLACK_WINS, None, game.organiser.name, "x", 1)
    with redis.Redis.from_url(server.redis_url) as store:
        store.rpush(keys.log(game.tournament), codec.encode(ruling))
    assert game.white.expect("gameEnd")["winner"] == "black"
